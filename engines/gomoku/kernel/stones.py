"""A Gomoku board as bit lines: every row, column and diagonal is one integer for each side.

A point is `STRIDE * y + x`, with both counted from `MARGIN`, so that looking a few steps past the
edge in any direction stays inside the arrays.
"""

import numpy as np

from engines.games import Move, Position, Side
from engines.gomoku.rule import FIVE, rule_named
from engines.search.compiler.intrinsics import as_int, leading_zeros, trailing_zeros
from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array, Struct, array

MARGIN = 6
STRIDE = 32
"""A row's right margin doubles as the next row's left one."""
POINTS = STRIDE * (26 + 2 * MARGIN + 1)
STEPS: Array = np.array([1, STRIDE, STRIDE + 1, 1 - STRIDE])
"""In each of the four directions, this step leads from a point to the next bit of its line."""
LINES = 4 * 64

_Y, _X = np.divmod(np.arange(POINTS), STRIDE)
LINE: Array = np.stack([_Y, 64 + _X, 128 + (_X - _Y + 32) % 64, 192 + (_X + _Y) % 64], 1)
LINE = LINE.astype(np.uint8)
"""`LINE[point, direction]` is the line through a point, and `BIT` its place on that line."""
BIT: Array = np.stack([_X, _Y, _X, _X], 1).astype(np.uint8)


class Stones(Struct):
    held: Array = array(np.int64, 2, LINES)
    on_board: Array = array(np.int64, LINES)
    longest_win: Array = array(np.uint8, 2)
    """For each side, this is the end of the rule's `winning_lengths`."""
    has_fouls: bool
    counts_false_threes: bool
    """The rules do not. The builder of a proof does, since its checker does."""
    size: int


def encode(move: Move) -> int:
    return (move.row + MARGIN) * STRIDE + move.column + MARGIN


def decode(point: int, size: int) -> Move:
    return Move(point % STRIDE - MARGIN, point // STRIDE - MARGIN)


def board_points(size: int) -> Array:
    """Return every point of a board, in the order of `Position.cells`."""
    rows, columns = np.divmod(np.arange(size * size), size)
    return (size - 1 - rows + MARGIN) * STRIDE + columns + MARGIN


def holders(position: Position) -> Array:
    """Return `Position.cells` as an array, with -1 for an empty cell."""
    return np.array([-1 if side is None else side for side in position.cells], np.int8)


def set_up(stones: Stones, position: Position) -> None:
    points, sides = board_points(position.size), holders(position)
    stones.size = position.size
    rule = rule_named(position.rule)
    stones.has_fouls = rule.restricts_black
    stones.on_board[:] = _as_lines(points)
    for side in Side:
        stones.held[side] = _as_lines(points[sides == side])
        stones.longest_win[side] = rule.winning_lengths(side)[-1]


def _as_lines(points: Array) -> Array:
    lines = np.zeros(LINES, np.int64)
    np.bitwise_or.at(lines, LINE[points], 1 << BIT[points].astype(np.int64))
    return lines


@inlined
def toggle(stones: Stones, side: int, point: int) -> None:
    """Place a stone, or lift it."""
    for direction in range(4):
        stones.held[side, LINE[point, direction]] ^= 1 << as_int(BIT[point, direction])


@inlined
def blocked(stones: Stones, side: int, line: int) -> int:
    """Return the bits of a line that a side cannot use: the opponent's stones and the edges."""
    return as_int(stones.held[1 - side, line] | ~stones.on_board[line])


@inlined
def run_length(bits: int, bit: int) -> int:
    """Return how long the unbroken run through a bit would be if that bit were set."""
    return 1 + trailing_zeros(~(bits >> (bit + 1))) + leading_zeros(~(bits << (64 - bit)))


@inlined
def makes_five(stones: Stones, side: int, point: int) -> bool:
    for direction in range(4):
        length = run_length(stones.held[side, LINE[point, direction]], BIT[point, direction])
        if FIVE <= length <= stones.longest_win[side]:
            return True
    return False


@inlined
def empty_points(stones: Stones, line: int) -> int:
    return as_int(stones.on_board[line] & ~(stones.held[0, line] | stones.held[1, line]))


@inlined
def near_stones(stones: Stones, y: int) -> int:
    """Return the empty points of a row that are within two steps of a stone."""
    near = 0
    for row in range(y - 2, y + 3):
        near |= stones.held[0, row] | stones.held[1, row]
    near |= near << 1 | near >> 1
    near |= near << 1 | near >> 1
    return near & empty_points(stones, y)
