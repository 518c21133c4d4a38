"""From a spec to a bot. A bot's code is imported when it first plays."""

import os
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from engines.bots.catalog import built_in_bots, protocols
from engines.bots.discovery import describe_file, discover, refuse_ambiguous
from engines.bots.info import LIMIT_OPTIONS, BotInfo, Implementation, existing_file
from engines.bots.outside.evaluator import Evaluator
from engines.bots.outside.user import UserBot, loading_fault
from engines.bots.protocol import Bot, Strategy
from engines.bots.shared import SharedBot
from engines.bots.spec import BotSpec
from engines.errors import BotOptionError, BotSpecError, BotStartError, quote
from engines.games import GAMES, find_game
from engines.search import Limit


def available_bots(game: str | None = None) -> list[BotInfo]:
    """Return the bots that play a game, or all of them, in the order of the menu."""
    if game is not None:
        find_game(game)
    bots = (*built_in_bots(), *discover().bots.values())
    return [info for info in bots if game is None or game in info.games]


def make_bot(spec: str, seed: int | None = None) -> Bot:
    """Make the bot that a spec names, such as `mcts:nodes=5000`.

    A fresh bot with a seed and no time limit repeats its search exactly.
    """
    refuse_ambiguous(BotSpec.parse(spec).name)
    return resolve(spec).make(seed)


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

    def make(self, seed: int | None = None) -> Bot:
        return SharedBot(self.info.name, self.make_strategy, self.limit, seed)

    def make_strategy(self, game: str, random: Random) -> Strategy:
        return self.implementation(game).make(game, random, **self.options)


def resolve(text: str) -> BotChoice:
    """Check a spec. The name of one of inarow's own bots always means that bot here."""
    spec = BotSpec.parse(text)
    info = _find_bot(spec.name)
    if info.file is not None and "class" in spec.options:
        info = describe_file(info.file, info.name, spec.options["class"])
    info = next((info.variants[key] for key in spec.options if key in info.variants), info)
    known = {**LIMIT_OPTIONS, **info.options}
    options: dict[str, Any] = {}
    given = {**info.presets, **spec.options}
    given.pop("name", None)
    for key, option in known.items():
        if option.is_required and key not in given:
            raise BotSpecError(f"{info.name} needs {key}=..., which must be {option.expected}")
    for key, value in given.items():
        if key not in known and info.extras is not None and key.startswith(info.extras):
            options.setdefault("extras", {})[key.removeprefix(info.extras)] = value
            continue
        if key not in known:
            names = ", ".join([*known, "name", *([f"{info.extras}KEY"] if info.extras else [])])
            raise BotSpecError(f"{info.name} has no option {quote(key)}: use {names}")
        try:
            options[key] = known[key].convert(value)
        except ValueError:
            raise (BotStartError if known[key].names_a_file else BotSpecError)(
                f"{key} must be {known[key].expected}, not {quote(value, 200)}"
            ) from None
    limit = Limit(**{key: options.pop(key) for key in LIMIT_OPTIONS if key in options})
    return BotChoice(info, limit, options | ({"file": info.file} if info.file else {}))


def check_bot(spec: str, game: str) -> None:
    """Raise an InputError unless the bot can start this game. A user's file is tried in a child."""
    refuse_ambiguous(BotSpec.parse(spec).name)
    choice = resolve(spec)
    choice.implementation(game)
    if "weights" in choice.options:
        choice.make_strategy(game, Random())
    if choice.info.file is not None and (
        problem := _loading_problem(choice.info.file, extras=choice.options.get("extras"))
    ):
        raise problem
    evaluation = choice.options.get("evaluate")
    if evaluation is not None and (problem := _loading_problem(evaluation, is_evaluation=True)):
        raise problem


def bot_problems() -> list[str]:
    """Return what is wrong with the user's bots and engines.

    Each bot file is tried in a child process.
    """
    found = discover()
    files = [info.file for info in found.bots.values() if info.file is not None]
    return found.problems + [str(problem) for problem in map(_loading_problem, files) if problem]


def _loading_problem(
    file: Path, *, is_evaluation: bool = False, extras: dict[str, str] | None = None
) -> BotSpecError | None:
    """Return a BotStartError if the file is broken, and a plain one if the spec is at fault."""
    # Loading a file is the same for every game.
    game = next(iter(GAMES))
    fault = loading_fault(
        Evaluator(game, Random(), file)
        if is_evaluation
        else UserBot(game, Random(), file, extras=extras)
    )
    if fault is None:
        return None
    error_type = BotSpecError if isinstance(fault, BotOptionError) else BotStartError
    return error_type(f"{file} {fault}")


def _find_bot(name: str) -> BotInfo:
    for info in built_in_bots() + protocols():
        if info.name == name.lower():
            return info
    if name.lower().endswith(".py"):
        try:
            file = existing_file(name)
        except ValueError:
            raise BotStartError(f"there is no bot file {quote(name, 200)}") from None
        return describe_file(file, name)
    found = discover()
    if name.lower() in found.bots:
        return found.bots[name.lower()]
    names = ", ".join(info.name for info in (*built_in_bots(), *found.bots.values()))
    is_broken = any(f"{os.sep}{name.lower()}.py" in problem.lower() for problem in found.problems)
    raise (BotStartError if is_broken else BotSpecError)(
        "; ".join([f"unknown bot {quote(name)}: choose from {names}", *found.problems])
    )
