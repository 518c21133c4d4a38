"""From a spec to a bot. A bot's code is imported when it first plays."""

from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from engines.bots.catalog import BUILT_IN_BOTS, PROTOCOLS
from engines.bots.discovery import describe_file, discover
from engines.bots.info import LIMIT_OPTIONS, BotInfo, Implementation, existing_file
from engines.bots.protocol import Bot, Strategy
from engines.bots.spec import BotSpec
from engines.errors import BotSpecError, GameOverError, LimitError, quote
from engines.games import Move, Position, find_game
from engines.search import Limit, ProgressCallback, SearchRequest, SearchResult, StopSignal


def available_bots(game: str | None = None) -> list[BotInfo]:
    """The bots that play a game, or all of them, in the order of the menu."""
    if game is not None:
        find_game(game)
    bots = (*BUILT_IN_BOTS, *discover().bots.values())
    return [info for info in bots if game is None or game in info.games]


def make_bot(spec: str, seed: int | None = None) -> Bot:
    """Make the bot that a spec names, such as `mcts:nodes=5000`.

    A fresh bot with a seed and no time limit repeats its search exactly.
    """
    return _RegisteredBot(resolve(spec), seed)


@dataclass(frozen=True)
class BotChoice:
    """A spec that has been checked."""

    info: BotInfo
    limit: Limit
    options: dict[str, Any]

    def implementation(self, game: str) -> Implementation:
        if game not in self.info.games:
            raise BotSpecError(
                f"{self.info.name} does not play {game}, only {' and '.join(self.info.games)}"
            )
        return self.info.games[game]

    def make_strategy(self, game: str, random: Random) -> Strategy:
        return self.implementation(game).make(game, random, **self.options)


def resolve(text: str) -> BotChoice:
    spec = BotSpec.parse(text)
    info = _find_bot(spec.name)
    known = {**LIMIT_OPTIONS, **info.options}
    options: dict[str, Any] = {}
    given = {**info.presets, **spec.options}
    if LIMIT_OPTIONS.keys() & spec.options.keys():
        given = {
            key: given[key] for key in given if key in spec.options or key not in LIMIT_OPTIONS
        }
    for key, option in known.items():
        if option.is_required and key not in given:
            raise BotSpecError(f"{info.name} needs {key}=..., which must be {option.expected}")
    for key, value in given.items():
        if key not in known:
            raise BotSpecError(f"{info.name} has no option {quote(key)}: use {', '.join(known)}")
        try:
            options[key] = known[key].convert(value)
        except ValueError:
            raise BotSpecError(
                f"{key} must be {known[key].expected}, not {quote(value, 200)}"
            ) from None
    limit = Limit(**{key: options.pop(key) for key in LIMIT_OPTIONS if key in options})
    return BotChoice(info, limit, options | ({"file": info.file} if info.file else {}))


def check_bot(spec: str, game: str) -> None:
    """Raise an InputError unless the bot can start this game. A user's file is tried in a child."""
    choice = resolve(spec)
    choice.implementation(game)
    if "weights" in choice.options:
        choice.make_strategy(game, Random())
    if choice.info.file is not None and (problem := _loading_problem(choice.info.file)):
        raise BotSpecError(problem)


def bot_problems() -> list[str]:
    """What is wrong with the user's bots and engines. Each bot file is tried in a child process."""
    found = discover()
    files = [info.file for info in found.bots.values() if info.file is not None]
    return found.problems + list(filter(None, map(_loading_problem, files)))


def _loading_problem(file: Path) -> str | None:
    from engines.bots.outside.user import loading_fault

    fault = loading_fault(file)
    return None if fault is None else f"{file} {fault}"


def _find_bot(name: str) -> BotInfo:
    for info in BUILT_IN_BOTS + PROTOCOLS:
        if info.name == name.lower():
            return info
    if name.lower().endswith(".py"):
        try:
            file = existing_file(name)
        except ValueError:
            raise BotSpecError(f"there is no bot file {quote(name, 200)}") from None
        return describe_file(file, name)
    found = discover()
    if name.lower() in found.bots:
        return found.bots[name.lower()]
    names = ", ".join(info.name for info in (*BUILT_IN_BOTS, *found.bots.values()))
    raise BotSpecError(
        "; ".join([f"unknown bot {quote(name)}: choose from {names}", *found.problems])
    )


class _RegisteredBot:
    """Hands each position to the strategy for its game."""

    def __init__(self, choice: BotChoice, seed: int | None) -> None:
        self._choice = choice
        self._random = Random(seed)
        self._strategies: dict[str, Strategy] = {}

    def __repr__(self) -> str:
        return f"<Bot {self._choice.info.name}>"

    def choose(
        self,
        position: Position,
        limit: Limit | None = None,
        stop: StopSignal | None = None,
        on_progress: ProgressCallback | None = None,
    ) -> SearchResult:
        if not isinstance(limit, Limit | None):
            raise LimitError(
                f"the limit must be a Limit, such as Limit(time=1), not {quote(limit)}"
            )
        self.prepare(position)
        strategy = self._strategies[position.game]
        limit = self._choice.limit or limit or strategy.default_limit(position)
        request = SearchRequest(position, limit, stop, on_progress)
        result = strategy.search(request)
        return replace(result, line=result.line or (result.move,), seconds=request.elapsed)

    def prepare(self, position: Position) -> None:
        if position.outcome is not None:
            raise GameOverError("there is no move to choose: the game is over")
        game = position.game
        if game not in self._strategies:
            self._strategies[game] = self._choice.make_strategy(game, self._random)
        self._strategies[game].prepare(position)

    def follow(self, position: Position, move: Move) -> Move:
        self.prepare(position)
        return self._strategies[position.game].follow(position, move)

    def new_game(self, seed: int | None = None) -> None:
        if seed is not None:
            self._random.seed(seed)
        for strategy in self._strategies.values():
            strategy.new_game()

    def close(self) -> None:
        while self._strategies:
            self._strategies.popitem()[1].close()
