"""The child process that runs a user's bot. It answers each request with one line of JSON."""

import json
import math
import random
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from engines.errors import quote
from engines.games import Move, Position
from engines.search import Limit, SearchResult
from engines.system.pool import unpack
from engines.system.processes import take_standard_streams

_MODULE_NAME = "inarow_user_bot"


class _MisuseError(Exception):
    """The file runs, but does not do what a bot must."""


class _Host:
    def __init__(self) -> None:
        self._bot: Any = None

    def load(self, file: Path, seed: int) -> dict[str, Any]:
        self.close()
        if str(file.parent) not in sys.path:
            sys.path.append(str(file.parent))
        random.seed(seed)
        module = sys.modules[_MODULE_NAME] = ModuleType(_MODULE_NAME)
        module.__file__ = str(file)
        # Not imported: bytecode is cached by the second, and could hide an edit.
        exec(compile(file.read_bytes(), file, "exec"), vars(module))
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(seed)
        classes = [
            value
            for value in vars(module).values()
            if isinstance(value, type)
            and value.__module__ == _MODULE_NAME
            and hasattr(value, "choose")
        ]
        if not classes:
            raise _MisuseError("defines no class with a choose(position, limit) method")
        self._bot = classes[-1]()
        if hasattr(self._bot, "new_game"):
            self._bot.new_game()
        return {}

    def choose(self, position: Position, limit: Limit) -> dict[str, Any]:
        answer = self._bot.choose(position, limit)
        if isinstance(answer, Move | str):
            return {"move": str(answer), "line": ""}
        if not isinstance(answer, SearchResult):
            raise _MisuseError(f"returned {quote(answer)} instead of a move")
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


def _describe(error: BaseException) -> dict[str, str]:
    if isinstance(error, _MisuseError):
        return {"error": str(error), "traceback": ""}
    frames = error.__traceback__
    while frames is not None and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    report = "".join(traceback.format_exception(type(error), error, frames))
    return {
        "error": f"raised {type(error).__name__}: {str(error)[:200]}",
        "traceback": report[-8000:],
    }


def main() -> None:
    requests, replies = take_standard_streams()
    host = _Host()
    for line in requests:
        method, *arguments = unpack(line)
        try:
            reply = getattr(host, method)(*arguments)
        except BaseException as error:
            reply = _describe(error)
        print(json.dumps(reply), file=replies, flush=True)
    host.close()


if __name__ == "__main__":
    main()
