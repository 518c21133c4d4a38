"""An evaluation as a sum of named terms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engines.games import GAMES, Move, Position
from engines.search.values import score_of


class Term(NamedTuple):
    """The points that one feature gives the side to move, and the side that waits."""

    name: str
    mover: int
    waiter: int


def lead(terms: Sequence[Term]) -> int:
    return sum(term.mover - term.waiter for term in terms)


@dataclass(frozen=True)
class Evaluation:
    terms: Callable[[Position], list[Term]] = lambda position: []
    cap: int = 20_000
    """A greater lead counts as this."""
    scale: float = 1.0
    """A lead's score is tanh(lead / scale)."""
    moves: Callable[[Position], list[Move]] = lambda position: position.legal_moves()
    """It returns the moves worth trying, in the order of `legal_moves()`."""

    def __call__(self, position: Position) -> float:
        return self.score(self.terms(position))

    def points(self, terms: Sequence[Term]) -> int:
        return max(-self.cap, min(self.cap, lead(terms)))

    def score(self, terms: Sequence[Term]) -> float:
        return score_of(self.points(terms), self.scale)


def evaluation_of(game: str) -> Evaluation:
    """Return the game's evaluation. A game without one has no terms, and tries every move."""
    load = GAMES[game].evaluation
    return Evaluation() if load is None else load()
