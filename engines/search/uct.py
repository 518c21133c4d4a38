"""Monte Carlo tree search by UCT, with proofs backed up (MCTS-Solver). `mcts.py` drives it.

A node's numbers are seen by the side that moved into it, so each side chooses for itself.
"""

import math

import numpy as np

from engines.compiler.jit import compiled, entry, inlined
from engines.compiler.record import Array, Record, array, scalar
from engines.kernels.interface import (
    DRAWN,
    LOST,
    MAX_MOVES,
    ONGOING,
    State,
    play,
    promising_moves,
    random_move,
    undo,
)
from engines.kernels.rng import Rng
from engines.search.budget import Budget, spend_node
from engines.search.values import INFINITY, WIN

ROOT = 0


class Node(Record):
    first_child: int = scalar(np.int32)
    visits: int = scalar(np.int32)
    reward: int = scalar(np.int32)
    """Wins less losses."""
    child_count: int = scalar(np.int16)
    move: int = scalar(np.int16)
    proof: int = scalar(np.int16)
    """If `is_proven`: 0 for a draw, or `WIN` less the plies still to come, negative for a loss."""
    is_proven: bool


class UctContext(Record):
    budget: Budget
    rng: Rng
    exploration: float
    node_count: int
    depth: int
    """The longest path so far."""
    depth_limit: int
    path: Array = array(np.int32, MAX_MOVES + 1)
    moves: Array = array(np.int16, MAX_MOVES)


@entry
def grow(state: State, search: UctContext, tree: Array, simulations: int) -> None:
    """Run this many simulations, or fewer if the budget ends or the root is proven."""
    if search.node_count == 0:
        _plant(state, search, tree)
    for _ in range(simulations):
        if tree[ROOT].is_proven or search.depth >= search.depth_limit:
            return
        if not spend_node(search.budget):
            return
        _simulate(state, search, tree)


@inlined
def _plant(state: State, search: UctContext, tree: Array) -> None:
    """Open two plies at once, so that the shortest search sees a win in one for either side."""
    search.node_count = 1
    root = tree[ROOT]
    _expand(state, search, tree, root)
    for index in range(root.first_child, root.first_child + root.child_count):
        child = tree[index]
        if not child.is_proven:
            play(state, child.move)
            _expand(state, search, tree, child)
            undo(state, child.move)
    _try_to_prove(tree, root)


@inlined
def _simulate(state: State, search: UctContext, tree: Array) -> None:
    # Selection and expansion: walk down to a node that has not been visited yet.
    depth, node = 0, tree[ROOT]
    while not node.is_proven:
        if node.child_count == 0:
            if node.visits == 0 or search.node_count + MAX_MOVES > len(tree):
                break
            _expand(state, search, tree, node)
            continue
        depth += 1
        search.path[depth] = _select(tree, node, search.exploration)
        node = tree[search.path[depth]]
        play(state, node.move)
    search.depth = max(search.depth, depth)

    # Simulation.
    is_proof_spreading = node.is_proven
    reward = np.sign(node.proof) if node.is_proven else _play_out(state, search)

    # Backpropagation.
    for ply in range(depth, -1, -1):
        node = tree[search.path[ply]]
        node.visits += 1
        node.reward += reward
        reward = -reward
        if is_proof_spreading and not node.is_proven:
            is_proof_spreading = _try_to_prove(tree, node)
        if ply > 0:
            undo(state, node.move)


@inlined
def _select(tree: Array, node: Node, exploration: float) -> int:
    """UCB1: the child with the highest upper confidence bound. Proven losses get no visit."""
    curiosity = exploration * math.sqrt(math.log(node.visits + 1))
    best, best_bound = 0, -math.inf
    for index in range(node.first_child, node.first_child + node.child_count):
        child = tree[index]
        if child.proof < 0:
            continue
        if child.visits == 0:
            return index
        mean = 0.0 if child.is_proven else child.reward / child.visits
        bound = mean + curiosity / math.sqrt(child.visits)
        if bound > best_bound:
            best, best_bound = index, bound
    return best


@compiled
def _expand(state: State, search: UctContext, tree: Array, node: Node) -> None:
    node.first_child = search.node_count
    node.child_count = promising_moves(state, search.moves)
    search.node_count += node.child_count
    for index in range(node.child_count):
        child = tree[node.first_child + index]
        child.move = search.moves[index]
        play(state, child.move)
        if state.status != ONGOING:
            child.is_proven = True
            child.proof = WIN * _reward_for_last_mover(state)
        undo(state, child.move)
    _try_to_prove(tree, node)


@compiled
def _try_to_prove(tree: Array, node: Node) -> bool:
    """One winning move proves a node, and so does a proof of every move."""
    best, all_proven = -INFINITY, True
    for index in range(node.first_child, node.first_child + node.child_count):
        if tree[index].is_proven:
            best = max(best, tree[index].proof)
        else:
            all_proven = False
    if best > 0 or all_proven:
        node.is_proven = True
        node.proof = np.sign(best) - best
    return node.is_proven


@compiled
def _play_out(state: State, search: UctContext) -> int:
    """Finish the game at random, and return the result for the side that moved last before."""
    length = 0
    while state.status == ONGOING:
        search.moves[length] = random_move(state, search.rng)
        play(state, search.moves[length])
        length += 1
    reward = _reward_for_last_mover(state)
    for index in range(length - 1, -1, -1):
        undo(state, search.moves[index])
    return -reward if length % 2 else reward


@inlined
def _reward_for_last_mover(state: State) -> int:
    if state.status == DRAWN:
        return 0
    return 1 if state.status == LOST else -1
