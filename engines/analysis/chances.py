"""From a master's score to winning chances, in which a draw counts as half."""

import math

SLOPES = {"gomoku": 0.78, "ultimate": 1.14}
"""How much a network's log-odds must be stretched to match the results of the master's own games.

`inarow train chances GAME` fits them.
"""


def winning_chances(game: str, score: float | None) -> float:
    """From 0 to 1, for the side whose score it is."""
    if score is None or abs(score) >= 1:
        return (1 + (score or 0)) / 2
    return (1 + math.tanh(SLOPES.get(game, 1) * math.atanh(score))) / 2
