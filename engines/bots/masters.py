"""The `master` of a game that has a network, and of a game that has no master of its own."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from engines.bots.book import consult, shipped_book
from engines.bots.classic import MonteCarlo
from engines.bots.info import Implementation
from engines.bots.profile import Network, profile_of, proofs_of
from engines.bots.proofs import Proven, with_proof
from engines.bots.protocol import CompiledStrategy
from engines.bots.variety import MASTER_VARIETY, Variety
from engines.errors import BotSpecError, InputError
from engines.games import Position, start_of
from engines.search import Candidate, Limit, SearchRequest, SearchResult

_GLANCE, _SHORT_WIN = 20_000, 7
_LONGEST_BOOK_TIME = 5.0
"""With more seconds than this for a move, it sees more than its book does."""


def master_of(game: str) -> Implementation:
    profile = profile_of(game)
    if profile.network is not None:
        return Implementation(NetworkMaster, f"master-{game}")
    return profile.master or Implementation(MonteCarloMaster, f"mcts-{game}")


def network_of(game: str) -> Network:
    if (network := profile_of(game).network) is None:
        raise InputError(f"the {game} master has no network")
    return network


class NetworkMaster(CompiledStrategy):
    def __init__(
        self,
        game: str,
        random: Random,
        weights: Path | None = None,
        lines: int = 1,
        variety: Variety = MASTER_VARIETY,
        threads: int = 1,
        proof: bool = True,
    ) -> None:
        super().__init__(game, random)
        make_search = network_of(game).make_search
        self._search = make_search(weights)
        for _ in range(threads - 1):
            self._search.add_helper(make_search(weights))
        self._lines = lines
        self._variety = variety
        self._has_book = weights is None and variety.margin > 0
        proofs = proofs_of(game) if proof and weights is None else None
        self._read_proof = proofs.reader(searches=True) if proofs else None

    def prepare(self, position: Position) -> None:
        super().prepare(position)
        shipped_book(self.game, position.rule)
        if self._read_proof is not None:
            self._read_proof(start_of(position))

    def search(self, request: SearchRequest) -> SearchResult:
        proven = self._read_proof and self._read_proof(request.position)
        if proven is None:
            return self._search_alone(request)
        if proven.win_in > 0 and self._lines == 1:
            result = self._follow(proven, request)
            if request.on_progress:
                request.on_progress(result)
            return result
        add_proof = partial(with_proof, proven=proven, most_lines=self._lines)
        if report := request.on_progress:
            request = replace(request, on_progress=lambda result: report(add_proof(result)))
        return add_proof(self._search_alone(request))

    def _follow(self, proven: Proven, request: SearchRequest) -> SearchResult:
        """It leaves the proof only for a quicker win, which is so short that it cannot be lost."""
        limit = replace(request.limit, nodes=min(request.limit.nodes or _GLANCE, _GLANCE))
        glance = self._search.run(replace(request, limit=limit, on_progress=None), 1)
        if 0 < (glance.win_in or 0) <= min(_SHORT_WIN, proven.win_in - 1):
            return glance
        move = self.random.choice(proven.moves)
        own = Candidate(move, 1.0, glance.nodes, proven.win_in, (move,))
        return replace(SearchResult.ranking([own], 0, glance.nodes), is_from_book=True)

    def _search_alone(self, request: SearchRequest) -> SearchResult:
        if self._lines > 1:
            return self._search.run(request, self._lines)
        if self._has_book and _is_quick(request.limit):
            book = shipped_book(self.game, request.position.rule)
            if result := consult(book, request.position, self._variety.margin, self.random):
                return result
        return self._variety.search(self._search.run, request, self.random)

    def new_game(self) -> None:
        self._search.forget()


class MonteCarloMaster(MonteCarlo):
    def __init__(
        self,
        game: str,
        random: Random,
        weights: Path | None = None,
        lines: int = 1,
        variety: Variety = MASTER_VARIETY,
        threads: int = 1,
        proof: bool = True,
    ) -> None:
        """Its random games are all the variety that it needs, and it uses one thread."""
        super().__init__(game, random)
        if weights is not None:
            raise BotSpecError(f"the {game} master takes no weights")
        self._lines = lines

    def search(self, request: SearchRequest) -> SearchResult:
        def best_lines(result: SearchResult) -> SearchResult:
            return replace(result, candidates=result.candidates[: self._lines])

        if report := request.on_progress:
            request = replace(request, on_progress=lambda result: report(best_lines(result)))
        return best_lines(super().search(request))


def _is_quick(limit: Limit) -> bool:
    """Limits of nodes or depth are how searches are compared, and how levels are kept weak."""
    is_counted = limit.nodes is not None or limit.depth is not None
    return not is_counted and limit.time is not None and limit.time <= _LONGEST_BOOK_TIME
