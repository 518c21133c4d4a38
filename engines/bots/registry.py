"""From a spec to a bot. A bot's code is imported when it first plays."""

import importlib
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from engines.bots.catalog import BUILT_IN_BOTS, LIMIT_OPTIONS, BotInfo, Implementation
from engines.bots.protocol import Bot, Strategy
from engines.bots.spec import BotSpec
from engines.errors import BotSpecError, GameOverError, quote
from engines.games import Position, find_game
from engines.search import Limit, ProgressCallback, SearchRequest, SearchResult, StopSignal


def available_bots(game: str | None = None) -> list[BotInfo]:
    """The bots that play a game, or all of them, in the order of the menu."""
    if game is not None:
        find_game(game)
    return [info for info in BUILT_IN_BOTS if game is None or game in info.games]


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


def resolve(text: str) -> BotChoice:
    spec = BotSpec.parse(text)
    info = _find_bot(spec.name)
    known = {**LIMIT_OPTIONS, **info.options}
    options: dict[str, Any] = {}
    for key, value in spec.options.items():
        if key not in known:
            raise BotSpecError(f"{info.name} has no option {quote(key)}: use {', '.join(known)}")
        try:
            options[key] = known[key].convert(value)
        except ValueError:
            raise BotSpecError(f"{key} must be {known[key].expected}, not {quote(value)}") from None
    limit = Limit(**{key: options.pop(key) for key in LIMIT_OPTIONS if key in options})
    return BotChoice(info, limit, options)


def _find_bot(name: str) -> BotInfo:
    bots = {info.name: info for info in available_bots()}
    if name.lower() not in bots:
        raise BotSpecError(f"unknown bot {quote(name)}: choose from {', '.join(bots)}")
    return bots[name.lower()]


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
            module, name = self._choice.implementation(game).strategy.split(":")
            strategy_type = getattr(importlib.import_module(f"engines.bots.{module}"), name)
            self._strategies[game] = strategy_type(game, self._random, **self._choice.options)
        self._strategies[game].prepare(position)

    def new_game(self) -> None:
        for strategy in self._strategies.values():
            strategy.new_game()

    def close(self) -> None:
        while self._strategies:
            self._strategies.popitem()[1].close()
