"""The child process that runs a user's bot."""

import inspect
import math
import traceback
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from engines.bots.outside.hosting import MisuseError, OptionError, run_file, serve
from engines.bots.snapshot import Snapshot
from engines.errors import quote
from engines.games import Move, Position
from engines.search import Limit, SearchResult


class _Host:
    def __init__(self) -> None:
        self._bot: Any = None

    def load(
        self,
        file: Path,
        snapshot: Snapshot,
        seed: int,
        options: dict[str, str] | None = None,
    ) -> dict[str, Any]:
        self.close()
        options = dict(options or {})
        bot_class = _bot_class(run_file(file, snapshot, seed), options.pop("class", None))
        arguments = _arguments(bot_class, options)
        try:
            self._bot = bot_class(**arguments)
        except (TypeError, ValueError) as error:
            if not arguments:
                raise
            raise OptionError(
                f"raised {type(error).__name__} with these options: {error}", traceback.format_exc()
            ) from None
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


def _bot_class(module: ModuleType, name: str | None) -> type:
    """Return the class that `name` picks, or else the only one that could be meant."""
    classes = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type)
        and value.__module__ == module.__name__
        and hasattr(value, "choose")
        and not inspect.isabstract(value)
    }
    if not classes:
        raise MisuseError("defines no class with a choose(position, limit) method")
    if name is not None:
        if name not in classes:
            raise OptionError(f"has no bot class {quote(name)}: use {' or '.join(classes)}")
        return classes[name]
    # One class can have two names, and a private one is only a base for the others.
    public = [value for key, value in classes.items() if not key.startswith("_")]
    candidates = list(dict.fromkeys(public or classes.values()))
    if len(candidates) > 1:
        names = [candidate.__name__ for candidate in candidates]
        file_name = Path(module.__file__ or "").name
        raise OptionError(
            f"defines several bots ({', '.join(names)}): "
            f"choose one, as in {file_name}:class={names[-1]}"
        )
    return candidates[0]


def _arguments(kind: type, options: dict[str, str]) -> dict[str, object]:
    """Return a spec's options as arguments for the class's constructor."""
    parameters = inspect.signature(kind).parameters if options else {}
    takes_any = any(one.kind is one.VAR_KEYWORD for one in parameters.values())
    arguments: dict[str, object] = {}
    for key, text in options.items():
        name = key.replace("-", "_")
        if not (takes_any or name in parameters):
            known = ", ".join([*parameters, "time", "nodes", "depth", "deadline", "name", "class"])
            raise OptionError(f"has no option {quote(key)}: use {known}")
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
