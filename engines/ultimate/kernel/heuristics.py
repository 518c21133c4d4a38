"""Hand-written judgement for Ultimate: won boards, and progress toward lines on both scales."""

import numpy as np

from engines.search.compiler.intrinsics import as_int
from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array
from engines.search.kernel import insert_by_score
from engines.tictactoe.masks import HAS_LINE, PATTERN_CELLS, TERNARY
from engines.tictactoe.position import LINES
from engines.ultimate.kernel.state import State, legal_moves
from engines.ultimate.kernel.terms import (
    BOARD_IMPORTANCE,
    FREE_MOVE,
    LARGE_SCALE,
    LINE_PROGRESS,
    SCALE,
    WON_BOARD,
)

EVALUATION_SCALE = float(SCALE)

_BOARD_IMPORTANCE: Array = np.array(BOARD_IMPORTANCE)


def _progress_table() -> Array:
    lines = PATTERN_CELLS[:, np.array(LINES)]
    is_open = (lines != 2).all(axis=2)
    return (np.array(LINE_PROGRESS)[(lines == 1).sum(axis=2)] * is_open).sum(axis=1).astype(np.int8)


_PROGRESS = _progress_table()


@inlined
def _progress(own: int, blocked: int) -> int:
    return as_int(_PROGRESS[TERNARY[own] + 2 * TERNARY[blocked]])


@inlined
def _prospects(state: State, side: int) -> int:
    won = as_int(state.won[side])
    total = LARGE_SCALE * _progress(won, state.closed ^ won)
    for board in range(9):
        if won >> board & 1:
            total += WON_BOARD
        elif not state.closed >> board & 1:
            small = _progress(state.marks[side, board], state.marks[1 - side, board])
            total += _BOARD_IMPORTANCE[board] * small
    return total


@inlined
def evaluate(state: State) -> int:
    has_free_move = state.playable & (state.playable - 1) != 0
    lead = _prospects(state, state.turn) - _prospects(state, 1 - state.turn)
    return lead + FREE_MOVE * has_free_move


@inlined
def promising_moves(state: State, moves: Array) -> int:
    """Write every move: those that win a board first, and those that give a free move last."""
    count = legal_moves(state, moves)
    for index in range(count):
        move = moves[index]
        board, cell = move >> 4, move & 15
        wins = HAS_LINE[state.marks[state.turn, board] | 1 << cell]
        blocks = HAS_LINE[state.marks[1 - state.turn, board] | 1 << cell]
        frees = state.closed >> cell & 1
        insert_by_score(moves, state.sort_scores, index, move, 4 * wins + blocks - 2 * frees)
    return count
