"""From results to Elo, its interval, and the decision to stop a match."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engines.errors import InputError

_Z_95 = 1.96
_ERROR_RATE = 0.05
_IMAGINED_PAIRS = _Z_95**2 / 4

Interval = tuple[float | None, float | None]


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

    def to_json(self) -> dict[str, float]:
        return {"wins": self.wins, "draws": self.draws, "losses": self.losses}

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
        """Return the variance of one game's points."""
        return (self.wins + self.draws / 4) / self.games - self.score**2

    @property
    def elo(self) -> float:
        """A clean sweep counts as if one more game had been drawn, which keeps it finite."""
        return elo_of(self.score if 0 < self.score < 1 else (self + Tally(draws=1)).score)

    @property
    def score_interval(self) -> tuple[float, float]:
        """Return Agresti and Coull's 95% interval, which stays honest for small counts."""
        padded = self + Tally(wins=_Z_95**2 / 2, losses=_Z_95**2 / 2)
        return _around([padded.score], padded.variance / padded.games)

    @property
    def elo_interval(self) -> Interval:
        """Return the interval in Elo, with None for an end that the games do not bound."""
        low, high = self.score_interval
        return elo_of(low) if low > 0 else None, elo_of(high) if high < 1 else None


@dataclass(frozen=True)
class Pairs:
    """The pentanomial model: how many openings, played with both colours, gave 0, ½, 1, 1½ or 2.

    An opening that favours one colour ties its two games together, so the pair is what is counted.
    """

    counts: tuple[float, ...] = (0, 0, 0, 0, 0)

    def __add__(self, other: "Pairs") -> "Pairs":
        return Pairs(tuple(map(sum, zip(self.counts, other.counts, strict=True))))

    @classmethod
    def of(cls, points: float) -> "Pairs":
        return cls(tuple(int(2 * points == halves) for halves in range(5)))

    @property
    def total(self) -> float:
        return sum(self.counts)

    @property
    def padded(self) -> "Pairs":
        """Return the counts with Agresti and Coull's imagined wins and losses added."""
        return self + Pairs((_IMAGINED_PAIRS, 0, 0, 0, _IMAGINED_PAIRS))

    @property
    def score(self) -> float:
        return sum(count * halves / 4 for halves, count in enumerate(self.counts)) / self.total

    @property
    def variance(self) -> float:
        """Return the variance of one pair's score."""
        squares = sum(count * (halves / 4) ** 2 for halves, count in enumerate(self.counts))
        return squares / self.total - self.score**2


@dataclass(frozen=True)
class PairedTally(Tally):
    """Its intervals rest on the pairs in which no game was a repeat."""

    pairs: Pairs = Pairs()
    distinct: Pairs = Pairs()

    @property
    def score_interval(self) -> tuple[float, float]:
        """Games that repeat by chance are the short ones, so it covers the score with them too."""
        padded = self.distinct.padded
        shift = self.pairs.score - self.distinct.score if self.distinct.total else 0
        return _around([padded.score, padded.score + shift], padded.variance / padded.total)


def _around(scores: Sequence[float], variance: float) -> tuple[float, float]:
    margin = _Z_95 * math.sqrt(variance)
    return max(0.0, min(scores) - margin), min(1.0, max(scores) + margin)


@dataclass(frozen=True)
class Sprt:
    """A sequential test of a lead of `elo1` against one of `elo0`, with 5% errors each way."""

    elo0: float
    elo1: float

    BOUND = math.log((1 - _ERROR_RATE) / _ERROR_RATE)

    def __post_init__(self) -> None:
        if not -2000 <= self.elo0 < self.elo1 <= 2000:
            raise InputError("elo0 must be below elo1, and both within 2000 of zero")

    def log_likelihood_ratio(self, pairs: Pairs) -> float:
        """Use the normal approximation. The padding keeps it from trusting an early run of luck."""
        padded, low, high = pairs.padded, score_of(self.elo0), score_of(self.elo1)
        score = pairs.score if pairs.total else 0.5
        return pairs.total * (high - low) * (2 * score - low - high) / (2 * padded.variance)

    def verdict(self, pairs: Pairs) -> bool | None:
        """Return True for `elo1`, False for `elo0`, None while undecided."""
        ratio = self.log_likelihood_ratio(pairs)
        return ratio > 0 if abs(ratio) >= self.BOUND else None


def fit_ratings(results: Mapping[tuple[int, int], Tally], count: int) -> list[float]:
    """Return the Bradley-Terry ratings, in Elo and with a mean of zero, that best fit the results.

    Each pairing gets one imagined draw, so that a bot that never scores still has a rating.
    """
    games: list[dict[int, float]] = [{} for _ in range(count)]
    points = [0.0] * count
    for (one, other), tally in results.items():
        games[one][other] = games[other][one] = tally.games + 1
        points[one] += tally.points + 0.5
        points[other] += tally.games - tally.points + 0.5
    strengths = [1.0] * count
    for _ in range(5000):
        before = strengths.copy()
        for one, played in enumerate(games):
            expected = sum(
                many / (strengths[one] + strengths[other]) for other, many in played.items()
            )
            strengths[one] = points[one] / expected
        if all(
            math.isclose(old, new, rel_tol=1e-5) for old, new in zip(before, strengths, strict=True)
        ):
            break
    ratings = [400 * math.log10(strength) for strength in strengths]
    return [rating - sum(ratings) / count for rating in ratings]


def rating_margins(
    results: Mapping[tuple[int, int], PairedTally], ratings: Sequence[float]
) -> list[float]:
    """Return half of each 95% interval: the pairings' variances, carried through the fit (a
    sandwich).
    """
    import numpy as np

    count = len(ratings)
    hessian, noise = np.zeros((count, count)), np.zeros((count, count))
    for (one, other), tally in results.items():
        lead = np.eye(count)[one] - np.eye(count)[other]
        expected, games, padded = (
            score_of(ratings[one] - ratings[other]),
            tally.games + 1,
            tally.distinct.padded,
        )
        hessian += np.outer(lead, lead) * games * expected * (1 - expected) * math.log(10) / 400
        noise += np.outer(lead, lead) * games**2 * padded.variance / padded.total
    inverse = np.linalg.pinv(hessian, rcond=1e-10)
    return [_Z_95 * math.sqrt(variance) for variance in np.diag(inverse @ noise @ inverse)]
