"""The bots that ship with inarow, and those that the games add."""

import functools
from collections.abc import Callable, Iterator, Mapping

from engines.bots import classic
from engines.bots.info import (
    COUNT,
    DEADLINE,
    NON_NEGATIVE,
    RATING,
    SOURCE,
    SWITCH,
    THREADS,
    VARIETY,
    WEIGHTS,
    BotInfo,
    Implementation,
)
from engines.bots.levels import Adaptive, Level
from engines.bots.masters import master_of
from engines.bots.outside.evaluator import Evaluator
from engines.bots.profile import profile_of
from engines.bots.protocol import Strategy
from engines.bots.uniform import RandomMover
from engines.games import GAMES


class _EveryGame(Mapping[str, Implementation]):
    """It gives a bot to each installed game that `suits`, without loading the games early."""

    def __init__(
        self,
        implement: Callable[[str], Implementation],
        suits: Callable[[str], bool] = lambda game: True,
    ) -> None:
        self._implement, self._suits = implement, suits

    def __getitem__(self, game: str) -> Implementation:
        if game not in GAMES or not self._suits(game):
            raise KeyError(game)
        return self._implement(game)

    def __iter__(self) -> Iterator[str]:
        return filter(self._suits, GAMES)

    def __len__(self) -> int:
        return sum(map(self._suits, GAMES))


def _every_game(strategy: Callable[..., Strategy], engine: str | None = None) -> _EveryGame:
    return _EveryGame(lambda game: Implementation(strategy, engine and f"{engine}-{game}"))


def _engine_at(game: str, rating: float) -> str | None:
    return master_of(game).engine if profile_of(game).ladder.skill_at(rating).master_share else None


def _level(name: str, summary: str) -> BotInfo:
    def implement(game: str) -> Implementation:
        rating = profile_of(game).ladder.levels[name].rating
        return Implementation(Level, _engine_at(game, rating), {"rating": rating})

    games = _EveryGame(implement, lambda game: name in profile_of(game).ladder.levels)
    return BotInfo(name, summary, games, takes_limit=False)


def _adaptive(game: str) -> Implementation:
    """Its engine is the one for the default rating. `job_for` knows about the others."""
    rating = profile_of(game).ladder.newcomer_rating
    return Implementation(Adaptive, _engine_at(game, rating))


_CUTOFF_BY_FILE = BotInfo(
    "cutoff",
    "Alpha-beta that stops early and judges the position by your evaluate(position).",
    _EveryGame(lambda game: Implementation(Evaluator, is_ours=False)),
    {"evaluate": SOURCE, "deadline": DEADLINE},
)

LEVELS = (
    _level("beginner", "Plays without a plan, and often misses a threat."),
    _level("easy", "Likes to attack, and can miss a diagonal or a gap."),
    _level("medium", "Answers every threat, and sees short combinations."),
    _level("hard", "Plans ahead, and misses only deep combinations."),
    BotInfo(
        "master",
        "The strongest that we can build.",
        _EveryGame(master_of),
        {
            "weights": WEIGHTS,
            "lines": COUNT,
            "variety": VARIETY,
            "threads": THREADS,
            "proof": SWITCH,
        },
    ),
    BotInfo(
        "adaptive",
        "Plays at your rating, for an even game.",
        _EveryGame(_adaptive),
        {"rating": RATING},
        takes_limit=False,
    ),
)

_OTHER_BOTS = (
    BotInfo(
        "random",
        "Plays any legal move, each as likely as the next.",
        _every_game(RandomMover),
        takes_limit=False,
    ),
    BotInfo(
        "minimax",
        "Tries every move and every reply, as far ahead as its limit allows.",
        _every_game(classic.Minimax, "minimax"),
    ),
    BotInfo(
        "alphabeta",
        "Minimax that skips the moves that cannot change the result.",
        _every_game(classic.AlphaBeta, "minimax"),
    ),
    BotInfo(
        "cutoff",
        "Alpha-beta that stops early and judges the position by hand-written rules.",
        _every_game(classic.Cutoff, "minimax"),
        {"evaluate": SOURCE},
        variants={"evaluate": _CUTOFF_BY_FILE},
    ),
    BotInfo(
        "mcts",
        "Plays thousands of random games, and favours the moves that win them.",
        _every_game(classic.MonteCarlo, "mcts"),
        {"exploration": NON_NEGATIVE},
    ),
)

DEFAULT_OPPONENT = "medium"


@functools.cache
def built_in_bots() -> tuple[BotInfo, ...]:
    """Return the bots in the order of the menu."""
    return *LEVELS, *_OTHER_BOTS, *(info for game in GAMES for info in profile_of(game).bots)


@functools.cache
def protocols() -> tuple[BotInfo, ...]:
    """Return the ways to run an outside engine. Each needs a path, so none is in the menus."""
    return tuple(info for game in GAMES for info in profile_of(game).protocols)
