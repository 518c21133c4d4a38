"""Minimax and alpha-beta, as in the textbook, in negamax form.

A value is always seen by the side to move, so each side maximises, and a value changes sign on its
way up the tree. `deepening.py` drives these functions.
"""

import numpy as np

from engines.search.budget import Budget, spend_node
from engines.search.compiler.jit import compiled, entry, inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.kernel import (
    DRAWN,
    LOST,
    MAX_MOVES,
    ONGOING,
    State,
    evaluate,
    legal_moves,
    play,
    promising_moves,
    undo,
)
from engines.search.values import INFINITY, MAX_DEPTH, WIN


class RootMove(Struct):
    move: int
    value: int
    is_exact: bool
    nodes: int
    cutoffs: int
    line_length: int
    line: Array = array(np.int16, MAX_DEPTH + 1)


class MinimaxContext(Struct):
    budget: Budget
    prunes: bool
    uses_heuristics: bool
    """If it is true, only promising moves are tried, and positions at the horizon are evaluated."""
    met_horizon: bool
    cutoffs: int
    moves: Array = array(np.int16, MAX_DEPTH + 1, MAX_MOVES)
    lines: Array = array(np.int16, MAX_DEPTH + 1, MAX_DEPTH + 1)
    """`lines[ply]` is the best play from the node being searched at that ply."""
    line_lengths: Array = array(np.int64, MAX_DEPTH + 1)


@compiled
def minimax(state: State, search: MinimaxContext, depth: int, ply: int) -> int:
    if _is_leaf(state, search, depth, ply):
        return _leaf_value(state, search, ply)
    best = -INFINITY
    moves = search.moves[ply]
    for index in range(legal_moves(state, moves)):
        play(state, moves[index])
        value = -minimax(state, search, depth - 1, ply + 1)
        undo(state, moves[index])
        if value > best:
            best = value
            _extend_line(search, ply, moves[index])
    return best


@compiled
def alphabeta(
    state: State, search: MinimaxContext, depth: int, ply: int, alpha: int, beta: int
) -> int:
    """Search as minimax does, but skip what cannot matter.

    The side to move is already sure of `alpha` elsewhere, and the opponent can already hold it to
    `beta`. A result between the two is exact; one outside them is only a bound.
    """
    if _is_leaf(state, search, depth, ply):
        return _leaf_value(state, search, ply)
    best = -INFINITY
    moves = search.moves[ply]
    count = promising_moves(state, moves) if search.uses_heuristics else legal_moves(state, moves)
    for index in range(count):
        play(state, moves[index])
        value = -alphabeta(state, search, depth - 1, ply + 1, -beta, -max(alpha, best))
        undo(state, moves[index])
        if value > best:
            best = value
            _extend_line(search, ply, moves[index])
        if best >= beta:
            # The opponent will not let the game come here, so the other moves need no look.
            search.cutoffs += index + 1 < count
            break
    return best


@inlined
def _is_leaf(state: State, search: MinimaxContext, depth: int, ply: int) -> bool:
    search.line_lengths[ply] = 0
    return not spend_node(search.budget) or state.status != ONGOING or depth == 0


@inlined
def _leaf_value(state: State, search: MinimaxContext, ply: int) -> int:
    if state.status == ONGOING:
        search.met_horizon = True
        return evaluate(state) if search.uses_heuristics and not search.budget.exhausted else 0
    if state.status == DRAWN:
        return 0
    return ply - WIN if state.status == LOST else WIN - ply


@inlined
def _extend_line(search: MinimaxContext, ply: int, move: int) -> None:
    length = search.line_lengths[ply + 1]
    search.lines[ply, 0] = move
    for index in range(length):
        search.lines[ply, index + 1] = search.lines[ply + 1, index]
    search.line_lengths[ply] = length + 1


@entry
def search_root(state: State, search: MinimaxContext, roots: Array, depth: int) -> None:
    """Value each root move in turn, unless the budget ends first."""
    budget = search.budget
    search.met_horizon = False
    spend_node(budget)
    best = -INFINITY
    for index in range(len(roots)):
        root = roots[index]
        nodes_before, search.cutoffs = budget.nodes, 0
        play(state, root.move)
        if search.prunes:
            root.value = -alphabeta(state, search, depth - 1, 1, -INFINITY, -best)
        else:
            root.value = -minimax(state, search, depth - 1, 1)
        undo(state, root.move)
        if budget.exhausted:
            return
        root.is_exact = root.value > best or not search.prunes
        root.nodes, root.cutoffs = budget.nodes - nodes_before, search.cutoffs
        _extend_line(search, 0, root.move)
        root.line_length = search.line_lengths[0] if root.is_exact else 1
        for ply in range(root.line_length):
            root.line[ply] = search.lines[0, ply]
        best = max(best, root.value)


@entry
def list_moves(state: State, moves: Array, promising_only: bool) -> int:
    return promising_moves(state, moves) if promising_only else legal_moves(state, moves)
