"""One person's try at a puzzle. The master judges each move, so any forced win counts."""

from dataclasses import dataclass
from enum import Enum, auto

from engines.games import Move, Position
from engines.records.scored_line import ScoredLine
from engines.study.hints import reason_for
from engines.study.lines import Think, ending, played_out, score_move
from engines.study.puzzles.puzzle import DEFENCE, Puzzle
from engines.study.review import LEAST_LOSS, Grade

HINT_STAGES = 3

_LOOKS_FOR_A_WIN = ((150_000, 0.25), (1_000_000, 0.6), (4_000_000, 0.8))
_LOOKS_FOR_A_LOSS = ((150_000, 0.0), (1_000_000, 0.0))
_HINTED_CELLS = 3


class Verdict(Enum):
    RIGHT = auto()
    WRONG = auto()
    UNCLEAR = auto()
    """It leaves a large advantage, but no win could be proven. That is no mistake."""


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    scored_line: ScoredLine
    """Its line goes on with the longest defence, or with the refutation."""


class Attempt:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.position = puzzle, puzzle.position
        self.plan = ScoredLine(puzzle.solutions[:1], puzzle.chances, puzzle.win_in)
        """This is a way on from here that is known to be right."""
        self.hints = 0
        """This is the stage reached for this move."""
        self.is_solved = False
        self.credit = 1.0
        """Solving it now would score this much."""

    @property
    def score(self) -> float | None:
        """Return None while it is open.

        A hint halves the score, and a mistake or a shown move ends it.
        """
        return self.credit if self.is_solved or not self.credit else None

    def judge_at_sight(self, move: Move) -> Judgement | None:
        """Judge a move without the master, which may not be compiled yet, if that can be done."""
        puzzle, after = self.puzzle, self.position.play(move)
        if puzzle.win_in is None and self._is_known(move):
            return Judgement(Verdict.RIGHT, ScoredLine((move,), puzzle.chances))
        if (end := ending(self.position, move)) is not None and end.wins:
            return Judgement(Verdict.RIGHT, end)
        for reply in after.legal_moves():
            if (end := ending(after, reply)) is not None and end.wins:
                return Judgement(Verdict.WRONG, end.before(move))
        return None

    def judge(self, move: Move, think: Think) -> Judgement:
        """Judge a move. It is slow, and changes nothing."""
        if plain := self.judge_at_sight(move):
            return plain
        puzzle, position, is_known = self.puzzle, self.position, self._is_known(move)
        looks = _LOOKS_FOR_A_WIN if puzzle.win_in else _LOOKS_FOR_A_LOSS
        found = played_out(position, score_move(position, move, think, looks), think)
        if puzzle.win_in is None:
            is_near = found.chances > puzzle.chances - LEAST_LOSS[Grade.INACCURACY]
            holds = is_near and not found.loses and DEFENCE not in puzzle.themes
            return Judgement(Verdict.RIGHT if holds else Verdict.WRONG, found)
        if found.wins or is_known:
            return Judgement(
                Verdict.RIGHT, found if found.wins or move != self.plan.move else self.plan
            )
        return Judgement(Verdict.UNCLEAR if found.chances >= looks[-1][1] else Verdict.WRONG, found)

    def _is_known(self, move: Move) -> bool:
        is_first = self.position is self.puzzle.position
        return move == self.plan.move or (is_first and move in self.puzzle.solutions)

    def take(self, judgement: Judgement) -> None:
        """A right move is played, with the reply to it."""
        found = judgement.scored_line
        if judgement.verdict is Verdict.WRONG:
            self.credit = 0
        elif judgement.verdict is Verdict.RIGHT:
            goes_on = self.puzzle.win_in is not None and found.wins
            self.position = self.position.play_all(found.line[: 2 if goes_on else 1])
            self.is_solved = not goes_on or len(found.line) < 3
            self.plan, self.hints = found if self.is_solved else found.reply().reply(), 0

    def next_hint(self) -> None:
        self.hints = min(self.hints + 1, HINT_STAGES)
        self.credit = min(self.credit, 0.5 if self.hints < HINT_STAGES else 0)

    def give_up(self) -> None:
        self.credit = 0

    @property
    def idea(self) -> str:
        """Return the first hint. It completes "The move ..."."""
        return reason_for(self.position, self.plan.move) or "is a quiet one"

    @property
    def hinted_cells(self) -> list[Move]:
        """Return a few moves that include the right one or, at the last stage, only that."""
        if self.hints < HINT_STAGES - 1:
            return []
        count = (
            1
            if self.hints == HINT_STAGES
            else min(_HINTED_CELLS, len(self.position.legal_moves()) - 1)
        )
        return sorted(_likely_moves(self.position, self.plan.move)[: max(1, count)])


def _likely_moves(position: Position, right: Move) -> list[Move]:
    """Return the right move first, then those that do the most, the nearest to it first."""

    def unlikeliness(move: Move) -> tuple[bool, bool, int]:
        distance = max(abs(move.column - right.column), abs(move.row - right.row))
        return move != right, not position.effects(move), distance

    return sorted(position.legal_moves(), key=unlikeliness)
