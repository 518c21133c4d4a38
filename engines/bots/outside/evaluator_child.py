"""The child process that searches with a user's `evaluate(position)`."""

from collections.abc import Iterator
from numbers import Real
from pathlib import Path
from random import Random
from typing import Any

from engines.bots.outside.hosting import MisuseError, run_file, serve
from engines.errors import quote
from engines.games import Position, format_moves
from engines.search import Limit, SearchRequest
from engines.textbook.deepening import deepen
from engines.textbook.evaluations import evaluation_of


class _Host:
    _function: Any = None

    def load(self, file: Path, seed: int) -> dict[str, Any]:
        self._function = getattr(run_file(file, seed), "evaluate", None)
        if not callable(self._function):
            raise MisuseError("defines no function evaluate(position)")
        return {}

    def deepen(self, position: Position, limit: Limit, seed: int) -> Iterator[dict[str, Any]]:
        moves = evaluation_of(position.game).moves
        for result in deepen(SearchRequest(position, limit), self._evaluate, moves, Random(seed)):
            yield {"result": result.to_json(), "is_last": False}
        yield {"result": result.to_json(), "is_last": True}

    def value(self, position: Position) -> dict[str, Any]:
        return {"value": self._evaluate(position)}

    def _evaluate(self, position: Position) -> float:
        try:
            value = self._function(position)
        except Exception as error:
            error.add_note(_describe(position))
            raise
        if not isinstance(value, Real) or value != value:
            raise MisuseError(
                f"got {quote(value)} from evaluate(position) instead of a number from -1 to +1",
                _describe(position),
            )
        return float(max(-1, min(1, value)))


def _describe(position: Position) -> str:
    return f'It was evaluating the position after "{format_moves(position.moves)}":\n{position}'


if __name__ == "__main__":
    serve(_Host())
