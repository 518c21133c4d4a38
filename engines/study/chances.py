"""From a master's score to winning chances, in which a draw counts as half."""

import math

from engines.bots.profile import profile_of


def winning_chances(game: str, score: float | None) -> float:
    """Return the chances, from 0 to 1, of the side whose score it is."""
    if score is None or abs(score) >= 1:
        return (1 + (score or 0)) / 2
    return (1 + math.tanh(profile_of(game).chances_slope * math.atanh(score))) / 2
