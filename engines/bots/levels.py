"""Levels for people. Each is a strong bot with few nodes, which at times moves on impulse."""

import importlib
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar

from engines.bots.impulses import impulse
from engines.bots.protocol import Strategy
from engines.games import Position
from engines.search import Limit, SearchRequest, SearchResult


@dataclass(frozen=True)
class Skill:
    nodes: int
    """On average."""
    haste: float
    """The share of moves that are played on impulse."""
    blindness: float
    """The share of those that overlook even a loss on the next move."""


_THINKERS = {
    "tictactoe": "tictactoe:Master",
    "gomoku": "masters:GomokuMaster",
    "ultimate": "masters:UltimateMaster",
}


class Level(Strategy):
    """Its limit is its own, in nodes, so that it plays the same on every machine."""

    SKILLS: ClassVar[dict[str, Skill]]

    def __init__(self, game: str, random: Random) -> None:
        super().__init__(game, random)
        self._skill = self.SKILLS[game]
        module, name = _THINKERS[game].split(":")
        self._thinker: Strategy = getattr(importlib.import_module(f"engines.bots.{module}"), name)(
            game, random
        )

    def prepare(self, position: Position) -> None:
        self._thinker.prepare(position)

    def new_game(self) -> None:
        self._thinker.new_game()

    def search(self, request: SearchRequest) -> SearchResult:
        skill, random = self._skill, self.random
        if random.random() < skill.haste:
            sees_last_threat = random.random() >= skill.blindness
            return SearchResult(
                impulse(request.position, random, sees_last_threat=sees_last_threat), nodes=1
            )
        # With a fixed effort, a player who had won once could replay that game for ever.
        nodes = round(skill.nodes * random.uniform(0.5, 1.5))
        return self._thinker.search(replace(request, limit=Limit(nodes=nodes)))


class Beginner(Level):
    SKILLS = {
        "tictactoe": Skill(9, haste=0.9, blindness=0.8),
        "gomoku": Skill(20, haste=0.9, blindness=0.7),
        "ultimate": Skill(10, haste=0.85, blindness=1),
    }


class Easy(Level):
    SKILLS = {
        "tictactoe": Skill(9, haste=0.6, blindness=0.4),
        "gomoku": Skill(40, haste=0.3, blindness=0.1),
        "ultimate": Skill(20, haste=0.4, blindness=0.5),
    }


class Medium(Level):
    SKILLS = {
        "tictactoe": Skill(9, haste=0.35, blindness=0.1),
        "gomoku": Skill(150, haste=0.07, blindness=0),
        "ultimate": Skill(100, haste=0.1, blindness=0),
    }


class Hard(Level):
    SKILLS = {
        "tictactoe": Skill(9, haste=0.12, blindness=0),
        "gomoku": Skill(2000, haste=0, blindness=0),
        "ultimate": Skill(2000, haste=0, blindness=0),
    }
