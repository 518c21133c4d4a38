"""The textbook bots: `minimax`, `alphabeta`, `cutoff` and `mcts`.

Each imports its search only when it is made, since that loads Numba.
"""

from collections.abc import Iterable
from random import Random
from typing import ClassVar

from engines.bots.profile import profile_of
from engines.bots.protocol import CompiledStrategy
from engines.games import Position
from engines.search import Limit, SearchRequest, SearchResult
from engines.search.values import MAX_DEPTH

DEFAULT_EXPLORATION = 1.0
"""This suits rewards from -1 to +1. Half of it would do the same for rewards from 0 to 1."""

_SECONDS_FOR_A_SMALL_TREE = 0.04


class _Classic(CompiledStrategy):
    name: ClassVar[str]

    def __init__(self, game: str, random: Random) -> None:
        super().__init__(game, random)
        self.profile = profile_of(game)

    def default_limit(self, position: Position) -> Limit:
        return self.profile.default_limits.get(self.name, super().default_limit)(position)


class Minimax(_Classic):
    name = "minimax"
    prunes = False
    uses_heuristics = False

    def __init__(self, game: str, random: Random) -> None:
        from engines.search.deepening import DeepeningSearch

        super().__init__(game, random)
        self._search = DeepeningSearch(
            game, random, prunes=self.prunes, uses_heuristics=self.uses_heuristics
        )

    def search(self, request: SearchRequest) -> SearchResult:
        return self._search.run(request, self._depths(request))

    def _depths(self, request: SearchRequest) -> Iterable[int]:
        position, limit = request.position, request.limit
        deepest = min(limit.depth or self._usual_depth(), position.cells.count(None), MAX_DEPTH)
        # A pass that is cut short is lost, so only one that is sure to finish may be the first.
        is_sure_to_finish = (
            (tree_size := self.profile.tree_size) is not None
            and (limit.nodes or tree_size) >= tree_size
            and request.time_left >= _SECONDS_FOR_A_SMALL_TREE
            and not request.is_stopped
        )
        return [deepest] if is_sure_to_finish else range(1, deepest + 1)

    def _usual_depth(self) -> int:
        return MAX_DEPTH


class AlphaBeta(Minimax):
    name = "alphabeta"
    prunes = True


class Cutoff(AlphaBeta):
    name = "cutoff"
    uses_heuristics = True

    def _usual_depth(self) -> int:
        return self.profile.cutoff_depth or MAX_DEPTH


class MonteCarlo(_Classic):
    name = "mcts"

    def __init__(self, game: str, random: Random, exploration: float = DEFAULT_EXPLORATION) -> None:
        from engines.search.mcts import MonteCarloSearch

        super().__init__(game, random)
        self._search = MonteCarloSearch(game, random, exploration)

    def search(self, request: SearchRequest) -> SearchResult:
        return self._search.run(request)
