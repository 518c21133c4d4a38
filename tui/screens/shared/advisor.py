"""Hints, live analysis and the opponent's threat, by the game's master."""

from collections.abc import Callable

from textual.widget import Widget

from engines import Move, Position, SearchResult
from engines.games.opening import Opening
from engines.play.answers import Answer
from engines.play.snapshot import Task
from engines.records.scored_line import ScoredLine
from engines.search.values import moves_in
from engines.study.explanation import a_win
from engines.study.hints import reason_for
from engines.study.lines import with_turn_passed
from tui.jobs.job import CompileProgressed, JobFailed, JobMessage, JobStarted
from tui.jobs.searches import AnalysisJob, HintFound, HintJob, SearchProgressed
from tui.jobs.study import LineFound, LineJob
from tui.screens.shared.narration import compiling
from tui.services import Services
from tui.text import wording
from tui.widgets.boards.board import Label
from tui.widgets.labels import HINT_LABEL, THREAT_LABEL, valued_moves
from tui.widgets.status_line import Status

_BEST_MOVES, _SENSIBLE_MOVES = 4, 32


class Advisor:
    """Analysis and a hint share a thread, so a hint briefly interrupts the analysis."""

    def __init__(
        self,
        services: Services,
        screen: Widget,
        on_news: Callable[[], object],
        opening: Callable[[], Opening],
    ) -> None:
        self._jobs, self._on_news = services.job_runner(screen, self._follow_job), on_news
        self._opening = opening
        self._position: Position | None = None
        self._hint_for: Task | None = None
        self._hint: Answer | None = None
        self._failure: Status | None = None
        self.compile: CompileProgressed | None = None
        self.is_analysing = False
        self.analysis: SearchResult | None = None
        self.values_every_move = self.shows_threat = self.ignores_opening_rule = False
        self._threat: tuple[Position, ScoredLine] | None = None
        """This is the position with the turn passed, and the best play there."""

    @property
    def threat(self) -> str:
        if self._threat is None:
            return ""
        position, found = self._threat
        what = (
            a_win(position, found)
            if found.wins
            else f"{found.chances:.0%} for {position.marks[position.turn]}"
        )
        return f"{found.move}: {what.removeprefix('a ')}"

    @property
    def status(self) -> Status | None:
        """Return what the status line should say about a hint or a failed search, if anything."""
        task, job = self._hint_for, self._jobs.current
        if task is not None and self._hint is not None:
            return Status(_hint_text(task, self._hint), _bad_news(task, self._hint), "-won")
        if task is None or job is None:
            return self._failure
        if self.compile is not None:
            return compiling("the master", self.compile)
        return Status("Looking for a hint…", busy_since=job.started)

    def look_at(self, position: Position | None) -> None:
        """Turn to a position. None stops all thought, as does a game that is over."""
        position = None if position is None or position.outcome else position
        # A choice of colour can end an opening rule, and yet leave the position as it was.
        is_ruled = position is not None and not self._opening().is_over(position)
        if position is not self._position or is_ruled != self.ignores_opening_rule:
            self._position, self.analysis, self._hint, self._hint_for = position, None, None, None
            self._threat, self.ignores_opening_rule = None, is_ruled
            self._think()

    def toggle_analysis(self) -> None:
        self.is_analysing, self.analysis, self._threat = not self.is_analysing, None, None
        self.values_every_move = self.shows_threat = False
        self._think()

    def toggle_every_move(self) -> None:
        self.is_analysing, self.analysis = True, None
        self.values_every_move = not self.values_every_move
        self._think()

    def toggle_threat(self) -> None:
        self.is_analysing, self.shows_threat, self._threat = True, not self.shows_threat, None
        self._think()

    def ask_for_hint(self, task: Task) -> None:
        if self._hint_for is None:
            self._hint_for = task
            self._think()

    def drop_hint(self) -> None:
        if self._hint_for is not None:
            self._hint = self._hint_for = None
            self._think()

    def labels(self) -> dict[Move, Label]:
        if self._position is None:
            return {}
        candidates = self.analysis.candidates if self.analysis else ()
        labels = valued_moves(self._position, candidates, by_tenths=self.values_every_move)
        if self._threat is not None:
            labels[self._threat[1].move] = THREAT_LABEL
        hinted = self._hint and self._hint.action
        return labels | ({hinted: HINT_LABEL} if isinstance(hinted, Move) else {})

    def _follow_job(self, message: JobMessage) -> None:
        match message:
            case CompileProgressed():
                self.compile = message
            case JobStarted():
                self.compile = None
            # After a hint the analysis starts again, and must first catch up with itself.
            case SearchProgressed(result) if (
                not self.analysis or result.depth >= self.analysis.depth
            ):
                self.analysis = result
            case LineFound(line) if self._position is not None:
                self._threat = with_turn_passed(self._position), line
                self._think()
            case HintFound(answer):
                self._hint = answer
                self._think()
            case JobFailed(error):
                what = "The hint" if isinstance(message.job, HintJob) else "The analysis"
                self._jobs.dismiss_bots()
                self.is_analysing, self._hint_for, self.compile = False, None, None
                self._failure = Status(f"{what} failed.", wording.failure(error), "-error")
            case _:
                return
        self._on_news()

    def _think(self) -> None:
        self._jobs.cancel()
        self.compile = self._failure = None
        if self._hint_for is not None and self._hint is None:
            self._jobs.start(HintJob(self._hint_for))
        elif self._position is not None and self.is_analysing:
            wants_threat = self.shows_threat and self._threat is None
            passed = with_turn_passed(self._position) if wants_threat else None
            if passed is not None and passed.outcome is None:
                self._jobs.start(LineJob(passed))
            else:
                lines = _SENSIBLE_MOVES if self.values_every_move else _BEST_MOVES
                is_free = not self.ignores_opening_rule
                self._jobs.start(AnalysisJob(self._position, lines, uses_proof=is_free))


def _bad_news(task: Task, hint: Answer) -> str:
    win_in = hint.search.win_in if hint.search and isinstance(hint.action, Move) else None
    if win_in is None or win_in > 0 or task.position.why_lost():
        return ""
    winner = task.position.marks[task.position.turn.opponent]
    return f"{winner} can win in {moves_in(win_in)}."


def _hint_text(task: Task, hint: Answer) -> str:
    if not isinstance(hint.action, Move):
        return f"Hint: {task.step.label(hint.action, task.position.marks).lower()}."
    if lost := task.position.why_lost():
        return f"Hint: {wording.sentence(lost)}"
    reason = reason_for(task.position, hint.action, hint.search.win_in if hint.search else None)
    return f"Hint: {hint.action}{f' {reason}' if reason else ''}."
