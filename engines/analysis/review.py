"""Grades a game's moves by the winning chances that each gave away."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from engines.analysis.chances import winning_chances
from engines.games import Move, Position, Side
from engines.records import GameRecord
from engines.search import Limit, SearchResult

USUAL_LIMIT = Limit(time=0.25)


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


_LEAST_LOSS = {Grade.BLUNDER: 0.3, Grade.MISTAKE: 0.18, Grade.INACCURACY: 0.09}


@dataclass(frozen=True)
class GradedMove:
    number: int
    move: Move
    side: Side
    before: float
    """The mover's chances with the best move."""
    after: float
    best: SearchResult

    @property
    def loss(self) -> float:
        return 0.0 if self.move == self.best.move else max(0.0, self.before - self.after)

    @property
    def grade(self) -> Grade:
        fine = (
            Grade.GOOD
            if self.loss > 0 or (self.move != self.best.move and self.before == 0)
            else Grade.BEST
        )
        return next((grade for grade, least in _LEAST_LOSS.items() if self.loss >= least), fine)

    @property
    def is_error(self) -> bool:
        return self.grade in _LEAST_LOSS


class Review:
    """Filled from the last position back, so that the master knows where the game was heading."""

    def __init__(self, record: GameRecord) -> None:
        self.line = record.cursor().path()
        self.positions = [node.position for node in self.line]
        self._ungraded = record.opening.neutral_plies(record.position)
        self._results: dict[int, SearchResult] = {}

    @property
    def progress(self) -> tuple[int, int]:
        """The positions that have been searched, and the number to search."""
        return len(self._results), sum(position.outcome is None for position in self.positions)

    def run(self, think: Callable[[Position], SearchResult | None]) -> Iterator[None]:
        """Yields after each position. None from `think` ends the run, and a later one goes on."""
        for ply, position in reversed(list(enumerate(self.positions))):
            if position.outcome is None and ply not in self._results:
                if (result := think(position)) is None:
                    return
                self._results[ply] = result
                yield

    def chances(self, ply: int, side: Side) -> float | None:
        """After this many moves; None until that position has been searched."""
        position = self.positions[ply]
        if position.outcome is not None:
            return (
                0.5 if position.outcome.winner is None else float(position.outcome.winner is side)
            )
        if ply not in self._results:
            return None
        result, played = self._results[ply], self.positions[-1].moves
        if result.is_forced and ply < len(played) and played[ply] == result.move:
            # The master spent no time here, and did on the position that had to follow.
            return self.chances(ply + 1, side)
        movers = winning_chances(position.game, result.score)
        return movers if side is position.turn else 1 - movers

    def graded(self, number: int) -> GradedMove | None:
        """A move, counted from 1, once the positions on both sides of it are known."""
        if not self._ungraded < number < len(self.positions):
            return None
        side = self.positions[number - 1].turn
        before, after = self.chances(number - 1, side), self.chances(number, side)
        if before is None or after is None:
            return None
        return GradedMove(
            number, self.positions[number].moves[-1], side, before, after, self._results[number - 1]
        )

    @property
    def moves(self) -> list[GradedMove]:
        return list(filter(None, map(self.graded, range(1, len(self.positions)))))

    @property
    def turning_point(self) -> GradedMove | None:
        """The costliest error of the side that came off worse; in an even game, of either."""
        end = self.chances(len(self.positions) - 1, Side.FIRST) or 0.0
        errors = [move for move in self.moves if move.is_error]
        losers = [move for move in errors if end == 0.5 or (move.side is Side.FIRST) == (end < 0.5)]
        return max(reversed(losers or errors), key=lambda move: move.loss, default=None)
