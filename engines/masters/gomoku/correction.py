"""Correction history: the search learns, as it goes, how the network errs in this game.

A move that the network misjudges in one position it misjudges in most others, so its errors are
remembered by the last move, by the one before, and by the two together.
"""

import numpy as np

from engines.compiler.jit import inlined
from engines.compiler.record import Array, Record, array
from engines.masters.context import PLY
from engines.masters.gomoku.board import Board, recent_move

_SLOTS, _SCATTER = 1 << 14, 7919
_RATE_PER_PLY, _DEEPEST_LESSON = 0.0053, 8 * PLY
_LARGEST_ERROR, _LARGEST_CORRECTION = 250, 140


class Corrections(Record):
    tables: Array = array(np.float32, 2, 3, _SLOTS)
    """For each side to move."""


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
    """`error` is what a search of this depth found, less the corrected guess."""
    # Nearer the root, the moves that led here are not known.
    if board.ply >= 2:
        rate = _RATE_PER_PLY / PLY * min(depth, _DEEPEST_LESSON)
        step = rate * max(-_LARGEST_ERROR, min(_LARGEST_ERROR, error))
        for kind, slot in enumerate(_slots(board)):
            table = corrections.tables[board.turn & 1, kind]
            table[slot] += step - table[slot] * abs(step) / _LARGEST_CORRECTION
