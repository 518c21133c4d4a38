"""The textbook bots: `minimax`, `alphabeta`, `cutoff` and `mcts`."""

from collections.abc import Iterable
from random import Random

from engines.bots.protocol import CompiledStrategy
from engines.games import Position
from engines.games.tictactoe import TicTacToe
from engines.games.ultimate import Ultimate
from engines.search import Limit, SearchRequest, SearchResult
from engines.search.deepening import DeepeningSearch
from engines.search.mcts import MonteCarloSearch
from engines.search.minimax import MAX_DEPTH

DEFAULT_EXPLORATION = 1.0
"""For rewards from -1 to +1; half of it would do the same for rewards from 0 to 1."""

_TICTACTOE_TREE, _TICTACTOE_SECONDS = 549_946, 0.04
_TICTACTOE_SIMULATIONS = 50_000
_TICTACTOE_CUTOFF_DEPTH = 3
_ULTIMATE_CUTOFF_DEPTH = 6
"""With every board open. Each closed board narrows the tree, and adds a ply."""


class Minimax(CompiledStrategy):
    prunes = False
    uses_heuristics = False

    def __init__(self, game: str, random: Random) -> None:
        super().__init__(game, random)
        self._search = DeepeningSearch(
            game, random, prunes=self.prunes, uses_heuristics=self.uses_heuristics
        )

    def default_limit(self, position: Position) -> Limit:
        return Limit(depth=9) if isinstance(position, TicTacToe) else Limit(time=1.0)

    def search(self, request: SearchRequest) -> SearchResult:
        return self._search.run(request, self._depths(request))

    def _depths(self, request: SearchRequest) -> Iterable[int]:
        position, limit = request.position, request.limit
        deepest = min(
            limit.depth or self._usual_depth(position), position.cells.count(None), MAX_DEPTH
        )
        # A pass that is cut short is lost, so only one that is sure to finish may be the first.
        is_sure_to_finish = (
            isinstance(position, TicTacToe)
            and (limit.nodes or _TICTACTOE_TREE) >= _TICTACTOE_TREE
            and request.time_left >= _TICTACTOE_SECONDS
            and not request.is_stopped
        )
        return [deepest] if is_sure_to_finish else range(1, deepest + 1)

    def _usual_depth(self, position: Position) -> int:
        return MAX_DEPTH


class AlphaBeta(Minimax):
    prunes = True


class Cutoff(AlphaBeta):
    uses_heuristics = True

    def default_limit(self, position: Position) -> Limit:
        if isinstance(position, Ultimate):
            return Limit(time=2.0, depth=_ULTIMATE_CUTOFF_DEPTH + len(position.closed_boards))
        if isinstance(position, TicTacToe):
            return Limit(depth=_TICTACTOE_CUTOFF_DEPTH)
        return super().default_limit(position)

    def _usual_depth(self, position: Position) -> int:
        return _TICTACTOE_CUTOFF_DEPTH if isinstance(position, TicTacToe) else MAX_DEPTH


class MonteCarlo(CompiledStrategy):
    def __init__(self, game: str, random: Random, exploration: float = DEFAULT_EXPLORATION) -> None:
        super().__init__(game, random)
        self._search = MonteCarloSearch(game, random, exploration)

    def default_limit(self, position: Position) -> Limit:
        if isinstance(position, TicTacToe):
            return Limit(nodes=_TICTACTOE_SIMULATIONS)
        return super().default_limit(position)

    def search(self, request: SearchRequest) -> SearchResult:
        return self._search.run(request)
