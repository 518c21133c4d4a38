"""Correction history: the search learns, as it goes, how the network errs in this game.

Its errors are remembered by the small board that the last move points to, by the last two moves,
and by the state of the large board.
"""

import numpy as np

from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.masters.history import add_error
from engines.ultimate.kernel.state import State
from engines.ultimate.master.network import MOVE_CODES, PATTERNS, pattern_at

_SLOTS = 1 << 14
_RATES_PER_PLY = 0.019, 0.0114, 0.0076
_LARGEST_CORRECTION = 180


class Corrections(Struct):
    tables: Array = array(np.float32, 2, 3, _SLOTS)
    """There is a set of tables for each side to move."""


@inlined
def _slot(number: int) -> int:
    """Return a slot by Fibonacci hashing."""
    return number * 0x9E3779B1 >> 18 & _SLOTS - 1


@inlined
def _slots(state: State, moves: Array) -> tuple[int, int, int]:
    last, earlier = moves[state.ply], moves[state.ply - 1]
    return (
        _slot((last & 15) * PATTERNS + pattern_at(state, state.turn, last)),
        _slot(last * MOVE_CODES + earlier),
        _slot(state.won[0] << 18 | state.won[1] << 9 | state.closed),
    )


@inlined
def correction(corrections: Corrections, state: State, moves: Array) -> int:
    """`moves` has the move that led to each ply."""
    tables, (small, both, large) = corrections.tables[state.turn & 1], _slots(state, moves)
    return int(tables[0, small] + tables[1, both] + tables[2, large])


@inlined
def note_error(
    corrections: Corrections, state: State, moves: Array, depth: int, error: int
) -> None:
    for kind, slot in enumerate(_slots(state, moves)):
        table = corrections.tables[state.turn & 1, kind]
        add_error(table, slot, depth, error, _RATES_PER_PLY[kind], _LARGEST_CORRECTION)
