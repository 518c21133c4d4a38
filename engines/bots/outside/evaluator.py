"""`cutoff:evaluate=FILE.py`: alpha-beta over a user's evaluation, run by `evaluator_child.py`."""

from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from engines.bots.outside.process import SearchStoppedError
from engines.bots.outside.user import UserBot
from engines.bots.profile import profile_of
from engines.games import Position, parse_moves
from engines.search import Candidate, Limit, SearchRequest, SearchResult


class Evaluator(UserBot):
    child_module = "engines.bots.outside.evaluator_child"

    def __init__(
        self, game: str, random: Random, evaluate: Path, deadline: float | None = None
    ) -> None:
        super().__init__(game, random, evaluate, deadline)
        self._profile = profile_of(game)

    def default_limit(self, position: Position) -> Limit:
        return self._profile.default_limits.get("cutoff", super().default_limit)(position)

    def ask(self, request: SearchRequest) -> SearchResult:
        limit = replace(request.limit, depth=request.limit.depth or self._profile.cutoff_depth)
        message = "deepen", request.position, limit, self.random.getrandbits(32)
        replies = self._replies(message, self.deadline(limit), request)
        latest: SearchResult | None = None
        try:
            while True:
                reply = next(replies)
                latest = replace(_read_result(reply["result"]), seconds=request.elapsed)
                if reply["is_last"]:
                    return latest
                if request.on_progress is not None:
                    request.on_progress(latest)
        except SearchStoppedError:
            if latest is None:
                raise
            self.interrupt()
            return latest

    def evaluate(self, position: Position) -> float:
        """Return the file's value of one position, for a search that runs in this process."""
        request = SearchRequest(position, Limit())
        self.load(request)
        return float(self._call(("value", position), self.startup_deadline, request)["value"])


def _read_result(fields: dict[str, Any]) -> SearchResult:
    def with_moves(fields: dict[str, Any]) -> dict[str, Any]:
        move, *line = parse_moves(" ".join([fields["move"], *fields["line"]]))
        return fields | {"move": move, "line": tuple(line)}

    candidates = tuple(Candidate(**with_moves(one)) for one in fields["candidates"])
    return replace(SearchResult(**with_moves(fields)), candidates=candidates)
