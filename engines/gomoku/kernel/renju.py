"""Renju's fouls on bit lines. `engines.gomoku.renju` states the same rule more plainly."""

from engines.gomoku.kernel.stones import (
    BIT,
    LINE,
    STEPS,
    Stones,
    blocked,
    makes_five,
    run_length,
    toggle,
)
from engines.search.compiler.intrinsics import as_int, count_bits, trailing_zeros
from engines.search.compiler.jit import compiled, inlined

BLACK = 0


@inlined
def is_forbidden(stones: Stones, side: int, point: int) -> bool:
    return stones.has_fouls and side == BLACK and _is_foul(stones, point)


@compiled
def _is_foul(stones: Stones, point: int) -> bool:
    if makes_five(stones, BLACK, point):
        return False
    fours, threes, straightening = 0, 0, 0
    for direction in range(4):
        line, bit = LINE[point, direction], as_int(BIT[point, direction])
        own = stones.held[BLACK, line] | 1 << bit
        if count_bits(own >> (bit - 4) & 511) < 3:
            continue
        if run_length(own, bit) > 5:
            return True
        empty = ~(own | blocked(stones, BLACK, line)) & 511 << (bit - 4)
        completions = _five_points(own, empty, bit)
        fours += 1 if _is_straight_four(completions) else count_bits(completions)
        points = 0 if completions else _straightening_points(own, empty, bit)
        threes += points != 0
        # Nine bits for each direction, from four points before to four after.
        straightening |= points >> (bit - 4) << (9 * direction)
    if fours >= 2 or threes < 2:
        return fours >= 2
    if stones.counts_false_threes:
        return True

    # A three is false unless Black would be allowed to make a straight four of it.
    real_directions = 0
    toggle(stones, BLACK, point)
    while straightening:
        direction, place = divmod(trailing_zeros(straightening), 9)
        straightening &= straightening - 1
        other = point + (place - 4) * STEPS[direction]
        if not makes_five(stones, BLACK, other) and not _is_foul(stones, other):
            real_directions |= 1 << direction
    toggle(stones, BLACK, point)
    return count_bits(real_directions) >= 2


@compiled
def _five_points(own: int, empty: int, bit: int) -> int:
    points = 0
    while empty:
        point = empty & -empty
        empty ^= point
        if run_length(own | point, bit) == 5:
            points |= point
    return points


@compiled
def _straightening_points(own: int, empty: int, bit: int) -> int:
    points, untried = 0, empty
    while untried:
        point = untried & -untried
        untried ^= point
        if _is_straight_four(_five_points(own | point, empty ^ point, bit)):
            points |= point
    return points


@inlined
def _is_straight_four(five_points: int) -> bool:
    return five_points & five_points >> 5 != 0
