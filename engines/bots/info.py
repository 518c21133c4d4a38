"""What is known about a bot before its code is loaded, and the options that specs can give."""

import math
import os
import shlex
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from engines.bots.protocol import Strategy
from engines.bots.variety import Variety
from engines.search import Limit

MOST_THREADS = 256


@dataclass(frozen=True)
class Option:
    convert: Callable[[str], object]
    expected: str
    """It completes "must be ..." when `convert` raises a ValueError."""
    is_required: bool = False
    names_a_file: bool = False


@dataclass(frozen=True)
class Implementation:
    """How one bot plays one game."""

    strategy: Callable[..., Strategy]
    """It takes the game's name, a source of chance, `arguments` and a spec's options."""
    engine: str | None = None
    """This names the compiled code that it needs. Bots that share an engine compile it once."""
    arguments: Mapping[str, object] = field(default_factory=dict)
    is_ours: bool = True
    """It is false for a user's file or an outside engine, which run in a child process."""

    def make(self, game: str, random: Random, **options: object) -> Strategy:
        return self.strategy(game, random, **self.arguments, **options)


@dataclass(frozen=True)
class BotInfo:
    name: str
    summary: str
    games: Mapping[str, Implementation]
    options: Mapping[str, Option] = field(default_factory=dict)
    takes_limit: bool = True
    """It says whether a limit changes how it plays."""
    presets: Mapping[str, str] = field(default_factory=dict)
    """These options apply unless a spec gives them."""
    file: Path | None = None
    """This is the source of a user's bot."""
    variants: Mapping[str, "BotInfo"] = field(default_factory=dict)
    """When a spec gives one of these options, the bot that it maps to plays instead."""
    extras: str | None = None
    """Any option that starts with this is passed on to the bot itself."""
    can_be_hurried: bool = True
    """It says whether the stop signal makes it answer at once, with its best move so far."""


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _non_negative(text: str) -> float:
    if not 0 <= (number := float(text)) < math.inf:
        raise ValueError(text)
    return number


def _positive(text: str) -> float:
    if (number := _non_negative(text)) == 0:
        raise ValueError(text)
    return number


def existing_file(text: str) -> Path:
    # Unlike pathlib's, these two raise nothing on an unknown user or an overlong name.
    if not os.path.isfile(path := os.path.expanduser(text)):  # noqa: PTH111, PTH113
        raise ValueError(text)
    return Path(path).absolute()


def _switch(text: str) -> bool:
    if text.lower() not in ("true", "1", "false", "0"):
        raise ValueError(text)
    return text.lower() in ("true", "1")


def _thread_count(text: str) -> int:
    if not 1 <= int(text) <= MOST_THREADS:
        raise ValueError(text)
    return int(text)


def _command(text: str) -> list[str]:
    """Read a path, which may hold spaces, or a program and its arguments. No shell is involved."""
    if found := _find_program(text):
        return [found]
    program, *arguments = split_command(text, is_posix=os.name == "posix")
    if found := _find_program(program):
        return [found, *arguments]
    raise ValueError(text)


def split_command(text: str, *, is_posix: bool) -> list[str]:
    """On Windows a backslash separates folders, and escapes nothing."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", "\\" if is_posix else ""
    return list(words)


def _find_program(name: str) -> str | None:
    name = os.path.expanduser(name)  # noqa: PTH111
    return shutil.which(name) or shutil.which(f".{os.sep}{name}")


SWITCH = Option(_switch, "true or false")
COUNT = Option(lambda text: int(_positive(str(int(text)))), "a whole number from 1 up")
THREADS = Option(
    _thread_count,
    f"a whole number from 1 to {MOST_THREADS}",
)
NON_NEGATIVE = Option(_non_negative, "a number from 0 up")
RATING = Option(_finite, "a number")
VARIETY = Option(lambda text: Variety(_non_negative(text)), NON_NEGATIVE.expected)
DEADLINE = Option(_positive, "a number of seconds above 0")
WEIGHTS = Option(existing_file, "an existing file", names_a_file=True)
SOURCE = Option(existing_file, "an existing Python file", names_a_file=True)
COMMAND = Option(
    _command, "a program that exists and is executable", is_required=True, names_a_file=True
)
LIMIT_OPTIONS = {
    "time": Option(float, "a number of seconds"),
    "nodes": Option(int, "a whole number"),
    "depth": Option(int, "a whole number"),
}


def limit_from(options: Mapping[str, str]) -> Limit:
    amounts: dict[str, Any] = {
        key: LIMIT_OPTIONS[key].convert(text) for key, text in options.items()
    }
    return Limit(**amounts)
