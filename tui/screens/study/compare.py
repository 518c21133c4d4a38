"""Every algorithm on the position of the board."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import Static

from engines import Position
from engines.study.compare import Verdict
from tui.jobs.job import JobMessage
from tui.jobs.study import AlgorithmFinished, CompareJob
from tui.screens.shared.base import AppScreen
from tui.screens.shared.narration import job_status
from tui.screens.study.stepper import StepperScreen
from tui.services import Services
from tui.text import tables, wording
from tui.widgets.status_line import Status, StatusLine
from tui.widgets.text_table import TextTable
from tui.widgets.title_bar import TitleBar

_ROOM_FOR_FIGURES = 58


class CompareScreen(AppScreen):
    BINDINGS = [
        Binding("enter", "open", "Move by move", id="compare.open", priority=True),
        Binding("m", "step_through", "Step through a search", id="compare.step"),
        Binding("escape,c", "app.back", "Back", id="compare.back"),
    ]

    def __init__(self, services: Services, position: Position) -> None:
        super().__init__(services)
        self._position = position
        self._jobs = services.job_runner(self)
        self._verdicts: list[Verdict] = []
        self._summary = TextTable(is_interactive=False)
        self._saving = Static(id="saving", markup=False)
        self._by_move = TextTable()
        self._status = StatusLine()

    def compose(self) -> ComposeResult:
        position = self._position
        note = f"{position.marks[position.turn]} to move"
        self._by_move.display = False
        yield TitleBar(f"Compare: {wording.game_title(position)}", note)
        with Vertical(id="sheet"):
            yield self._summary
            yield self._saving
            yield self._by_move
        yield self._status
        yield self.key_bar

    def help_intro(self) -> str:
        return (
            "Each algorithm decides on this position. Minimax and alpha-beta search equally deep, "
            "and so agree on the value. A cut-off is a position whose remaining moves alpha-beta "
            "skipped; after one it knows only that a move is no better than the best so far (≤)."
        )

    def on_mount(self) -> None:
        self._jobs.start(CompareJob(self._position))

    def on_resize(self) -> None:
        self._show()

    @on(JobMessage)
    def _show_progress(self, message: JobMessage) -> None:
        done = Status("Done.", "Enter opens minimax and alpha-beta move by move.")
        self._status.show(job_status(message, "Searching…", done))

    def on_algorithm_finished(self, message: AlgorithmFinished) -> None:
        self._verdicts.append(message.verdict)
        self._show()

    def action_open(self) -> None:
        self._by_move.display = not self._by_move.display
        self.set_focus(self._by_move if self._by_move.display else None)

    def action_step_through(self) -> None:
        self.app.push_screen(StepperScreen(self.services, self._position))

    def _show(self) -> None:
        bar_width = max(2, min(18, (self.size.width - _ROOM_FOR_FIGURES) // 2 - 2))
        self._summary.show(tables.comparison(self._verdicts, bar_width))
        if len(self._verdicts) >= 2:
            self._saving.update(tables.pruning_saving(self._verdicts))
            self._by_move.show(tables.pruning_by_move(self._verdicts, bar_width))
