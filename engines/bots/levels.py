"""Levels for people. Each is the game's master with few nodes, which at times moves on impulse."""

from dataclasses import replace
from random import Random

from engines.bots.impulses import impulse
from engines.bots.profiles import profile_of
from engines.bots.protocol import Strategy
from engines.games import Position
from engines.search import Limit, SearchRequest, SearchResult


class Level(Strategy):
    """Its limit is its own, in nodes, so that it plays the same on every machine."""

    def __init__(self, game: str, random: Random, level: str) -> None:
        super().__init__(game, random)
        self._profile = profile_of(game)
        self._skill = self._profile.skills[level]
        self._master = self._profile.master_of(game).make(game, random)

    def prepare(self, position: Position) -> None:
        self._master.prepare(position)

    def new_game(self) -> None:
        self._master.new_game()

    def search(self, request: SearchRequest) -> SearchResult:
        skill, random = self._skill, self.random
        if random.random() < skill.haste:
            is_alert = random.random() >= skill.blindness
            move = impulse(request.position, self._profile, random, sees_last_threat=is_alert)
            return SearchResult(move, nodes=1)
        # With a fixed effort, a player who had won once could replay that game for ever.
        nodes = round(skill.nodes * random.uniform(0.5, 1.5))
        return self._master.search(replace(request, limit=Limit(nodes=nodes)))
