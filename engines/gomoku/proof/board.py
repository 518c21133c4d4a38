"""The checker's board. It keeps the sum of each window, and knows nothing but what five is."""

import numpy as np

from engines.gomoku.proof.windows import (
    BLACK,
    EMPTY,
    NO_POINT,
    POINTS,
    WHITE,
    WINDOW_COUNT,
    WINDOWS,
)
from engines.gomoku.rule import rule_named
from engines.search.compiler.jit import compiled, entry, inlined
from engines.search.compiler.struct import Array, Struct, array


class Board(Struct):
    needs_exactly_five: bool
    has_fouls: bool
    steps_left: int
    """Each black move takes a step, and a search fails when none is left."""
    key: int
    """It is a hash of the stones."""
    keys: Array = array(np.int64, POINTS + 1)
    stones: Array = array(np.uint8, POINTS + 1)
    """The last stands for every point that is off the board, and stays empty."""
    sums: Array = array(np.uint8, WINDOW_COUNT)
    tally: Array = array(np.int16, 5 * WHITE + 1)
    """This many windows have each sum."""
    windows: Array = array(np.int16, WINDOW_COUNT, 7)
    windows_through: Array = array(np.int16, POINTS + 1, 20)
    window_counts: Array = array(np.int16, POINTS + 1)


def empty_board(rule: str) -> Board:
    board = Board.allocate()
    board.needs_exactly_five = rule_named(rule).black_needs_exactly_five
    board.has_fouls = rule_named(rule).restricts_black
    board.windows[:] = WINDOWS
    board.tally[EMPTY] = WINDOW_COUNT
    board.keys[:POINTS] = np.random.default_rng(0).integers(2**40, size=POINTS)
    for point in range(POINTS):
        through = np.flatnonzero((WINDOWS[:, :5] == point).any(axis=1))
        board.windows_through[point, : len(through)] = through
        board.window_counts[point] = len(through)
    return board


@entry
def set_point(board: Board, point: int, stone: int) -> None:
    put(board, point, stone)


@compiled
def put(board: Board, point: int, stone: int) -> None:
    change = stone - int(board.stones[point])
    board.stones[point] = stone
    board.key += change * board.keys[point]
    for index in range(board.window_counts[point]):
        window = board.windows_through[point, index]
        board.tally[board.sums[window]] -= 1
        board.sums[window] += change
        board.tally[board.sums[window]] += 1


@compiled
def point_of_five(board: Board, colour: int) -> int:
    """Return a point at which a colour would make five, or `NO_POINT`.

    White's overlines always count, which can only make a check stricter.
    """
    if board.tally[4 * colour] == 0:
        return NO_POINT
    for window in range(WINDOW_COUNT):
        if board.sums[window] == 4 * colour:
            if colour == BLACK and board.needs_exactly_five and adjoins_black(board, window):
                continue
            points = board.windows[window]
            for index in range(5):
                if board.stones[points[index]] == EMPTY:
                    return int(points[index])
    return NO_POINT


@inlined
def adjoins_black(board: Board, window: int) -> bool:
    """Return whether filling a window with black stones would make an overline."""
    points = board.windows[window]
    return bool(board.stones[points[5]] == BLACK or board.stones[points[6]] == BLACK)
