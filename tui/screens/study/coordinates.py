"""Typed coordinates. A letter that names a column waits: for digits, or for Enter as a command."""

from textual import events
from textual.binding import Binding
from textual.dom import DOMNode
from textual.widgets import Input

from engines import InputError, MalformedMoveError, Move, Position
from engines.games import start_of
from engines.games.notation import PASS, column_letter
from engines.records import GameRecord
from engines.records.formats.reading import Assumptions
from tui.screens.shared import transfer
from tui.screens.study.board import BoardScreen
from tui.text import wording
from tui.widgets.status_line import Status

VIM_KEYS = "hjkl"
"""The option under which letters are commands at once, and only `/` types a move."""


class TypingScreen(BoardScreen):
    _last_key = ""

    @property
    def takes_moves(self) -> bool:
        raise NotImplementedError

    @property
    def digits_are_free(self) -> bool:
        return not self.board.DIGIT_HELP

    def show_status(self) -> None:
        raise NotImplementedError

    def play_move(self, move: Move) -> None:
        raise NotImplementedError

    def take_game(self, record: GameRecord) -> None:
        """One that was pasted or typed."""
        raise NotImplementedError

    def play_text(self, text: str) -> None:
        """One move, or anything that a file may hold."""
        position = self.board.position
        try:
            if (move := _one_move(position, text)) is not None:
                self.play_move(move)
            elif text.strip():
                assumed = Assumptions(position.game, start=start_of(position))
                transfer.take_text(self, text, assumed, self.take_game)
        except InputError as error:
            self.complain(wording.sentence(str(error)))

    def on_paste(self, event: events.Paste) -> None:
        self.play_text(event.text)

    def action_paste(self) -> None:
        self.play_text(self.app.clipboard)

    def action_type_move(self) -> None:
        self.input.open()

    def key_text(self, key: str) -> str:
        return f"{key}⏎" if self._starts_a_move(key) else super().key_text(key)

    def extra_keys(self) -> list[tuple[str, str]]:
        digits = [("1-9", self.board.DIGIT_HELP)] if self.board.DIGIT_HELP else []
        typed = [("b2⏎", "Play that point. A column's letter alone needs Enter too")]
        return typed * self._starts_a_move("a") + digits

    def on_key(self, event: events.Key) -> None:
        key, before = event.character or event.key, self._last_key
        self._last_key = key
        if self.input.display:
            return
        if self._starts_a_move(key.lower()):
            event.stop()
            self.input.open(key)
        elif len(key) == 1 and key in "123456789" and self._can_type and self.digits_are_free:
            # The row of a point off the board. Ignored, it would leave Enter to play the cursor's.
            event.stop()
            self.input.open(before * (len(before) == 1 and before.isalpha()) + key)

    def on_input_changed(self, event: Input.Changed) -> None:
        if not self.input.display:
            return
        text, meaning = event.value.strip(), "Type a move, or a list of moves."
        if self.input.was_begun and len(text) == 1:
            command = self._command_for(text)
            alone = f", or Enter: {command[1].tooltip or command[1].description}" if command else ""
            meaning = f"Type the row's number{alone}."
        elif text:
            try:
                move = self.board.position.parse(text)
            except InputError:
                pass
            else:
                self.board.move_cursor(move)
                is_there = move == PASS or self.board.position.is_on_board(move)
                meaning = f"Enter plays {move}." if is_there else f"{move} is off the board."
        self.status_line.show(Status("", f"{meaning} Esc cancels."))

    def on_input_blurred(self) -> None:
        if self.status_line.status.detail.endswith("Esc cancels."):
            self.show_status()

    async def on_input_submitted(self, event: Input.Submitted) -> None:
        self.show_status()
        if command := self._command_for(event.value.strip()):
            await self.app.run_action(command[1].action, command[0])
        else:
            self.play_text(event.value)

    @property
    def _can_type(self) -> bool:
        return self.takes_moves and not self.services.is_on(VIM_KEYS)

    def _starts_a_move(self, key: str) -> bool:
        letters = set(map(column_letter, range(self.board.position.size)))
        if not letters.isdisjoint(VIM_KEYS):
            # The rest of the four would move the cursor, and Enter then play the wrong point.
            letters.update(VIM_KEYS)
        return key in letters and self._can_type

    def _command_for(self, letter: str) -> tuple[DOMNode, Binding] | None:
        commands = (one for one in self.own_bindings() if one[0] is not self.board)
        is_letter = len(letter) == 1 and letter.isalpha()
        return next(
            (one for one in commands if is_letter and letter.lower() in one[1].key.split(",")), None
        )


def _one_move(position: Position, text: str) -> Move | None:
    try:
        return position.parse(text)
    except MalformedMoveError:
        return None
