"""A board with its panels, typed moves, and the tools for studying the position on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from engines import InputError, MalformedMoveError, Move, Position
from engines.games import GAMES, format_moves, start_of
from engines.games.opening import Opening
from engines.records import GameRecord
from engines.records.formats import movelist
from engines.records.formats.reading import Assumptions
from tui.jobs.clipboard import CopyJob, TextCopied
from tui.jobs.job import JobMessage
from tui.screens.shared import transfer
from tui.screens.shared.advisor import Advisor
from tui.screens.shared.base import AppScreen
from tui.screens.study.move_line import MoveLine
from tui.services import Services
from tui.text import wording
from tui.widgets.boards import board_for
from tui.widgets.boards.board import Label
from tui.widgets.panels import MovesPanel, PlayersPanel
from tui.widgets.status_line import Status
from tui.widgets.study_panels import AnalysisPanel
from tui.widgets.title_bar import TitleBar


@dataclass(frozen=True, kw_only=True)
class DeskHooks:
    """How a desk asks its screen for things, and hands it what the user typed."""

    play_move: Callable[[Move], object]
    take_game: Callable[[GameRecord], object]
    """It is given a whole game that was pasted or typed."""
    record: Callable[[], GameRecord]
    """It returns the game to export."""
    opening: Callable[[], Opening] = Opening
    position: Callable[[], Position] | None = None
    """It returns what the tools work on, if that is not the position on the board."""
    copied: Callable[[], Position] | None = None
    """It returns the position whose moves are copied, if that is not the record's."""
    labels: Callable[[dict[Move, Label]], dict[Move, Label]] = lambda advice: advice
    """It is given the advisor's labels, and returns those to show."""
    jump_to: Callable[[int], object] | None = None
    """It is given a typed number, where that means a move's number and not a cell."""
    open_analysis: Callable[[], object] | None = None
    """It takes the place of analysis beside the board."""
    before_analysis: Callable[[], object] = lambda: None
    """It is called when the user is about to see what an engine thinks."""
    objection_to_aids: Callable[[], str] = lambda: ""
    """It returns why the user may not see that now, or nothing if they may."""


class BoardDesk(Vertical):
    """It fills a screen, whose own `panels` go between the players and the moves."""

    BINDINGS = [
        Binding("a", "analyse", "Analyse", id="study.analyse", tooltip="Live analysis"),
        Binding("percent_sign", "every_move", "Value every move", id="study.every", show=False),
        Binding("exclamation_mark", "threat", "Show the threat", id="study.threat", show=False),
        Binding("c", "compare", "Compare algorithms", id="study.compare", show=False),
        Binding("m", "step_through", "Step through a search", id="study.step", show=False),
        Binding("number_sign", "number", "Move numbers", id="study.number", show=False),
        Binding("y", "copy", "Copy the moves", id="study.copy", show=False),
        Binding("e", "export", "Export to a file", id="study.export", show=False),
        Binding("slash", "type_move", "Type a move", id="study.type", show=False),
        Binding("ctrl+v", "paste", "Paste moves", id="study.paste", show=False),
    ]

    def __init__(
        self,
        screen: AppScreen,
        position: Position,
        panels: Sequence[Widget],
        hooks: DeskHooks,
        prompt: str = "A move, like b2",
    ) -> None:
        super().__init__()
        self._screen, self._panels, self._hooks = screen, panels, hooks
        self.board = board_for(position, is_interactive=True)
        self.advisor = Advisor(screen.services, screen, self.show_advice, hooks.opening)
        self.title_bar = TitleBar("")
        self.players_panel, self.moves_panel = PlayersPanel(self.board), MovesPanel()
        self.move_line = MoveLine(screen, self.board, prompt, self.take_text)
        self._analysis_panel = AnalysisPanel()
        self._copier = screen.services.job_runner(screen, self._report_copy)
        self._copied = ""
        screen.tools = self

    def compose(self) -> ComposeResult:
        yield self.title_bar
        with Horizontal(id="main"):
            yield self.board
            with Vertical(id="side"):
                yield self.players_panel
                yield self._analysis_panel
                yield from self._panels
                yield self.moves_panel
        yield self.move_line

    def rules(self) -> str:
        position = self.board.position
        game = GAMES[position.game]
        variant = "" if position.rule == game.default_rule else game.rules[position.rule or ""]
        return f"{game.how_to_play} {variant}"

    def say(self, status: Status) -> None:
        """Show a passing message, until the status is next drawn."""
        self.move_line.status_line.show(status)

    def complain(self, headline: str, detail: str = "") -> None:
        self.say(Status(headline, detail, "-error"))

    def look_at(self, position: Position) -> None:
        """Have the advisor think about a position, unless the screen is hidden."""
        self.advisor.look_at(position if self._screen.is_in_sight else None)

    def show_advice(self) -> None:
        advisor, position = self.advisor, self.board.position
        self._screen.set_class(advisor.is_analysing, "-analysing")
        if advisor.is_analysing:
            waiting = f"Compiling… {advisor.compile.share:.0%}" if advisor.compile else "Thinking…"
            if position.outcome is not None:
                waiting = "The game is over."
            caveat = "Ignores the opening rule." if advisor.ignores_opening_rule else ""
            self._analysis_panel.show(position, advisor.analysis, waiting, advisor.threat, caveat)
        self.show_labels()
        if advisor.status is not None:
            self.move_line.show(advisor.status)

    def show_labels(self) -> None:
        self.board.show_labels(self._hooks.labels(self.advisor.labels()))

    def take_text(self, text: str) -> None:
        """Take one move, or anything that a file may hold."""
        position, number = self.board.position, text.strip()
        try:
            if self._hooks.jump_to is not None and number.isdecimal() and len(number) < 9:
                self._hooks.jump_to(int(number))
            elif (move := _one_move(position, text)) is not None:
                self._hooks.play_move(move)
            elif text.strip():
                assumed = Assumptions(position.game, start=start_of(position))
                transfer.take_text(self._screen, text, assumed, self._hooks.take_game)
        except InputError as error:
            self.complain(wording.sentence(str(error)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """A screen may withhold a tool."""
        return self._screen.check_action(action, parameters)

    def on_key(self, event: events.Key) -> None:
        self.move_line.take_key(event)

    def on_paste(self, event: events.Paste) -> None:
        self.take_text(event.text)

    def on_board_view_cursor_moved(self) -> None:
        self._analysis_panel.point_at(self.board.cursor if self.advisor.values_every_move else None)

    def action_type_move(self) -> None:
        self.move_line.input.open()

    def action_paste(self) -> None:
        self.take_text(self.app.clipboard)

    def action_analyse(self) -> None:
        if self._hooks.open_analysis is None:
            self._advise(self.advisor.toggle_analysis)
        else:
            self._hooks.open_analysis()

    def action_every_move(self) -> None:
        self._advise(self.advisor.toggle_every_move)

    def action_threat(self) -> None:
        self._advise(self.advisor.toggle_threat)

    def action_compare(self) -> None:
        from tui.screens.study.compare import CompareScreen

        self._open_aid(CompareScreen, "There is no move to compare: the game is over.")

    def action_step_through(self) -> None:
        from tui.screens.study.stepper import StepperScreen

        self._open_aid(StepperScreen, "There is no move to search for: the game is over.")

    def action_number(self) -> None:
        if self.board.CAN_NUMBER:
            self.board.is_numbered = not self.board.is_numbered
            self.board.repaint()
        else:
            self.complain("Only stones can show their move numbers.")

    def action_copy(self) -> None:
        position = self._hooks.copied() if self._hooks.copied else self._hooks.record().position
        text, what = format_moves(position.moves), wording.plural(len(position.moves), "move")
        if position.start_board:
            text, what = movelist.write(GameRecord(position)), "the board"
        self._copied = what
        self.app.copy_to_clipboard(text)
        self._copier.start(CopyJob(text))

    def action_export(self) -> None:
        transfer.export_game(self._screen, self._hooks.record(), self.board.position)

    @property
    def _position(self) -> Position:
        return self._hooks.position() if self._hooks.position else self.board.position

    def _open_aid(self, aid: Callable[[Services, Position], AppScreen], when_over: str) -> None:
        objection = when_over if self._position.outcome else self._hooks.objection_to_aids()
        if objection:
            self.complain(objection)
        else:
            self._hooks.before_analysis()
            self.app.push_screen(aid(self._screen.services, self._position))

    def _advise(self, toggle: Callable[[], object]) -> None:
        if objection := self._hooks.objection_to_aids():
            self.complain(objection)
            return
        toggle()
        if self.advisor.is_analysing:
            self._hooks.before_analysis()
        self.show_advice()

    def _report_copy(self, message: JobMessage) -> None:
        if not isinstance(message, TextCopied):
            return
        if message.is_confirmed:
            self.say(Status(f"Copied {self._copied}."))
        else:
            doubt = f"Some terminals ignore it; {self._screen.key_text('e')} exports."
            self.say(Status(f"Asked the terminal to copy {self._copied}.", doubt))


def _one_move(position: Position, text: str) -> Move | None:
    try:
        return position.parse(text)
    except MalformedMoveError:
        return None
