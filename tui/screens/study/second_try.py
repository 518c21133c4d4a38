"""Lets the player try a review's key moments again, before each answer is shown."""

from collections.abc import Callable

from engines import Move
from engines.study.puzzles.attempt import Attempt, Verdict
from engines.study.puzzles.own import puzzle_from
from engines.study.review import GradedMove
from tui.jobs.job import JobFinished, JobMessage
from tui.jobs.study import JudgingJob, MoveJudged
from tui.screens.shared.base import AppScreen
from tui.screens.shared.narration import job_status
from tui.widgets.status_line import Status


class SecondTry:
    def __init__(self, screen: AppScreen, on_news: Callable[[], object]) -> None:
        self._judge, self._on_news = screen.services.job_runner(screen, self._follow_judge), on_news
        self.moment: GradedMove | None = None
        """This mistake is being tried again, from the position before it."""
        self.status: Status | None = None
        """It says how the last try went."""
        self.asked: set[int] = set()
        """The moves with these numbers have been put to the player."""

    def ask(self, moment: GradedMove) -> None:
        self.stop()
        self.moment = moment
        self.asked.add(moment.number)

    def stop(self) -> None:
        self._judge.cancel()
        self.moment = self.status = None

    def take(self, move: Move) -> None:
        """Judge a legal move."""
        assert self.moment is not None
        if move == self.moment.move:
            self.status = Status(f"{move} is the move of the game.", "Try another.", "-error")
        else:
            self._judge.start(JudgingJob(Attempt(puzzle_from(self.moment)), move))

    def _follow_judge(self, message: JobMessage) -> None:
        if isinstance(message, MoveJudged):
            move = message.judgement.scored_line.move
            if message.judgement.verdict is Verdict.WRONG:
                self.status = Status(f"{move} is not enough.", "Try another; . shows it.", "-error")
            else:
                self.status = Status(f"Yes, {move} is better!", ". explains · ] goes on", "-won")
        elif not isinstance(message, JobFinished):
            self.status = job_status(message, "Checking…", Status(""))
        self._on_news()
