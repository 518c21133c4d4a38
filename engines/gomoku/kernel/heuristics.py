"""Hand-written judgement for Gomoku: weighted patterns over windows of five and six points."""

import itertools

import numpy as np

from engines.gomoku.kernel.renju import is_forbidden
from engines.gomoku.kernel.state import State, legal_moves
from engines.gomoku.kernel.stones import (
    BIT,
    LINE,
    LINES,
    MARGIN,
    STRIDE,
    Stones,
    blocked,
    makes_five,
    near_stones,
)
from engines.gomoku.kernel.terms import CAP, PATTERNS, SCALE
from engines.search.compiler.intrinsics import as_int, count_bits, leading_zeros, trailing_zeros
from engines.search.compiler.jit import compiled, inlined
from engines.search.compiler.struct import Array
from engines.search.kernel import insert_by_score

EVALUATION_SCALE = float(SCALE)

_POINT_WORTH: Array = np.array([1, 6, 30, 160, 1000])
"""Moves are ordered by these worths of a window of five, by how many points one side holds."""


def _window_table() -> Array:
    """`table[waiting, own | blocked << 6]` sums the patterns that start at a window's first bit."""
    table = np.zeros((2, 1 << 12), np.int32)
    windows = np.arange(1 << 12)
    for _, shapes, *worth in PATTERNS:
        for shape in set(itertools.chain(*((one, one[::-1]) for one in shapes.split()))):
            span = (1 << len(shape)) - 1
            own = sum(1 << bit for bit, point in enumerate(shape) if point == "X")
            table[:, windows & (span | span << 6) == own] += np.array(worth)[:, None]
    return table


_WINDOW_WORTH = _window_table()


@compiled
def _pattern_sum(stones: Stones, side: int, waiting: int) -> int:
    total = 0
    for line in range(LINES):
        own = stones.held[side, line]
        if own & (own - 1):
            others = blocked(stones, side, line)
            for start in range(trailing_zeros(own) - 3, 63 - leading_zeros(own)):
                total += _WINDOW_WORTH[waiting, own >> start & 63 | (others >> start & 63) << 6]
    return total


@inlined
def evaluate(state: State) -> int:
    lead = _pattern_sum(state.stones, state.turn, 0) - _pattern_sum(state.stones, 1 - state.turn, 1)
    return max(-CAP, min(CAP, lead))


@compiled
def _point_worth(stones: Stones, side: int, point: int) -> int:
    total = 0
    for direction in range(4):
        line, last = LINE[point, direction], as_int(BIT[point, direction])
        own, others = stones.held[side, line], blocked(stones, side, line)
        for start in range(last - 4, last + 1):
            if not others >> start & 31:
                total += _POINT_WORTH[count_bits(own >> start & 31)]
    return total


@inlined
def promising_moves(state: State, moves: Array) -> int:
    """Return a win, or else the forced blocks, or else the points near stones."""
    stones, mover = state.stones, state.turn
    count, must_block = 0, False
    for y in range(MARGIN, MARGIN + stones.size):
        near = near_stones(stones, y)
        while near:
            point = y * STRIDE + trailing_zeros(near)
            near &= near - 1
            if is_forbidden(stones, mover, point):
                continue
            attack = _point_worth(stones, mover, point)
            defence = _point_worth(stones, 1 - mover, point)
            if attack >= _POINT_WORTH[4] and makes_five(stones, mover, point):
                moves[0] = point
                return 1
            blocks = defence >= _POINT_WORTH[4] and makes_five(stones, 1 - mover, point)
            if blocks and not must_block:
                count, must_block = 0, True
            if blocks or not must_block:
                insert_by_score(moves, state.sort_scores, count, point, 5 * attack + 4 * defence)
                count += 1
    if count > 0:
        return count
    if state.empty_count == stones.size * stones.size:
        moves[0] = (MARGIN + stones.size // 2) * (STRIDE + 1)
        return 1
    return legal_moves(state, moves)
