"""The tables that say what a stone would make at an empty point, and how the network sees it.

A *window* is the five points on each side of a point along one line, two bits each, the lowest
first. Its *pattern* for a side is what a stone of that side would make in that direction. The four
patterns of a point together are its *threat*. A *shape* numbers the inner four points on each side.
"""

import functools
from itertools import product

import numpy as np

from engines.search.compiler.struct import Array

EDGE, BLACK_STONE, WHITE_STONE, EMPTY = range(4)
WINDOWS = 1 << 20
INNER_WINDOWS = 1 << 16

# Patterns. A three is one stone short of a four of its kind.
NOTHING, CLOSED_THREE, OPEN_THREE, CLOSED_FOUR, OPEN_FOUR, FIVE_IN_LINE, FOUL_IN_LINE = range(7)
PATTERN_BITS = 3
PATTERN_SETS = 1 << 4 * PATTERN_BITS

# Threats, weakest first.
NO_THREAT, THREE, FOUR, FOUR_AND_MORE, UNSTOPPABLE, FIVE = range(6)
"""`FOUR_AND_MORE` also makes a three of some kind; `UNSTOPPABLE` leaves two ways to make five."""

_OWN, _FREE = "X", "."


def _half_lines(reach: int, symbols: str) -> list[str]:
    """Return every way to fill the points on one side, outward, up to the first in the way."""
    return [
        "".join(points) for length in range(reach + 1) for points in product(symbols, repeat=length)
    ]


def _number_halves(reach: int, symbols: dict[int, str]) -> tuple[Array, Array]:
    """Return the index into `_half_lines` for the bits below a point, and for those above it."""
    numbers = {
        half: number for number, half in enumerate(_half_lines(reach, "".join(symbols.values())))
    }
    below, above = [], []
    for highest_first in product(range(4), repeat=reach):
        text = "".join(symbols.get(code, "#") for code in highest_first)
        below.append(numbers[text.partition("#")[0]])
        above.append(numbers[text[::-1].partition("#")[0]])
    return np.array(below), np.array(above)


@functools.cache
def _pattern(before: str, after: str, wins: range, has_fouls: bool) -> int:
    """`before` and `after` both run outward from the new stone."""
    length = 1 + sum(len(half) - len(half.lstrip(_OWN)) for half in (before, after))
    if length in wins:
        return FIVE_IN_LINE
    if length > 5:
        return FOUL_IN_LINE if has_fouls else NOTHING
    next_patterns = {}
    for sign, half, other in ((-1, before, after), (1, after, before)):
        for place, point in enumerate(half[:4]):
            if point == _FREE:
                filled = half[:place] + _OWN + half[place + 1 :]
                next_patterns[sign * (place + 1)] = _pattern(
                    *sorted((filled, other)), wins, has_fouls
                )
    fives = [offset for offset, pattern in next_patterns.items() if pattern == FIVE_IN_LINE]
    if len(fives) >= 2:
        is_straight = max(fives) - min(fives) == 5
        return FOUL_IN_LINE if has_fouls and not is_straight else OPEN_FOUR
    if fives:
        return CLOSED_FOUR
    if OPEN_FOUR in next_patterns.values():
        return OPEN_THREE
    return CLOSED_THREE if CLOSED_FOUR in next_patterns.values() else NOTHING


@functools.cache
def pattern_table(stone: int, wins: range, has_fouls: bool) -> Array:
    """Return one side's pattern for every window."""
    halves = _half_lines(5, _OWN + _FREE)
    by_halves = np.array(
        [[_pattern(*sorted((one, other)), wins, has_fouls) for other in halves] for one in halves],
        np.uint8,
    )
    below, above = _number_halves(5, {stone: _OWN, EMPTY: _FREE})
    return by_halves[above][:, below].ravel()


def _count(pattern: int) -> Array:
    """Return how many of each set's four directions hold a pattern."""
    patterns = np.arange(PATTERN_SETS)[:, None] >> PATTERN_BITS * np.arange(4) & 7
    return (patterns == pattern).sum(axis=1)


@functools.cache
def threat_table(has_fouls: bool) -> Array:
    """Return the threat of every set of four patterns."""
    fours = _count(CLOSED_FOUR) + _count(OPEN_FOUR)
    threes = _count(CLOSED_THREE) + _count(OPEN_THREE)
    is_unstoppable = (_count(OPEN_FOUR) > 0) | (fours >= 2)
    is_foul = np.zeros(PATTERN_SETS, bool)
    if has_fouls:
        is_foul = (_count(FOUL_IN_LINE) > 0) | (fours >= 2)
        # Whether two threes are a foul takes a search, so nothing is claimed for such a point.
        is_unstoppable &= _count(OPEN_THREE) < 2
    conditions = {
        FIVE: _count(FIVE_IN_LINE) > 0,
        NO_THREAT: is_foul,
        UNSTOPPABLE: is_unstoppable,
        FOUR_AND_MORE: (fours > 0) & (threes > 0),
        FOUR: fours > 0,
        THREE: threes > 0,
    }
    return np.select(list(conditions.values()), list(conditions)).astype(np.int8)


MAY_BE_FOUL: Array = (
    (_count(FOUL_IN_LINE) > 0)
    | (_count(CLOSED_FOUR) + _count(OPEN_FOUR) >= 2)
    | (_count(OPEN_THREE) >= 2)
)
"""These sets of patterns need Renju's full test."""


def _number_windows(symbols: dict[int, str]) -> Array:
    """Number the inner windows, as seen through `symbols`. Mirror images share a number."""
    below, above = _number_halves(4, symbols)
    low, high = np.minimum.outer(above, below), np.maximum.outer(above, below)
    return (high * (high + 1) // 2 + low).ravel()


def _shape_tables() -> tuple[Array, Array]:
    shapes = _number_windows({BLACK_STONE: "X", WHITE_STONE: "O", EMPTY: _FREE})
    codes = np.arange(INNER_WINDOWS)[:, None] >> 2 * np.arange(8) & 3
    shapes[~((codes == BLACK_STONE) | (codes == WHITE_STONE)).any(axis=1)] = 0
    views = np.zeros((shapes.max() + 1, 2), np.uint16)
    for side, stone in enumerate((BLACK_STONE, WHITE_STONE)):
        views[shapes, side] = _number_windows({stone: _OWN, EMPTY: _FREE})
    return shapes.astype(np.uint16), views


SHAPE_OF, VIEWS_OF_SHAPE = _shape_tables()
"""Shape 0 is any window without a stone. A side's *view* of a shape ends at the other's stones."""
SHAPES = len(VIEWS_OF_SHAPE)
VIEWS = int(VIEWS_OF_SHAPE.max()) + 1

HALF_OF: Array = np.array(
    [
        _number_halves(4, {own: _OWN, other: "O", EMPTY: _FREE})
        for own, other in ((BLACK_STONE, WHITE_STONE), (WHITE_STONE, BLACK_STONE))
    ],
    np.uint8,
)
"""It numbers the four points below a point, and those above it, as each side sees them."""
HALVES = int(HALF_OF.max()) + 1
