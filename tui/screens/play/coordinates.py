"""Typed coordinates. A letter that names a column waits: for digits, or for Enter as a command."""

from textual import events
from textual.binding import Binding
from textual.dom import DOMNode
from textual.widgets import Input

from engines import InputError
from engines.games.notation import PASS, column_letter
from tui.screens.play.watching import WatchView
from tui.widgets.status_line import Status

VIM_KEYS = "hjkl"
"""The option under which letters are commands at once, and only `/` types a move."""


class TypingView(WatchView):
    _last_key = ""

    def play_text(self, text: str) -> None:
        raise NotImplementedError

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
        elif len(key) == 1 and key in "123456789" and self._can_type and self._digits_are_free:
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
                move = self.match.position.parse(text)
            except InputError:
                pass
            else:
                self.board.move_cursor(move)
                is_there = move == PASS or self.match.position.is_on_board(move)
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
        """Also during a bot's turn, when a move that is typed ahead must fire no command."""
        match = self.match
        return bool(match.human_sides) and not match.outcome and not self.services.is_on(VIM_KEYS)

    @property
    def _digits_are_free(self) -> bool:
        return not (self.board.DIGIT_HELP or self.match.game.cursor.step.choices)

    def _starts_a_move(self, key: str) -> bool:
        letters = set(map(column_letter, range(self.match.position.size)))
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
