"""Monte Carlo tree search by UCT, with proofs backed up (MCTS-Solver). `mcts.py` drives it.

A node's numbers are seen by the side that moved into it, so each side chooses for itself.
"""

import numpy as np

from engines.search.budget import Budget, spend_node
from engines.search.compiler.jit import compiled, entry, inlined
from engines.search.compiler.struct import Array, Struct, array, scalar
from engines.search.kernel import (
    MAX_MOVES,
    ONGOING,
    State,
    play,
    play_out,
    promising_moves,
    reward_for_last_mover,
    undo,
)
from engines.search.rng import Rng
from engines.search.values import INFINITY, WIN

ROOT = 0


class Node(Struct):
    first_child: int = scalar(np.int32)
    visits: int = scalar(np.int32)
    reward: int = scalar(np.int32)
    """It counts wins less losses."""
    child_count: int = scalar(np.int16)
    move: int = scalar(np.int16)
    proof: int = scalar(np.int16)
    """Once proven, it is 0 for a draw, or `WIN` less the plies to come, negative for a loss."""
    is_proven: bool
    mean: float = scalar(np.float32)
    uncertainty: float = scalar(np.float32)
    """Both follow from the counts. They change once a visit, and are read far more often."""


class UctContext(Struct):
    budget: Budget
    rng: Rng
    exploration: float
    node_count: int
    depth: int
    """This is the length of the longest path so far."""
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
    reward = np.sign(node.proof) if node.is_proven else play_out(state, search.rng, search.moves)

    # Backpropagation.
    for ply in range(depth, -1, -1):
        node = tree[search.path[ply]]
        node.visits += 1
        node.reward += reward
        reward = -reward
        if is_proof_spreading and not node.is_proven:
            is_proof_spreading = _try_to_prove(tree, node)
        node.mean = 0 if node.is_proven else node.reward / node.visits
        node.uncertainty = 1 / np.sqrt(np.float32(node.visits))
        if ply > 0:
            undo(state, node.move)


@inlined
def _select(tree: Array, node: Node, exploration: float) -> int:
    """Return the child with the highest upper confidence bound (UCB1).

    Proven losses get no visit.
    """
    curiosity = np.float32(exploration) * np.sqrt(np.log(np.float32(node.visits + 1)))
    best, best_bound = 0, np.float32(-np.inf)
    for index in range(node.first_child, node.first_child + node.child_count):
        child = tree[index]
        if child.proof < 0:
            continue
        if child.visits == 0:
            return index
        bound = child.mean + curiosity * child.uncertainty
        best, best_bound = index if bound > best_bound else best, max(bound, best_bound)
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
            child.proof = WIN * reward_for_last_mover(state)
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
