"""The bots that ship with inarow. This names their code without importing it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from engines.games import GAMES


@dataclass(frozen=True)
class Option:
    convert: Callable[[str], object]
    expected: str
    """Completes "must be ..." when `convert` raises a ValueError."""


@dataclass(frozen=True)
class Implementation:
    strategy: str
    """The `Strategy` class, as `module:name` within `engines.bots`."""
    engine: str | None = None
    """The compiled code that it needs. Bots that share an engine share its compile."""


@dataclass(frozen=True)
class BotInfo:
    name: str
    summary: str
    games: Mapping[str, Implementation]
    options: Mapping[str, Option] = field(default_factory=dict)
    takes_limit: bool = True
    """Whether a limit changes how it plays."""


def _non_negative(text: str) -> float:
    if not 0 <= (number := float(text)) < math.inf:
        raise ValueError(text)
    return number


def _every_game(strategy: str, engine: str | None = None) -> dict[str, Implementation]:
    return {game: Implementation(strategy, engine and f"{engine}-{game}") for game in GAMES}


LIMIT_OPTIONS = {
    "time": Option(float, "a number of seconds"),
    "nodes": Option(int, "a whole number"),
    "depth": Option(int, "a whole number"),
}

BUILT_IN_BOTS = (
    BotInfo(
        "master",
        "The strongest that we can build.",
        {"tictactoe": Implementation("tictactoe:Master")},
    ),
    BotInfo(
        "random",
        "Plays any legal move, each as likely as the next.",
        _every_game("uniform:RandomMover"),
        takes_limit=False,
    ),
    BotInfo(
        "minimax",
        "Tries every move and every reply, as far ahead as its limit allows.",
        _every_game("classic:Minimax", "minimax"),
    ),
    BotInfo(
        "alphabeta",
        "Minimax that skips the moves that cannot change the result.",
        _every_game("classic:AlphaBeta", "minimax"),
    ),
    BotInfo(
        "cutoff",
        "Alpha-beta that stops early and judges the position by hand-written rules.",
        _every_game("classic:Cutoff", "minimax"),
    ),
    BotInfo(
        "mcts",
        "Plays thousands of random games, and favours the moves that win them.",
        _every_game("classic:MonteCarlo", "mcts"),
        {"exploration": Option(_non_negative, "a number from 0 up")},
    ),
)

DEFAULT_OPPONENTS = {"tictactoe": "master", "gomoku": "cutoff", "ultimate": "mcts"}
