"""The order in which the Ultimate master tries moves. A move's score is its logit in sixteenths."""

import numpy as np

from engines.search.compiler.intrinsics import as_int
from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.masters.context import (
    LARGEST_SCORE,
    STORED_MOVE_SCORE,
    SearchContext,
    move_score,
    sort_key,
)
from engines.search.masters.history import add_lesson
from engines.ultimate.kernel.state import CELLS, State, legal_moves
from engines.ultimate.master.correction import Corrections
from engines.ultimate.master.network import (
    PATTERNS,
    Accumulators,
    Network,
    move_logit,
    movers_pattern,
    start_move_logits,
)

_HISTORY_WEIGHTS, _HISTORY_PER_SCORE = (13, 16, 11), 1024


class UltimateStack(Struct):
    accumulators: Accumulators
    context: SearchContext
    root_ply: int
    is_certain: bool
    """It says whether the value that was returned last rests on no guess."""
    moves: Array = array(np.int64, CELLS + 1)
    """This is the move that led to each ply."""
    values: Array = array(np.int64, CELLS + 1)
    """This is the network's value at each ply."""
    keys: Array = array(np.int32, CELLS + 1, CELLS)
    history: Array = array(np.int16, 2, 9, 9)
    pattern_history: Array = array(np.int16, PATTERNS, 9)
    """It is indexed by the cell, and the pattern of the small board that it is in."""
    destination_history: Array = array(np.int16, PATTERNS, 9)
    """It is indexed by the cell, and the pattern of the small board that it sends the opponent to.
    """
    corrections: Corrections


@inlined
def _histories(stack: UltimateStack, state: State, move: int) -> tuple[Array, Array, Array]:
    """Each is indexed by the move's cell."""
    return (
        stack.history[state.turn & 1, move >> 4 & 15],
        stack.pattern_history[movers_pattern(state, stack.accumulators, move >> 4)],
        stack.destination_history[movers_pattern(state, stack.accumulators, move)],
    )


@inlined
def rank_moves(
    state: State, network: Network, stack: UltimateStack, stored_move: int
) -> tuple[int, int, int]:
    """Give each move a sort key. Returns how many there are, and the two highest scores."""
    start_move_logits(state, network, stack.accumulators)
    keys = stack.keys[state.ply & 127]
    count, best, second = legal_moves(state, keys), -LARGEST_SCORE, -LARGEST_SCORE
    for index in range(count):
        move = as_int(keys[index])
        history = 0
        for kind, by_cell in enumerate(_histories(stack, state, move)):
            history += _HISTORY_WEIGHTS[kind] * as_int(by_cell[move & 15])
        score = move_score(move_logit(state, network, stack.accumulators, move))
        score += history // _HISTORY_PER_SCORE
        best, second = max(best, score), max(second, min(best, score))
        keys[index] = sort_key(STORED_MOVE_SCORE if move == stored_move else score, move)
    return count, best, second


@inlined
def note_move(stack: UltimateStack, state: State, move: int, depth: int, has_refuted: bool) -> None:
    for by_cell in _histories(stack, state, move):
        add_lesson(by_cell, move & 15, depth, has_refuted)
