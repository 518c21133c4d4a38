"""The tic-tac-toe `master`."""

from engines.bots.protocol import Strategy
from engines.games import Position
from engines.search import Candidate, SearchRequest, SearchResult
from engines.search.solver import solve, ways_to_go_wrong


class Master(Strategy):
    """Perfect, and among equal moves it sets the most traps."""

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
