"""Runs UCT in slices, and reads a result from the tree after each."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from engines.games import Move
from engines.search.budget import UNLIMITED, supervise
from engines.search.compiler.struct import Array
from engines.search.kernel import kernel_for
from engines.search.request import SearchRequest
from engines.search.result import Candidate, SearchResult
from engines.search.uct import ROOT, Node, UctContext, grow
from engines.search.values import plies_to_win

TREE_CAPACITY = 5_000_000
"""Each node takes 28 bytes. A full tree stops growing, and simulations go on from its leaves."""

_FIRST_SLICE, _LARGEST_SLICE = 2000, 50_000
_MOST_SIMULATIONS = 2**31 - 1 - _LARGEST_SLICE
"""A node counts its visits in 32 bits."""
_LINES_SHOWN = 5
"""Only the best few candidates get an expected line: reading one takes time from the search."""


class MonteCarloSearch:
    def __init__(
        self, game: str, random: Random, exploration: float, capacity: int = TREE_CAPACITY
    ) -> None:
        self._kernel = kernel_for(game)
        self._random = random
        self._exploration = exploration
        self._capacity = capacity

    def run(self, request: SearchRequest) -> SearchResult:
        search = UctContext.allocate()
        search.rng.state = np.uint64(self._random.getrandbits(64))
        search.exploration = self._exploration
        search.depth_limit = min(request.limit.depth or UNLIMITED, UNLIMITED)
        return supervise(self._slices(request, search), search.budget, request)

    def _slices(self, request: SearchRequest, search: UctContext) -> Iterator[SearchResult]:
        position, limit = request.position, request.limit
        state = self._kernel.load(position)
        # There is always room for the root's children and theirs.
        tree = Node.allocate_many(self._capacity + position.size**4 + 1)
        simulations = _FIRST_SLICE
        while True:
            nodes_before, size_before = search.budget.nodes, search.node_count
            grow(state, search, tree, simulations)
            reader = _TreeReader(tree, lambda move: self._kernel.decode(move, position.size))
            candidates = reader.candidates()
            yield SearchResult.ranking(candidates, max(1, int(search.depth)))

            was_cut_short = search.budget.nodes - nodes_before < simulations
            is_forced = sum(candidate.win_in is None for candidate in candidates) == 1
            cannot_deepen = search.node_count == size_before and limit.time is limit.nodes is None
            if was_cut_short or (is_forced and request.is_timed) or cannot_deepen:
                return
            if search.budget.nodes >= _MOST_SIMULATIONS:
                return
            simulations = min(4 * simulations, _LARGEST_SLICE)


class _NodeView(NamedTuple):
    """A `Node`, copied into Python."""

    first_child: int
    visits: int
    reward: int
    child_count: int
    move: int
    proof: int
    is_proven: bool
    mean: float
    uncertainty: float


class _TreeReader:
    def __init__(self, tree: Array, decode: Callable[[int], Move]) -> None:
        self._tree = tree
        self._decode = decode

    def candidates(self) -> list[Candidate]:
        ranked = self._ranked_children(_NodeView(*self._tree[ROOT].tolist()))
        return [self._candidate(node, rank < _LINES_SHOWN) for rank, node in enumerate(ranked)]

    def _ranked_children(self, node: _NodeView) -> list[_NodeView]:
        """Return the quickest win first, then the most visited, and last the slowest loss."""
        rows = self._tree[node.first_child : node.first_child + node.child_count].tolist()
        return sorted(map(_NodeView._make, rows), key=lambda child: (-child.proof, -child.visits))

    def _candidate(self, node: _NodeView, with_line: bool) -> Candidate:
        score: float | None = None
        if node.is_proven:
            score = float(np.sign(node.proof))
        elif node.visits:
            score = node.reward / (node.visits + 1)
        line, step = [self._decode(node.move)], node
        while with_line and step.child_count and (step.visits > 1 or step.is_proven):
            step = self._ranked_children(step)[0]
            line.append(self._decode(step.move))
        # From the root, the result is one ply further away.
        win_in = plies_to_win(node.proof - int(np.sign(node.proof)))
        return Candidate(line[0], score, node.visits, win_in, tuple(line))
