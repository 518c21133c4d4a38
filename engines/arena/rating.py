"""From wins, draws and losses to Elo, its interval, and the decision to stop a match."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from engines.errors import InputError

_Z_95 = 1.96
_ERROR_RATE = 0.05


def elo_of(score: float) -> float:
    return 400 * math.log10(score / (1 - score))


def score_of(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


@dataclass(frozen=True)
class Tally:
    wins: float = 0
    draws: float = 0
    losses: float = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.wins + other.wins, self.draws + other.draws, self.losses + other.losses)

    def __str__(self) -> str:
        return f"+{self.wins} ={self.draws} -{self.losses}"

    @property
    def games(self) -> float:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def score(self) -> float:
        return self.points / self.games if self.games else 0.5

    @property
    def variance(self) -> float:
        """Of one game's points."""
        return (self.wins + self.draws / 4) / self.games - self.score**2

    @property
    def elo(self) -> float:
        """A clean sweep counts as if one more game had been drawn, which keeps it finite."""
        return elo_of(self.score if 0 < self.score < 1 else (self + Tally(draws=1)).score)

    @property
    def score_interval(self) -> tuple[float, float]:
        """95%, after Agresti and Coull: a few imagined wins and losses keep small counts honest."""
        padded = self + Tally(wins=_Z_95**2 / 2, losses=_Z_95**2 / 2)
        margin = _Z_95 * math.sqrt(padded.variance / padded.games)
        return max(0.0, padded.score - margin), min(1.0, padded.score + margin)

    @property
    def elo_interval(self) -> tuple[float | None, float | None]:
        """None for an end that the games do not bound."""
        low, high = self.score_interval
        return elo_of(low) if low > 0 else None, elo_of(high) if high < 1 else None


@dataclass(frozen=True)
class Sprt:
    """A sequential test of a lead of `elo1` against one of `elo0`, with 5% errors each way."""

    elo0: float
    elo1: float

    BOUND = math.log((1 - _ERROR_RATE) / _ERROR_RATE)

    def __post_init__(self) -> None:
        if not -2000 <= self.elo0 < self.elo1 <= 2000:
            raise InputError("elo0 must be below elo1, and both within 2000 of zero")

    def log_likelihood_ratio(self, tally: Tally) -> float:
        # One imagined win and loss keep the variance above zero in a one-sided match.
        padded = tally + Tally(wins=1, losses=1)
        low, high = score_of(self.elo0), score_of(self.elo1)
        return tally.games * (high - low) * (2 * padded.score - low - high) / (2 * padded.variance)

    def verdict(self, tally: Tally) -> bool | None:
        """True for `elo1`, False for `elo0`, None while undecided."""
        ratio = self.log_likelihood_ratio(tally)
        return ratio > 0 if abs(ratio) >= self.BOUND else None


def fit_ratings(table: Sequence[Sequence[Tally]]) -> list[float]:
    """Elo ratings with a mean of zero that best explain a cross-table (Bradley and Terry's model).

    Each pairing gets one imagined draw, so that a bot that never scores still has a rating.
    """
    players = range(len(table))
    padded = [
        [table[one][other] + Tally(draws=one != other) for other in players] for one in players
    ]
    strengths = [1.0 for _ in players]
    for _ in range(5000):
        before = strengths.copy()
        for one in players:
            expected = sum(
                padded[one][other].games / (strengths[one] + strengths[other]) for other in players
            )
            strengths[one] = sum(tally.points for tally in padded[one]) / expected
        if all(
            math.isclose(old, new, rel_tol=1e-5) for old, new in zip(before, strengths, strict=True)
        ):
            break
    ratings = [400 * math.log10(strength) for strength in strengths]
    return [rating - sum(ratings) / len(ratings) for rating in ratings]
