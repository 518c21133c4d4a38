"""The position editor."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engines import InputError, Move, Position, Side
from engines.records import GameRecord
from engines.records.record import UNKNOWN
from engines.study.draft import Draft
from tui.screens.shared.base import AppScreen, bindings_of
from tui.screens.study.desk import BoardDesk, DeskHooks
from tui.screens.study.playing_on import play_on
from tui.services import Services
from tui.text import wording
from tui.widgets.boards import BoardView
from tui.widgets.key_bar import KeyHint
from tui.widgets.panels import MUTED
from tui.widgets.prompt_panel import PromptPanel
from tui.widgets.status_line import Status

_NEED_A_POSITION = ("analyse", "play", "compare", "step_through", "copy", "export")

_key = bindings_of("editor")


class EditorScreen(AppScreen):
    AUTO_FOCUS = "BoardView"
    BINDINGS = [
        _key("x", "place('X')", "cross", "Place X, or Black"),
        _key("o", "place('O')", "nought", "Place O, or White"),
        _key("backspace,delete", "place('.')", "lift", "Lift"),
        _key("tab", "turn", "turn", "Side to move"),
        _key("f", "force", "force", "Force this board"),
        _key("u", "undo", "undo", "Undo"),
        _key("n", "clear", "clear", "Clear"),
        _key("p", "play", "play", "Play", "Play it against a bot"),
        _key("escape", "leave", "leave", "Back"),
    ]

    def __init__(self, services: Services, position: Position) -> None:
        super().__init__(services)
        self._drafts = [Draft.of(position)]
        self._panel = PromptPanel()
        hooks = DeskHooks(
            play_move=self._cycle,
            take_game=self._take_game,
            record=lambda: self.record,
            position=lambda: self.position,
            open_analysis=lambda: services.navigator.open_study(self.record, is_analysing=True),
        )
        self.desk = BoardDesk(self, self.draft.picture, [self._panel], hooks, "A point, like b2")

    @property
    def draft(self) -> Draft:
        return self._drafts[-1]

    @property
    def position(self) -> Position:
        return self.draft.position()

    @property
    def record(self) -> GameRecord:
        return GameRecord(self.position, (UNKNOWN, UNKNOWN))

    def compose(self) -> ComposeResult:
        yield self.desk
        yield self.key_bar

    def help_intro(self) -> str:
        return "Enter, or a click, takes a cell from empty to each side's piece and back."

    def footer_ids(self) -> list[str]:
        return [
            "study.analyse",
            "editor.play",
            "study.step",
            "study.copy",
            "study.export",
            "editor.leave",
        ]

    def footer_label(self, binding: Binding) -> str:
        return {"study.step": "Step", "study.copy": "Copy", "study.export": "Export"}.get(
            binding.id or "", binding.description
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The status line says why an impossible position cannot be used."""
        if action in ("every_move", "threat", "number"):
            return False
        return action not in _NEED_A_POSITION or not self._problem

    def on_screen_resume(self) -> None:
        self._show()

    def on_board_view_chosen(self, event: BoardView.Chosen) -> None:
        self._cycle(event.move)

    def _cycle(self, move: Move) -> None:
        if not self.draft.empty.is_on_board(move):
            self.desk.complain(f"{move} is off the board.")
            return
        order = [None, *Side, None]
        self.desk.board.move_cursor(move)
        self._change(
            self.draft.placing(move, order[order.index(self.desk.board.position[move]) + 1])
        )

    def _take_game(self, record: GameRecord) -> None:
        draft = Draft.of(record.position)
        if draft.empty.game == self.draft.empty.game:
            self._change(draft)
        else:
            self.desk.complain(f"That is a game of {wording.game_title(draft.empty)}.")

    def _status(self) -> Status:
        if problem := self._problem:
            return Status(wording.sentence(problem), tone="-error")
        position = self.position
        if position.outcome is not None:
            result = wording.result_text(position, (UNKNOWN, UNKNOWN), position.outcome)
            return Status("The game is over here.", f"{result}.", "-over")
        advice = self.desk.board.advice() if self.draft.forced else ""
        if position.start_turn is not None:
            advice = "No game reaches these counts, but it can be studied."
        return Status(f"{position.marks[position.turn]} to move.", advice)

    def action_place(self, symbol: str) -> None:
        side = next(side for side in (*Side, None) if self.draft.empty.symbol(side) == symbol)
        self._change(self.draft.placing(self.desk.board.cursor, side))

    def action_turn(self) -> None:
        self._change(replace(self.draft, turn=self.draft.turn.opponent))

    def action_force(self) -> None:
        self._change(self.draft.forcing(self.desk.board.cursor))

    def action_clear(self) -> None:
        self._change(Draft.of(self.draft.empty))

    def action_undo(self) -> None:
        self._drafts = self._drafts[:-1] or self._drafts
        self._show()

    def action_play(self) -> None:
        play_on(self, self.desk, self.record, self.position)

    def action_leave(self) -> None:
        if self.draft == self._drafts[0]:
            self.app.pop_screen()
        else:
            self.confirm("Editor", "Leave, and lose this position?", self.app.pop_screen)

    @property
    def _problem(self) -> str:
        try:
            self.draft.position()
        except InputError as error:
            return str(error)
        return ""

    def _change(self, draft: Draft) -> None:
        if draft != self.draft:
            self._drafts.append(draft)
        self._show()

    def _show(self) -> None:
        draft, cursor = self.draft, self.desk.board.cursor
        empty = draft.empty
        self.desk.title_bar.show(f"Editor: {wording.game_title(empty)}")
        self.desk.board.show(draft.picture, with_cursor=True)
        self.desk.board.move_cursor(cursor)
        counts = [
            Content.assemble(
                ("▸" if side is draft.turn else " ", "bold $accent"),
                self.desk.board.badge(side),
                (f"{draft.cells.count(side):>4}", "bold"),
                ("  to move" if side is draft.turn else "", MUTED),
            )
            for side in Side
        ]
        offers = {empty.symbol(side).lower(): f"Place {empty.marks[side]}" for side in Side}
        offers |= {"backspace": "Lift", "tab": "Side to move"}
        if empty.region_of(cursor):
            offers["f"] = "Force or free this board"
        offers |= {"u": "Undo", "n": "Clear"}
        bindings = {one.key.split(",")[0]: one for node, one in self.own_bindings() if node is self}
        hints = [
            KeyHint(
                key.replace("backspace", "del").ljust(3), label, self.runner_of(self, bindings[key])
            )
            for key, label in offers.items()
        ]
        self._panel.show("Set up", [*counts, Content("")], hints)
        self.desk.move_line.show(self._status())
        self.show_keys()
