"""The child process that runs a user's bot."""

import inspect
import math
from contextlib import suppress
from pathlib import Path
from typing import Any

from engines.bots.outside.hosting import MisuseError, run_file, serve
from engines.errors import quote
from engines.games import Move, Position
from engines.search import Limit, SearchResult


class _Host:
    def __init__(self) -> None:
        self._bot: Any = None

    def load(self, file: Path, seed: int, options: dict[str, str] | None = None) -> dict[str, Any]:
        self.close()
        module = run_file(file, seed)
        classes = [
            value
            for value in vars(module).values()
            if isinstance(value, type)
            and value.__module__ == module.__name__
            and hasattr(value, "choose")
        ]
        if not classes:
            raise MisuseError("defines no class with a choose(position, limit) method")
        self._bot = classes[-1](**_arguments(classes[-1], options or {}))
        if hasattr(self._bot, "new_game"):
            self._bot.new_game()
        return {}

    def choose(self, position: Position, limit: Limit) -> dict[str, Any]:
        answer = self._bot.choose(position, limit)
        if isinstance(answer, Move | str):
            return {"move": str(answer), "line": ""}
        if not isinstance(answer, SearchResult):
            raise MisuseError(f"returned {quote(answer)} instead of a move")
        score = None if answer.score is None else float(answer.score)
        return {
            "move": str(answer.move),
            "line": " ".join(map(str, answer.line)),
            "depth": int(answer.depth),
            "nodes": int(answer.nodes),
            "score": None if score is None or math.isnan(score) else max(-1.0, min(1.0, score)),
            "win_in": None if answer.win_in is None else int(answer.win_in),
        }

    def close(self) -> None:
        bot, self._bot = self._bot, None
        if hasattr(bot, "close"):
            bot.close()


def _arguments(kind: type, options: dict[str, str]) -> dict[str, object]:
    """A spec's options, for the class's constructor."""
    parameters = inspect.signature(kind).parameters if options else {}
    takes_any = any(one.kind is one.VAR_KEYWORD for one in parameters.values())
    arguments: dict[str, object] = {}
    for key, text in options.items():
        name = key.replace("-", "_")
        if not (takes_any or name in parameters):
            known = ", ".join([*parameters, "time", "nodes", "depth", "deadline", "name"])
            raise MisuseError(f"has no option {quote(key)}: use {known}")
        is_text = name in parameters and isinstance(parameters[name].default, str)
        arguments[name] = text if is_text else _value_of(text)
    return arguments


def _value_of(text: str) -> object:
    for convert in (int, float):
        with suppress(ValueError):
            return convert(text)
    return {"true": True, "false": False, "none": None}.get(text.lower(), text)


def main() -> None:
    host = _Host()
    serve(host)
    host.close()


if __name__ == "__main__":
    main()
