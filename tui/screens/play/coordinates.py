"""Typed coordinates. A letter that names a column waits: for digits, or for Enter as a command."""

from textual import events
from textual.binding import Binding
from textual.dom import DOMNode
from textual.widgets import Input

from engines import InputError
from engines.games.notation import column_letter
from tui.screens.play.watching import WatchView
from tui.widgets.status_line import Status

VIM_KEYS = "hjkl"
"""The option under which letters are commands at once, and only `/` types a move."""


class TypingView(WatchView):
    def play_text(self, text: str) -> None:
        raise NotImplementedError

    def key_text(self, key: str) -> str:
        return f"{key}⏎" if self._starts_a_move(key) else super().key_text(key)

    def extra_keys(self) -> list[tuple[str, str]]:
        digits = [("1-9", self.board.DIGIT_HELP)] if self.board.DIGIT_HELP else []
        typed = [("b2⏎", "Play that point. A column's letter alone needs Enter too")]
        return typed * self._starts_a_move("a") + digits

    def on_key(self, event: events.Key) -> None:
        if self._starts_a_move((event.character or event.key).lower()) and not self.input.display:
            event.stop()
            self.input.open(event.character or event.key)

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
                move = self.match.position.parse(text)
            except InputError:
                pass
            else:
                self.board.move_cursor(move)
                meaning = f"Enter plays {move}."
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

    def _starts_a_move(self, key: str) -> bool:
        """Also during a bot's turn, when a move that is typed ahead must fire no command."""
        match = self.match
        is_column = key in map(column_letter, range(match.position.size))
        can_move = bool(match.human_sides) and match.outcome is None
        return is_column and can_move and not self.services.is_on(VIM_KEYS)

    def _command_for(self, letter: str) -> tuple[DOMNode, Binding] | None:
        commands = (one for one in self.own_bindings() if one[0] is not self.board)
        is_letter = len(letter) == 1 and letter.isalpha()
        return next(
            (one for one in commands if is_letter and letter.lower() in one[1].key.split(",")), None
        )
