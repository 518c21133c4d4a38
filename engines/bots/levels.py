"""A level: the game's plain player, its master with few nodes, or now one and now the other."""

from dataclasses import replace
from random import Random

from engines.bots.habits import OPENING
from engines.bots.masters import master_of
from engines.bots.profile import profile_of
from engines.bots.protocol import Strategy
from engines.games import Position
from engines.search import Limit, SearchRequest, SearchResult

_EFFORT = (0.5, 1.5)
"""The master's nodes vary between these shares of the average, or it would repeat its games."""


class Level(Strategy):
    """Its limit is its own, and not one of time, so that it plays the same on every machine."""

    def __init__(self, game: str, random: Random, rating: float) -> None:
        super().__init__(game, random)
        profile = profile_of(game)
        self._skill = profile.ladder.skill_at(rating)
        self._player = profile.plain_player
        self._master: Strategy | None = None
        if self._skill.master_share:
            variety = replace(OPENING, margin=self._skill.margin)
            self._master = master_of(game).make(game, random, variety=variety, proof=False)

    def prepare(self, position: Position) -> None:
        if self._master is not None:
            self._master.prepare(position)

    def new_game(self) -> None:
        if self._master is not None:
            self._master.new_game()

    def search(self, request: SearchRequest) -> SearchResult:
        if self._master is not None and self.random.random() < self._skill.master_share:
            result = self._master.search(replace(request, limit=self._limit(request.position)))
            # A master that knows only one first move would start every game alike.
            is_first_move = all(side is None for side in request.position.cells)
            if self._player is None or not (result.is_forced and is_first_move):
                return result
        assert self._player is not None
        return self._player(request, self._skill, self.random)

    def _limit(self, position: Position) -> Limit:
        lines = OPENING.choices if self._skill.margin and OPENING.covers(position) else 1
        return Limit(nodes=max(1, round(lines * self._skill.nodes * self.random.uniform(*_EFFORT))))


class Adaptive(Level):
    def __init__(self, game: str, random: Random, rating: float | None = None) -> None:
        newcomer_rating = profile_of(game).ladder.newcomer_rating
        super().__init__(game, random, newcomer_rating if rating is None else rating)
