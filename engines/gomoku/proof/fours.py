"""The checker's own search, for a win by fours, and the footprint that a win leaves."""

import numpy as np

from engines.gomoku.proof.board import Board, point_of_five, put
from engines.gomoku.proof.fouls import may_be_a_foul
from engines.gomoku.proof.windows import BLACK, EMPTY, NO_POINT, POINTS, WHITE, WINDOW_COUNT
from engines.search.compiler.jit import compiled, entry, inlined
from engines.search.compiler.struct import Array, Struct, array

MOST_FOURS = 7
"""A win by fours may take this many. A longer one is spelled out in plans."""


class Footprint(Struct):
    """`checker.py` says what it is for."""

    used: Array = array(np.uint8, POINTS)
    crowding: Array = array(np.uint8, WINDOW_COUNT)


@entry
def find_win_by_fours(board: Board, footprint: Footprint) -> tuple[int, int]:
    return win_by_fours(board, footprint)


@compiled
def win_by_fours(board: Board, footprint: Footprint) -> tuple[int, int]:
    """Return Black's first move and the plies of the quickest such win, or `NO_POINT` and 0."""
    for fours in range(MOST_FOURS + 1):
        move = _first_move(board, fours, footprint)
        if move != NO_POINT:
            return move, 2 * fours + 1
    return NO_POINT, 0


@compiled
def _first_move(board: Board, fours: int, footprint: Footprint) -> int:
    """Return a move with which Black makes five after at most this many fours, if there is one."""
    five = point_of_five(board, BLACK)
    if five != NO_POINT:
        footprint.used[five] = True
        return five
    if fours == 0 or board.tally[3 * BLACK] == 0:
        return NO_POINT
    for window in range(WINDOW_COUNT):
        if board.sums[window] != 3 * BLACK:
            continue
        for index in range(5):
            move = int(board.windows[window, index])
            if board.stones[move] != EMPTY or _is_in_an_earlier_three(board, move, window):
                continue
            board.steps_left -= 1
            put(board, move, BLACK)
            block, wins = point_of_five(board, BLACK), False
            if block != NO_POINT and may_stand(board, move):
                put(board, block, WHITE)
                wins = _first_move(board, fours - 1, footprint) != NO_POINT
                put(board, block, EMPTY)
            if wins:
                footprint.used[block] = True
                record(board, move, footprint)
            put(board, move, EMPTY)
            if wins:
                return move
    return NO_POINT


@inlined
def may_stand(board: Board, move: int) -> bool:
    """A black move fails if White can then make five, if it is a foul, or if no step is left."""
    return board.tally[4 * WHITE] == 0 and board.steps_left >= 0 and not may_be_a_foul(board, move)


@inlined
def _is_in_an_earlier_three(board: Board, point: int, window: int) -> bool:
    """Such a point has been tried already."""
    for index in range(board.window_counts[point]):
        other = board.windows_through[point, index]
        if other < window and board.sums[other] == 3 * BLACK:
            return True
    return False


@compiled
def record(board: Board, move: int, footprint: Footprint) -> None:
    """Add a black move that has just been played to a footprint."""
    footprint.used[move] = True
    for window in range(WINDOW_COUNT):
        whites, blacks = board.sums[window] // WHITE, board.sums[window] % WHITE
        footprint.crowding[window] = max(footprint.crowding[window], 0 if blacks else whites)
