"""The `random` bot."""

from engines.bots.protocol import Strategy
from engines.search import SearchRequest, SearchResult


class RandomMover(Strategy):
    def search(self, request: SearchRequest) -> SearchResult:
        return SearchResult(self.random.choice(request.position.legal_moves()), nodes=1)
