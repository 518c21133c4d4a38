"""The Gomoku `master`."""

from pathlib import Path
from random import Random

from engines.bots.protocol import CompiledStrategy
from engines.kernels.gomoku.network import SHIPPED_WEIGHTS, Weights
from engines.kernels.weights import load_record
from engines.search import SearchRequest, SearchResult
from engines.search.gomoku.master import GomokuSearch


class Master(CompiledStrategy):
    def __init__(
        self, game: str, random: Random, weights: Path = SHIPPED_WEIGHTS, lines: int = 1
    ) -> None:
        super().__init__(game, random)
        self._search = GomokuSearch(load_record(weights, Weights))
        self._lines = lines

    def search(self, request: SearchRequest) -> SearchResult:
        return self._search.run(request, self._lines)

    def new_game(self) -> None:
        self._search.forget()
