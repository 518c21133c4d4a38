"""The `master` of Gomoku and of Ultimate."""

from abc import abstractmethod
from pathlib import Path
from random import Random

from engines.bots.protocol import CompiledStrategy
from engines.masters.driver import MasterSearch
from engines.masters.weights import load_record
from engines.search import SearchRequest, SearchResult


class _Master(CompiledStrategy):
    def __init__(
        self, game: str, random: Random, weights: Path | None = None, lines: int = 1
    ) -> None:
        super().__init__(game, random)
        self._search = self._make_search(weights)
        self._lines = lines

    @abstractmethod
    def _make_search(self, weights: Path | None) -> MasterSearch:
        """Imports its game's code, whose tables take time to build."""

    def search(self, request: SearchRequest) -> SearchResult:
        return self._search.run(request, self._lines)

    def new_game(self) -> None:
        self._search.forget()


class GomokuMaster(_Master):
    def _make_search(self, weights: Path | None) -> MasterSearch:
        from engines.masters.gomoku.network import SHIPPED_WEIGHTS, Weights
        from engines.masters.gomoku.search import GomokuSearch

        return GomokuSearch(load_record(weights or SHIPPED_WEIGHTS, Weights))


class UltimateMaster(_Master):
    def _make_search(self, weights: Path | None) -> MasterSearch:
        from engines.masters.ultimate.network import SHIPPED_WEIGHTS, Weights
        from engines.masters.ultimate.search import UltimateSearch

        return UltimateSearch(load_record(weights or SHIPPED_WEIGHTS, Weights))
