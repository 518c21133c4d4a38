"""The `master` of a game that has a network, and of a game that has no master of its own."""

import importlib
from dataclasses import replace
from pathlib import Path
from random import Random

from engines.bots.classic import MonteCarlo
from engines.bots.protocol import CompiledStrategy
from engines.bots.variety import MASTER_VARIETY, Variety
from engines.errors import BotSpecError
from engines.masters.driver import MasterSearch
from engines.search import SearchRequest, SearchResult


class NetworkMaster(CompiledStrategy):
    def __init__(
        self,
        game: str,
        random: Random,
        weights: Path | None = None,
        lines: int = 1,
        variety: Variety = MASTER_VARIETY,
        threads: int = 1,
    ) -> None:
        super().__init__(game, random)
        module = importlib.import_module(f"engines.masters.{game}.search")
        self._search: MasterSearch = module.make_search(weights)
        for _ in range(threads - 1):
            self._search.add_helper(module.make_search(weights))
        self._lines = lines
        self._variety = variety

    def search(self, request: SearchRequest) -> SearchResult:
        if self._lines > 1:
            return self._search.run(request, self._lines)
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
