"""Plays a puzzle or an exercise on a desk: the solver's moves, the replies and the refutations."""

from collections.abc import Callable

from textual.timer import Timer

from engines import InputError, Move, Position
from engines.search.values import moves_in
from engines.study import explanation
from engines.study.faults import Fault, refutation
from engines.study.puzzles.attempt import HINT_STAGES, Attempt, Judgement, Verdict
from engines.study.puzzles.puzzle import Puzzle
from tui.jobs.job import JobFailed, JobFinished, JobMessage
from tui.jobs.study import JudgingJob, MoveJudged
from tui.screens.shared.base import AppScreen
from tui.screens.shared.narration import job_status
from tui.text import wording
from tui.widgets.boards.board import Label
from tui.widgets.labels import HINT_LABEL
from tui.widgets.status_line import Status

_MOVE_SECONDS = 0.6
_MAYBE_LABEL = Label((" ? ", "?"), "even")


class Solving:
    """`on_change` is called whenever there is something new to draw or to count."""

    def __init__(self, screen: AppScreen, puzzle: Puzzle, on_change: Callable[[], object]) -> None:
        self._screen, self._on_change = screen, on_change
        self._judge = screen.services.job_runner(screen, self._follow_judge)
        self._timer: Timer | None = None
        self.on_board = puzzle.position
        self.begin(puzzle)

    @property
    def takes_moves(self) -> bool:
        """This holds while the reply is awaited too, so that a move typed ahead is no command."""
        return not (self.attempt.is_solved or self.fault)

    @property
    def is_my_move(self) -> bool:
        return self.takes_moves and self.on_board is self.attempt.position

    def begin(self, puzzle: Puzzle) -> None:
        self.attempt = Attempt(puzzle)
        self._rest()

    def labels(self) -> dict[Move, Label]:
        hinted = self.attempt.hinted_cells if self.is_my_move else []
        return dict.fromkeys(hinted, HINT_LABEL if len(hinted) == 1 else _MAYBE_LABEL)

    def play(self, move: Move) -> None:
        if not self.is_my_move:
            return
        try:
            self.on_board = self.attempt.position.play(move)
        except InputError as error:
            self.status = Status(wording.sentence(str(error)), tone="-error")
        else:
            if plain := self.attempt.judge_at_sight(move):
                self._take(plain)
            else:
                self._judge.start(JudgingJob(self.attempt, move))
        self._on_change()

    def hint(self) -> None:
        if self.is_my_move:
            self.attempt.next_hint()
            self.show_hint()
            self._on_change()

    def show_hint(self) -> None:
        attempt = self.attempt
        where = "It is one of the marked cells." if attempt.hints == HINT_STAGES - 1 else ""
        subject = attempt.plan.move if attempt.hints == HINT_STAGES else "the move"
        self.status = Status(f"Hint: {subject} {attempt.idea}.", where, "-won")

    def show_solution(self) -> None:
        if self.fault:
            self.retry()
        if self.is_my_move:
            self.attempt.give_up()
            self.is_giving_up = True
            self.play(self.attempt.plan.move)

    def retry(self) -> None:
        """Take back a wrong move, or else start again. What was lost by then stays lost."""
        if not self.fault:
            credit, self.attempt = self.attempt.credit, Attempt(self.attempt.puzzle)
            self.attempt.credit = credit
        self._rest()
        self._on_change()

    def _rest(self) -> None:
        self._judge.cancel()
        position = self.attempt.position
        self.on_board = position
        self._to_show: list[Position] = []
        self.fault: Fault | None = None
        """It says what was wrong with the move just tried, while its refutation is shown."""
        self.is_giving_up = False
        self.status = Status(f"{position.marks[position.turn]} to move.")

    def _follow_judge(self, message: JobMessage) -> None:
        if isinstance(message, MoveJudged):
            self._judge.cancel()
            self._take(message.judgement)
        elif not isinstance(message, JobFinished):
            self.status = job_status(message, "Checking…", self.status)
            if isinstance(message, JobFailed):
                self._judge.dismiss_bots()
                self.on_board, self.is_giving_up = self.attempt.position, False
        self._on_change()

    def _take(self, judgement: Judgement) -> None:
        attempt, found = self.attempt, judgement.scored_line
        before, quickest = attempt.position, attempt.plan
        attempt.take(judgement)
        if judgement.verdict is Verdict.UNCLEAR:
            self.on_board = before
            self.status = Status(
                f"{found.move} is strong, but wins nothing by force.", "Try another."
            )
        elif judgement.verdict is Verdict.WRONG:
            self.fault = refutation(before, found, quickest)
            self.status = Status(f"Not {found.move}.", "Enter tries again.", "-error")
            # Where nothing is proven, the reply alone is the answer.
            line = explanation.shown_line(found) if found.loses else found.line[:2]
            self._to_show = before.along(line)[2:]
        elif attempt.is_solved:
            self.on_board = attempt.position
            headline = "That is the solution." if self.is_giving_up else "Solved!"
            self.status = Status(headline, "Enter goes on.", "-won")
        else:
            is_slower = found.move != quickest.move and (found.win_in or 0) > (quickest.win_in or 0)
            headline = (
                f"{found.move} wins too, more slowly." if is_slower else f"{found.move} is right."
            )
            if self.is_giving_up:
                headline = f"The solution goes {found.move}."
            self.status = Status(headline, f"Win in {moves_in(attempt.plan.win_in or 0)}.", "-won")
            self._to_show = [attempt.position]
        if self._timer is None:
            self._timer = self._screen.set_interval(_MOVE_SECONDS, self._show_next_position)
        self._timer.reset()

    def _show_next_position(self) -> None:
        if self._to_show:
            self.on_board = self._to_show.pop(0)
            self._on_change()
        elif self.is_giving_up and self.is_my_move:
            self.play(self.attempt.plan.move)
