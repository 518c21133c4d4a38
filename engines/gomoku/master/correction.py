"""Correction history: the search learns, as it goes, how the network errs in this game.

A move that the network misjudges in one position it misjudges in most others, so its errors are
remembered by the last move, by the one before, and by the two together.
"""

import numpy as np

from engines.gomoku.master.board import Board, recent_move
from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.masters.history import add_error

_SLOTS, _SCATTER = 1 << 14, 7919
_RATE_PER_PLY, _LARGEST_CORRECTION = 0.0053, 140


class Corrections(Struct):
    tables: Array = array(np.float32, 2, 3, _SLOTS)
    """There is a set of tables for each side to move."""


@inlined
def _slots(board: Board) -> tuple[int, int, int]:
    last, earlier = recent_move(board, 1), recent_move(board, 2)
    return last, earlier, last * _SCATTER + earlier & _SLOTS - 1


@inlined
def correction(corrections: Corrections, board: Board) -> int:
    tables, (last, earlier, both) = corrections.tables[board.turn & 1], _slots(board)
    return int(tables[0, last] + tables[1, earlier] + tables[2, both])


@inlined
def note_error(corrections: Corrections, board: Board, depth: int, error: int) -> None:
    # Nearer the root, the moves that led here are not known.
    if board.ply >= 2:
        for kind, slot in enumerate(_slots(board)):
            table = corrections.tables[board.turn & 1, kind]
            add_error(table, slot, depth, error, _RATE_PER_PLY, _LARGEST_CORRECTION)
