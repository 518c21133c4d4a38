"""What the screens around a board share: its panels, and the tools for studying a position."""

from collections.abc import Callable, Iterator

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from engines import Move, Position
from engines.games import GAMES, format_moves
from engines.records import GameRecord
from engines.records.formats import movelist
from tui.jobs.clipboard import CopyJob, TextCopied
from tui.screens.shared import transfer
from tui.screens.shared.advisor import Advisor
from tui.screens.shared.base import AppScreen
from tui.services import Services
from tui.text import wording
from tui.widgets.boards import board_for
from tui.widgets.boards.board import Label
from tui.widgets.move_input import MoveInput
from tui.widgets.panels import MovesPanel, PlayersPanel
from tui.widgets.status_line import Status, StatusLine
from tui.widgets.study_panels import AnalysisPanel
from tui.widgets.title_bar import TitleBar


class BoardScreen(AppScreen):
    BINDINGS = [
        Binding("a", "analyse", "Analyse", id="study.analyse", tooltip="Live analysis"),
        Binding("percent_sign", "every_move", "Value every move", id="study.every", show=False),
        Binding("exclamation_mark", "threat", "Show the threat", id="study.threat", show=False),
        Binding("c", "compare", "Compare algorithms", id="study.compare", show=False),
        Binding("m", "step_through", "Step through a search", id="study.step", show=False),
        Binding("number_sign", "number", "Move numbers", id="study.number", show=False),
        Binding("y", "copy", "Copy the moves", id="study.copy", show=False),
        Binding("e", "export", "Export to a file", id="study.export", show=False),
    ]

    def __init__(
        self, services: Services, position: Position, prompt: str, *, is_interactive: bool
    ) -> None:
        super().__init__(services)
        self.board = board_for(position, is_interactive=is_interactive)
        self.advisor = Advisor(services, self.show_advice)
        self.title_bar = TitleBar("")
        self.players_panel = PlayersPanel(self.board)
        self.moves_panel = MovesPanel()
        self.status_line = StatusLine()
        self.input = MoveInput(prompt)
        self._analysis_panel = AnalysisPanel()
        self._copier = services.job_runner(self)

    @property
    def record(self) -> GameRecord:
        raise NotImplementedError

    @property
    def position(self) -> Position:
        """What the tools work on."""
        return self.board.position

    @property
    def copied_position(self) -> Position:
        return self.record.position

    def middle_panels(self) -> Iterator[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.advisor
        yield self.title_bar
        with Horizontal(id="main"):
            yield self.board
            with Vertical(id="side"):
                yield self.players_panel
                yield self._analysis_panel
                yield from self.middle_panels()
                yield self.moves_panel
        with Horizontal(id="prompt"):
            yield self.input
            yield self.status_line
        yield self.key_bar

    def help_intro(self) -> str:
        position = self.board.position
        game = GAMES[position.game]
        return f"{game.how_to_play} {game.rules.get(position.rule or '', '')}"

    def on_screen_suspend(self) -> None:
        if not self.is_in_sight:
            self.advisor.look_at(None)

    def on_board_view_cursor_moved(self) -> None:
        self._analysis_panel.point_at(self.board.cursor if self.advisor.values_every_move else None)

    def on_text_copied(self, message: TextCopied) -> None:
        position = self.copied_position
        moves = "the board" if position.start_board else wording.plural(len(position.moves), "move")
        if message.is_confirmed:
            self.status_line.show(Status(f"Copied {moves}."))
        else:
            doubt = f"Some terminals ignore it; {self.key_text('e')} exports."
            self.status_line.show(Status(f"Asked the terminal to copy {moves}.", doubt))

    def show_advice(self) -> None:
        advisor, position = self.advisor, self.position
        self.set_class(advisor.is_analysing, "-analysing")
        waiting = f"Compiling… {advisor.compile.share:.0%}" if advisor.compile else "Thinking…"
        if advisor.is_analysing:
            waiting = "The game is over." if position.outcome else waiting
            self._analysis_panel.show(position, advisor.analysis, waiting, advisor.threat)
        self.board.show_labels(self.labels())
        if advisor.status is not None:
            self.status_line.show(advisor.status)

    def labels(self) -> dict[Move, Label]:
        return self.advisor.labels()

    def note_analysis(self) -> None:
        """The user is about to be shown what an engine thinks of the position."""

    def complain(self, headline: str, detail: str = "") -> None:
        self.status_line.show(Status(headline, detail, "-error"))

    def action_analyse(self) -> None:
        self._advise(self.advisor.toggle_analysis)

    def action_every_move(self) -> None:
        self._advise(self.advisor.toggle_every_move)

    def action_threat(self) -> None:
        self._advise(self.advisor.toggle_threat)

    def action_compare(self) -> None:
        from tui.screens.study.compare import CompareScreen

        if self.position.outcome is None:
            self.note_analysis()
            self.app.push_screen(CompareScreen(self.services, self.position))
        else:
            self.complain("There is no move to compare: the game is over.")

    def action_step_through(self) -> None:
        from tui.screens.study.stepper import StepperScreen

        if self.position.outcome is None:
            self.note_analysis()
            self.app.push_screen(StepperScreen(self.services, self.position))
        else:
            self.complain("There is no move to search for: the game is over.")

    def action_number(self) -> None:
        if self.board.CAN_NUMBER:
            self.board.is_numbered = not self.board.is_numbered
            self.board.repaint()
        else:
            self.complain("Only stones can show their move numbers.")

    def action_copy(self) -> None:
        position = self.copied_position
        text = (
            movelist.write(GameRecord(position))
            if position.start_board
            else format_moves(position.moves)
        )
        self.app.copy_to_clipboard(text)
        self._copier.start(CopyJob(text))

    def action_export(self) -> None:
        transfer.export_game(self, self.record)

    def _advise(self, toggle: Callable[[], object]) -> None:
        toggle()
        if self.advisor.is_analysing:
            self.note_analysis()
        self.show_advice()
