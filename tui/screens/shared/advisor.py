"""Hints and live analysis, by the game's master."""

from engines import Candidate, Limit, Move, Position, SearchResult
from engines.analysis.chances import winning_chances
from engines.analysis.hints import reason_for
from tui.jobs.runner import JobReported, Phase, Search, SearchController
from tui.screens.base import AppScreen
from tui.text import wording
from tui.widgets.boards.board import Label

_ANALYST, _ANALYSIS_LIMIT = "master:lines=4", Limit(time=120)
_HINTER, _HINT_LIMIT = "master", Limit(time=0.5)


class Advisor:
    """Analysis and a hint share one thread, so a hint interrupts the analysis for a moment."""

    def __init__(self, screen: AppScreen) -> None:
        self._searches = SearchController(screen)
        self._position: Position | None = None
        self._wants_hint = False
        self.is_analysing = False
        self.is_compiling = False
        self.analysis: SearchResult | None = None
        self.hint: SearchResult | None = None

    @property
    def hint_wanted_since(self) -> float | None:
        search = self._searches.current
        return search.started if self._wants_hint and search else None

    def look_at(self, position: Position | None) -> None:
        """None stops all thought: the board is hidden, or its game is over."""
        if position is not self._position:
            self._position, self.analysis, self.hint, self._wants_hint = position, None, None, False
            self._think()

    def toggle_analysis(self) -> None:
        self.is_analysing, self.analysis = not self.is_analysing, None
        self._think()

    def ask_for_hint(self) -> None:
        if self.hint is None and not self._wants_hint:
            self._wants_hint = True
            self._think()

    def dismiss(self) -> None:
        self._searches.dismiss_bots()

    def owns(self, report: JobReported) -> bool:
        return self._searches.is_current(report)

    def receive(self, report: JobReported) -> None:
        """A failure is raised here, with the analysis turned off."""
        self.is_compiling = report.phase is Phase.COMPILING
        if report.phase is Phase.FAILED:
            self.is_analysing = self._wants_hint = False
            raise report.news
        if not self._wants_hint:
            # After a hint the analysis starts again, and must first catch up with itself.
            if report.news and report.news.depth >= (self.analysis.depth if self.analysis else 0):
                self.analysis = report.news
        elif report.phase is Phase.FINISHED:
            self.hint, self._wants_hint = report.news, False
            self._think()

    def labels(self) -> dict[Move, Label]:
        if self._position is None:
            return {}
        candidates = self.analysis.candidates if self.analysis else ()
        labels = {
            one.move: label_for(self._position, one, rank) for rank, one in enumerate(candidates, 1)
        }
        return labels | ({self.hint.move: HINT_LABEL} if self.hint else {})

    def hint_text(self) -> str:
        assert self.hint is not None
        assert self._position is not None
        reason = reason_for(self._position, self.hint.move, self.hint.win_in)
        return f"Hint: {self.hint.move}{f' {reason}' if reason else ''}."

    def _think(self) -> None:
        self._searches.cancel()
        self.is_compiling = False
        if self._position is not None and self._wants_hint:
            self._searches.start(Search(None, _HINTER, self._position, _HINT_LIMIT))
        elif self._position is not None and self.is_analysing:
            self._searches.start(Search(None, _ANALYST, self._position, _ANALYSIS_LIMIT))


HINT_LABEL = Label(("hint", " ! ", "!"), "good")


def label_for(position: Position, candidate: Candidate, rank: int) -> Label:
    if candidate.win_in is not None:
        letter, tone = ("W", "good") if candidate.win_in > 0 else ("L", "bad")
        moves = (abs(candidate.win_in) + 1) // 2
        return Label((wording.value(None, candidate.win_in), f"{letter}{moves}", letter), tone)
    if candidate.score == 0 and position.play_all(candidate.line).outcome is not None:
        return Label(("draw", "="), "even")
    chances = min(0.99, winning_chances(position.game, candidate.score))
    return Label((f"{chances:.0%}", str(rank)), "good" if rank == 1 else "even")
