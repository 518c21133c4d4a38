"""The tic-tac-toe `master`."""

from pathlib import Path
from random import Random

from engines.bots.protocol import Strategy
from engines.bots.variety import MASTER_VARIETY, Variety
from engines.errors import BotSpecError
from engines.games import Position
from engines.search import Candidate, SearchRequest, SearchResult
from engines.tictactoe.solver import solve, ways_to_go_wrong


class Master(Strategy):
    """It plays perfectly, and among equal moves it sets the most traps."""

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
        """It always gives every line, and varies only among moves of equal merit."""
        super().__init__(game, random)
        if weights is not None:
            raise BotSpecError("the tic-tac-toe master takes no weights")

    def prepare(self, position: Position) -> None:
        solve(position)

    def search(self, request: SearchRequest) -> SearchResult:
        position = request.position

        def merit(candidate: Candidate) -> tuple[float, int, int]:
            haste = -(candidate.win_in or 0)
            return candidate.score or 0, haste, ways_to_go_wrong(position, candidate.move)

        candidates = solve(position)
        self.random.shuffle(candidates)
        candidates.sort(key=merit, reverse=True)
        return SearchResult.ranking(candidates, position.cells.count(None), len(candidates))
