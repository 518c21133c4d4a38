"""The line on which a move is typed."""

from textual.binding import Binding
from textual.widgets import Input


class MoveInput(Input):
    """It is hidden, except while it has the focus."""

    BINDINGS = [Binding("escape,up,down", "close", "Cancel")]

    def __init__(self, prompt: str) -> None:
        super().__init__(placeholder=prompt, compact=True, select_on_focus=False)
        self.display = self.can_focus = False
        self.was_begun = False
        """It says whether it was opened by typing the first letter."""

    def open(self, beginning: str = "") -> None:
        self.value, self.was_begun = beginning, bool(beginning)
        self.cursor_position = len(beginning)
        self.display = self.can_focus = True
        # At once, so that keys typed ahead land here and not on the board.
        self.screen.set_focus(self)

    def action_close(self) -> None:
        self.display = self.can_focus = False
        if self.screen.focused is self:
            self.screen.set_focus(next(iter(self.screen.focus_chain), None))

    def on_input_changed(self) -> None:
        if self.was_begun and not self.value:
            self.action_close()

    def on_input_submitted(self) -> None:
        self.action_close()

    def on_input_blurred(self) -> None:
        if self.screen.focused is not self:
            self.action_close()
