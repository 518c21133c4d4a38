"""The bots that ship with inarow. This names their code without importing it."""

from collections.abc import Callable, Iterator, Mapping

from engines.bots.info import (
    COMMAND,
    COUNT,
    DEADLINE,
    NON_NEGATIVE,
    WEIGHTS,
    BotInfo,
    Implementation,
)
from engines.bots.profiles import profile_of
from engines.games import GAMES


class _EveryGame(Mapping[str, Implementation]):
    """Follows `GAMES`, so that a game gets its bots by being listed there."""

    def __init__(self, implement: Callable[[str], Implementation]) -> None:
        self._implement = implement

    def __getitem__(self, game: str) -> Implementation:
        return self._implement(GAMES[game].name)

    def __iter__(self) -> Iterator[str]:
        return iter(GAMES)

    def __len__(self) -> int:
        return len(GAMES)


def _every_game(strategy: str, engine: str | None = None) -> _EveryGame:
    return _EveryGame(lambda game: Implementation(strategy, engine and f"{engine}-{game}"))


def _master(game: str) -> Implementation:
    return profile_of(game).master_of(game)


def _level(name: str, summary: str) -> BotInfo:
    def implement(game: str) -> Implementation:
        return Implementation("levels:Level", _master(game).engine, {"level": name})

    return BotInfo(name, summary, _EveryGame(implement), takes_limit=False)


BUILT_IN_BOTS = (
    _level("beginner", "Chases its own lines, and often misses yours."),
    _level("easy", "Knows the idea of the game, but overlooks a good deal."),
    _level("medium", "Looks a few moves ahead, and slips now and then."),
    _level("hard", "Punishes most mistakes, and makes few of its own."),
    BotInfo(
        "master",
        "The strongest that we can build.",
        _EveryGame(_master),
        {"weights": WEIGHTS, "lines": COUNT},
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
        {"exploration": NON_NEGATIVE},
    ),
    BotInfo(
        "neural",
        "Looks one move ahead, and judges by a small network that learned by playing.",
        {"ultimate": Implementation("neural.strategy:Neural")},
        {"weights": WEIGHTS},
        takes_limit=False,
    ),
)

LEVELS = BUILT_IN_BOTS[:5]

PROTOCOLS = (
    BotInfo(
        "gomocup",
        "An outside engine that speaks the Gomocup protocol: gomocup:path=COMMAND.",
        {"gomoku": Implementation("outside.gomocup:GomocupEngine")},
        {"path": COMMAND, "deadline": DEADLINE},
    ),
    BotInfo(
        "codingame",
        "An outside engine that speaks CodinGame's protocol: codingame:path=COMMAND.",
        {"ultimate": Implementation("outside.codingame:CodingameEngine")},
        {"path": COMMAND, "deadline": DEADLINE},
        takes_limit=False,
    ),
)
"""Not in the menus, since each needs a path."""

DEFAULT_OPPONENT = "medium"
