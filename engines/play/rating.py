"""A player's rating in one game, on the Elo-like scale on which the levels were measured."""

import math
from dataclasses import dataclass

from engines.bots import BotSpec
from engines.bots.info import RATING
from engines.bots.profile import profile_of
from engines.errors import BotSpecError

_DRIFT = 25
"""A player's strength may move this far between two games. It keeps a rating from setting hard."""
_NEWCOMER_DEVIATION = 0.35
"""This is a share of the range from the weakest bot to the strongest."""
_GRID = [step / 10 for step in range(-60, 61)]
"""These are the strengths that an update weighs, in deviations from the rating."""
_HOPELESS_GAP = 10_000
"""A wider one changes no chance, and could overflow."""


@dataclass(frozen=True)
class Rating:
    """A belief about a player's strength: a normal distribution, as in Glicko."""

    value: float
    deviation: float

    def after(self, opponent: float, score: float) -> "Rating":
        """Return the rating after a game against this opponent: 1 for a win, 0.5 a draw, 0 a loss.

        This is Bayes' rule on a grid. Glicko's formula approximates it, but shrinks a large
        deviation too fast, which would leave a strong newcomer underrated for dozens of games.
        """
        spread = math.hypot(self.deviation, _DRIFT)
        weights = {}
        for place in _GRID:
            strength = self.value + place * spread
            lead = strength - opponent
            likelihood = _expected_score(lead) ** score * _expected_score(-lead) ** (1 - score)
            weights[strength] = math.exp(-(place**2) / 2) * likelihood
        total = sum(weights.values())
        mean = sum(strength * weight for strength, weight in weights.items()) / total
        variance = sum((strength - mean) ** 2 * weight for strength, weight in weights.items())
        return Rating(mean, math.sqrt(variance / total))


def first_rating(game: str) -> Rating:
    """Return a newcomer's rating, at which `adaptive` plays unless it is given another."""
    ladder = profile_of(game).ladder
    span = ladder.rungs[-1].rating - ladder.rungs[0].rating
    return Rating(ladder.newcomer_rating, _NEWCOMER_DEVIATION * span)


def rating_of_bot(game: str, spec: str) -> float | None:
    """Return a bot's rating, or None if it was not measured.

    That of `adaptive` is kept within reach.
    """
    profile = profile_of(game)
    try:
        bot = BotSpec.parse(spec)
        name = bot.name.lower()
        if name == "adaptive" and profile.ratings:
            asked = bot.options.get("rating")
            rating = profile.ladder.newcomer_rating if asked is None else RATING.convert(asked)
            assert isinstance(rating, int | float)
            return profile.ladder.nearest(rating)
    except (BotSpecError, ValueError):
        return None
    # The other levels ignore a limit, and take no other option.
    return None if name == "master" and bot.options else profile.ratings.get(name)


def _expected_score(lead: float) -> float:
    return 1 / (1 + math.pow(10, min(-lead, _HOPELESS_GAP) / 400))
