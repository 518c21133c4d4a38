"""Grades a game's moves by the winning chances that each gave away."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from statistics import harmonic_mean

from engines.bots.profile import look_up_proof
from engines.bots.proofs import SEARCHING_MASTER, Proven
from engines.errors import IllegalMoveError
from engines.games import Move, Position, Side
from engines.records import HUMAN, GameRecord
from engines.records.scored_line import ScoredLine
from engines.search import Limit, StopSignal
from engines.study.lines import Think, ending, played_out, scored_line_of

REVIEWER = f"{SEARCHING_MASTER},variety=0"
USUAL_LIMIT = Limit(time=0.2)


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


class Missed(StrEnum):
    WIN = "win"
    QUICKER_WIN = "quicker win"


LEAST_LOSS = {Grade.BLUNDER: 0.3, Grade.MISTAKE: 0.18, Grade.INACCURACY: 0.09}
_AGREEMENT = 0.04
"""If two searches differ by more than this share of the chances, one is made again."""
_ROUNDING = 0.001
_MOST_KEY_MOMENTS = 3
_PLAIN_LOSS, _MUCH_LONGER = 6, 10
"""These are in plies. A few fours that only put off the end make no better defence."""
_HALVING_LOSS, _LEAST_ACCURACY = 0.15, 0.1


@dataclass(frozen=True)
class GradedMove:
    number: int
    position: Position
    """This is the position before the move."""
    best: ScoredLine
    played: ScoredLine

    @property
    def move(self) -> Move:
        return self.played.move

    @property
    def side(self) -> Side:
        return self.position.turn

    @property
    def missed(self) -> Missed | None:
        if self.move == self.best.move or not self.best.wins:
            return None
        if not self.played.wins:
            return Missed.WIN
        return Missed.QUICKER_WIN if (self.played.win_in or 0) > (self.best.win_in or 0) else None

    @property
    def is_quicker_loss(self) -> bool:
        """Return whether it loses almost at once, where the best move would hold out for long."""
        if not (self.best.loses and self.played.loses):
            return False
        longest, own = -(self.best.win_in or 0), -(self.played.win_in or 0)
        return own <= _PLAIN_LOSS and longest >= own + _MUCH_LONGER

    @property
    def loss(self) -> float:
        """A proven win that is let go costs an inaccuracy at least, however good the rest looks."""
        least = LEAST_LOSS[Grade.INACCURACY] if self.missed is Missed.WIN else 0.0
        is_best = self.move == self.best.move
        return 0.0 if is_best else max(least, self.best.chances - self.played.chances)

    @property
    def grade(self) -> Grade:
        is_other = self.move != self.best.move and (self.missed or self.best.chances == 0)
        fine = Grade.GOOD if self.loss > 0 or is_other else Grade.BEST
        return next((grade for grade, least in LEAST_LOSS.items() if self.loss >= least), fine)

    @property
    def is_error(self) -> bool:
        return self.grade in LEAST_LOSS

    @property
    def has_fault(self) -> bool:
        """Return whether there is something to explain, even if no chances were given away."""
        return self.is_error or self.missed is not None or self.is_quicker_loss

    @property
    def is_contradictory(self) -> bool:
        """Return whether it seems to gain chances, or to lose some though it is the best move."""
        gain = self.played.chances - self.best.chances
        return gain > _ROUNDING or (self.move == self.best.move and gain < -_ROUNDING)


class Review:
    """It is filled from the last position back, so the master knows where the game was heading."""

    def __init__(self, record: GameRecord, *, is_fresh: bool = False) -> None:
        """Unless it is fresh, it starts with what an earlier review kept in the record."""
        self.line = record.cursor().path()
        self.positions = [node.position for node in self.line]
        self.record = replace(record, tree=self.line[0])
        self._ungraded = record.opening.neutral_plies(record.position)
        self._scored_lines: dict[int, ScoredLine] = {}
        for ply, node in enumerate([] if is_fresh else self.line):
            with suppress(IllegalMoveError):
                if (kept := node.note.review) and node.position.play_all(kept.line):
                    self._scored_lines[ply] = kept
        # A kept review may contradict itself. Every value up to there rests on the wrong one.
        wrong = max((move.number for move in self.moves if move.is_contradictory), default=0)
        for ply in range(wrong):
            self._scored_lines.pop(ply, None)

    @property
    def progress(self) -> tuple[int, int]:
        """Return the positions that have been searched, and the number to search."""
        return len(self._scored_lines), sum(position.outcome is None for position in self.positions)

    @property
    def is_finished(self) -> bool:
        done, total = self.progress
        return done == total

    def run(
        self, think: Think, think_wide: Think, limit: Limit, stop: StopSignal | None = None
    ) -> Iterator[None]:
        """Yield after each position. A later run goes on where this one was stopped.

        `think_wide` searches the two best moves. It is asked when the best has proved worse.
        """

        def assess(position: Position, played: ScoredLine | None = None) -> ScoredLine:
            result = think(position, limit)
            if not result.is_forced or result.win_in is not None:
                return played_out(position, scored_line_of(position, result), think)
            # The master spends no time on an only move, so the position after it must tell.
            is_played = played is not None and played.move == result.move
            return played if played and is_played else assess_move(position, result.move)

        def assess_move(position: Position, move: Move) -> ScoredLine:
            return ending(position, move) or assess(position.play(move)).before(move)

        def reconcile(position: Position, found: ScoredLine, played: ScoredLine) -> ScoredLine:
            """The played move's value rests on the later searches, which saw farther."""
            if found.win_in is not None:
                return max(found, played, key=_merit) if played.win_in is not None else found
            if found.move != played.move and found.chances >= played.chances:
                return found
            if abs(found.chances - played.chances) <= _AGREEMENT or played.wins:
                return played
            others = [one.move for one in think_wide(position, limit).candidates]
            rival = next((move for move in others if move != played.move), None)
            return max(played, assess_move(position, rival), key=_merit) if rival else played

        for ply, position in reversed(list(enumerate(self.positions))):
            if position.outcome is None and ply not in self._scored_lines:
                played = self._played(ply + 1)
                found = assess(position, played)
                found = reconcile(position, found, played) if played else found
                found = self._by_the_proof(ply, found, played)
                proven = dict(self._proofs_after(ply, found, assess))
                if stop is not None and stop.is_set():
                    return
                self._scored_lines |= proven | {ply: found}
                yield

    def proven(self, ply: int) -> Proven | None:
        """Return what the game's proof says of a position, if the game is still within it.

        It says nothing until the opening rule is over, since it assumes that every move is free.
        """
        position = self.positions[ply]
        return look_up_proof(position) if self.record.opening.is_over(position) else None

    def _by_the_proof(self, ply: int, found: ScoredLine, played: ScoredLine | None) -> ScoredLine:
        """The proof sets the values only in a game whose winner never let the win go.

        In any other, a move that leaves it may well win too, and is graded by the search.
        """
        proven = self.proven(ply)
        if proven is None or found.win_in is not None:
            return found
        if proven.win_in < 0:
            is_kept = played is None or played.loses
            return ScoredLine(found.line, 0.0, proven.win_in) if is_kept else found
        if played is None:
            return ScoredLine((proven.moves[0],), 1.0, proven.win_in)
        return played if played.wins else found

    def _proofs_after(
        self, ply: int, found: ScoredLine, assess: Callable[[Position], ScoredLine]
    ) -> Iterator[tuple[int, ScoredLine]]:
        """A proof is never wrong, so it corrects the later positions whose searches missed it."""
        while (later := self._scored_lines.get(ply := ply + 1)) and later.win_in is None:
            is_followed = found.move == self.positions[ply].moves[-1]
            if not (found.loses or (found.wins and is_followed)):
                return
            known = found.reply()
            if not (is_followed and known.line):
                again = assess(self.positions[ply])
                known = again if again.win_in is not None else replace(known, line=again.line)
            yield ply, (found := known)

    def keep(self) -> bool:
        """Put what was found into the record's tree, and say whether any of it is new there."""
        new = [
            ply for ply, found in self._scored_lines.items() if self.line[ply].note.review != found
        ]
        for ply in new:
            self.line[ply].note = replace(self.line[ply].note, review=self._scored_lines[ply])
        return bool(new)

    def chances(self, ply: int, side: Side) -> float | None:
        """Return a side's chances after this many moves, or None until that position has been
        searched.
        """
        position = self.positions[ply]
        if (outcome := position.outcome) is not None:
            return 0.5 if outcome.winner is None else float(outcome.winner is side)
        if (found := self._scored_lines.get(ply)) is None:
            return None
        return found.chances if side is position.turn else 1 - found.chances

    def graded(self, number: int) -> GradedMove | None:
        """Return a move, counted from 1, once the positions on both sides of it are known."""
        best = self._scored_lines.get(number - 1) if number > self._ungraded else None
        played = self._played(number) if best else None
        return (
            GradedMove(number, self.positions[number - 1], best, played)
            if best and played
            else None
        )

    @property
    def moves(self) -> list[GradedMove]:
        return list(filter(None, map(self.graded, range(1, len(self.positions)))))

    @property
    def turning_point(self) -> GradedMove | None:
        """Return the costliest error of the side that came off worse, or in a draw of either."""
        end = self.chances(len(self.positions) - 1, Side.FIRST) or 0.0
        errors = [move for move in self.moves if move.is_error]
        losers = [move for move in errors if end == 0.5 or (move.side is Side.FIRST) == (end < 0.5)]
        if (verdict := self.record.verdict) is not None and verdict.winner is not None:
            # A foul or a flag can end a game that the loser was winning.
            errors = losers = [move for move in errors if move.side is not verdict.winner]
        return max(reversed(losers or errors), key=lambda move: move.loss, default=None)

    @property
    def key_moments(self) -> list[GradedMove]:
        """Return the few errors that mattered most, in order. Against a bot they are the user's."""
        errors, turning_point = [move for move in self.moves if move.is_error], self.turning_point
        if self.record.players.count(HUMAN) == 1:
            errors = [move for move in errors if self.record.players[move.side] == HUMAN]
        errors.sort(key=lambda move: (move == turning_point, move.loss), reverse=True)
        return sorted(errors[:_MOST_KEY_MOMENTS], key=lambda move: move.number)

    def accuracy(self, side: Side) -> float | None:
        """Return an accuracy from 0 to 1.

        It is a harmonic mean, since one blunder spoils a good game.
        """
        scores = [
            max(_LEAST_ACCURACY, 0.5 ** (move.loss / _HALVING_LOSS))
            for move in self.moves
            if move.side is side and not move.best.loses
        ]
        return harmonic_mean(scores) if scores else None

    def _played(self, number: int) -> ScoredLine | None:
        if number >= len(self.positions):
            return None
        move, reply = self.positions[number].moves[-1], self._scored_lines.get(number)
        return reply.before(move) if reply else ending(self.positions[number - 1], move)


def _merit(line: ScoredLine) -> tuple[float, int]:
    """Among proven lines, a quicker win and a slower loss are better."""
    return line.chances, -(line.win_in or 0)
