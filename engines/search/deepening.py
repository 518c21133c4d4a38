"""Iterative deepening: runs minimax or alpha-beta one depth after another, and makes results."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from engines.search.budget import supervise
from engines.search.compiler.struct import Array
from engines.search.kernel import kernel_for
from engines.search.minimax import MinimaxContext, RootMove, list_moves, search_root
from engines.search.request import SearchRequest
from engines.search.result import Candidate, SearchResult
from engines.search.values import plies_to_win, score_of

_LEAST_NODES = 3000


class DeepeningSearch:
    def __init__(self, game: str, random: Random, *, prunes: bool, uses_heuristics: bool) -> None:
        self._kernel = kernel_for(game)
        self._random = random
        self._search = MinimaxContext.allocate()
        self._search.budget.least_nodes = _LEAST_NODES
        self._search.prunes = prunes
        self._search.uses_heuristics = uses_heuristics

    def run(self, request: SearchRequest, depths: Iterable[int]) -> SearchResult:
        """Search to each of `depths`, until the limit is reached or the result is certain."""
        return supervise(self._deepen(request, depths), self._search.budget, request)

    def _deepen(self, request: SearchRequest, depths: Iterable[int]) -> Iterator[SearchResult]:
        search, size = self._search, request.position.size
        state = self._kernel.load(request.position)
        moves = self._root_moves(state)
        roots = RootMove.allocate_many(len(moves))
        is_first_pass = True
        for depth in depths:
            roots["move"] = moves
            search_root(state, search, roots, depth)
            if search.budget.exhausted:
                if is_first_pass:
                    yield SearchResult(self._kernel.decode(moves[0], size))
                return
            is_first_pass = False
            result = SearchResult.ranking(self._candidates(roots, size), depth)
            yield result
            is_forced = len(moves) == 1 and (search.uses_heuristics or request.is_timed)
            if is_forced or result.win_in is not None or not search.met_horizon:
                return
            moves.insert(0, moves.pop(int(roots["value"].argmax())))

    def _root_moves(self, state: Any) -> list[int]:
        """The first of several equal moves is played, so shuffling lets the seed choose."""
        promising = self._list_moves(state, promising_only=True)
        self._random.shuffle(promising)
        if self._search.uses_heuristics:
            return promising
        others = set(self._list_moves(state, promising_only=False)).difference(promising)
        return promising + sorted(others)

    def _list_moves(self, state: Any, *, promising_only: bool) -> list[int]:
        buffer = self._search.moves[0]
        return list(buffer[: list_moves(state, buffer, promising_only)].tolist())

    def _candidates(self, roots: Array, size: int) -> list[Candidate]:
        decode, scale = self._kernel.decode, self._kernel.EVALUATION_SCALE
        candidates = []
        for move, value, is_exact, nodes, cutoffs, length, line in sorted(
            roots.tolist(), key=lambda root: -root[1]
        ):
            candidates.append(
                Candidate(
                    move=decode(move, size),
                    score=score_of(value, scale),
                    nodes=nodes,
                    win_in=plies_to_win(value) if is_exact or value < 0 else None,
                    line=tuple(decode(step, size) for step in line[:length].tolist()),
                    exact=is_exact,
                    cutoffs=cutoffs,
                )
            )
        return candidates
