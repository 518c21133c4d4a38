"""What the screens around a board share: its panels, and the tools for studying a position."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Footer

from engines import Move, Position
from engines.games import GAMES, format_moves
from engines.records import GameRecord
from tui.jobs.runner import JobReported
from tui.screens import transfer
from tui.screens.advisor import Advisor
from tui.screens.base import AppScreen
from tui.screens.study.compare import CompareScreen
from tui.text import wording
from tui.widgets.boards import BOARD_VIEWS
from tui.widgets.boards.board import Label
from tui.widgets.move_input import MoveInput
from tui.widgets.panels import MovesPanel, PlayersPanel
from tui.widgets.status_line import Status, StatusLine
from tui.widgets.study_panels import AnalysisPanel
from tui.widgets.title_bar import TitleBar


class BoardScreen(AppScreen):
    BINDINGS = [
        Binding("a", "analyse", "Analyse", id="study.analyse", tooltip="Live analysis"),
        Binding("c", "compare", "Compare algorithms", id="study.compare", show=False),
        Binding("number_sign", "number", "Move numbers", id="study.number", show=False),
        Binding("y", "copy", "Copy the moves", id="study.copy", show=False),
        Binding("e", "export", "Export to a file", id="study.export", show=False),
    ]

    def __init__(self, position: Position, prompt: str, *, is_interactive: bool) -> None:
        super().__init__()
        self.board = BOARD_VIEWS[position.game](position, is_interactive=is_interactive)
        self.advisor = Advisor(self)
        self.title_bar = TitleBar("")
        self.players_panel = PlayersPanel(self.board)
        self.moves_panel = MovesPanel()
        self.status_line = StatusLine()
        self.input = MoveInput(prompt)
        self._analysis_panel = AnalysisPanel()

    @property
    def record(self) -> GameRecord:
        raise NotImplementedError

    def middle_panels(self) -> Iterator[Widget]:
        raise NotImplementedError

    def show(self) -> None:
        """Draw everything, and end by calling `show_advice`."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.title_bar
        with Horizontal(id="main"):
            yield self.board
            with Vertical(id="side"):
                yield self.players_panel
                yield self._analysis_panel
                yield from self.middle_panels()
                yield self.moves_panel
        with Vertical(id="prompt"):
            yield self.input
            yield self.status_line
        yield Footer(compact=True, show_command_palette=False)

    def help_intro(self) -> str:
        position = self.board.position
        game = GAMES[position.game]
        return f"{game.how_to_play} {game.rules.get(position.rule or '', '')}"

    def on_screen_suspend(self) -> None:
        if not self.is_in_sight:
            self.advisor.look_at(None)

    def on_unmount(self) -> None:
        self.advisor.dismiss()

    def on_job_reported(self, report: JobReported) -> None:
        if self.advisor.owns(report):
            try:
                self.advisor.receive(report)
            except Exception as error:
                self.notify(
                    wording.failure(error), title="Analysis failed", severity="error", markup=False
                )
            self.show_advice()

    def show_advice(self) -> None:
        advisor, position = self.advisor, self.board.position
        advisor.look_at(position if self.is_in_sight and position.outcome is None else None)
        self.set_class(advisor.is_analysing, "-analysing")
        waiting = (
            "The game is over."
            if position.outcome
            else "Compiling…"
            if advisor.is_compiling
            else "Thinking…"
        )
        self._analysis_panel.show(position, advisor.analysis, waiting)
        self.board.show_labels(self.labels())

    def labels(self) -> dict[Move, Label]:
        return self.advisor.labels()

    def complain(self, headline: str, detail: str = "") -> None:
        self.status_line.show(Status(headline, detail, "-error"))

    def action_analyse(self) -> None:
        self.advisor.toggle_analysis()
        self.show_advice()

    def action_compare(self) -> None:
        if self.board.position.outcome is None:
            self.app.push_screen(CompareScreen(self.board.position))
        else:
            self.complain("There is no move to compare: the game is over.")

    def action_number(self) -> None:
        if self.board.CAN_NUMBER:
            self.board.is_numbered = not self.board.is_numbered
            self.board.repaint()
        else:
            self.complain("Only stones can show their move numbers.")

    def action_copy(self) -> None:
        moves = self.record.position.moves
        self.app.copy_to_clipboard(format_moves(moves))
        self.status_line.show(Status(f"Copied {wording.plural(len(moves), 'move')}."))

    def action_export(self) -> None:
        transfer.export_game(self, self.record)
