"""The line on which a move is typed."""

from textual.binding import Binding
from textual.widgets import Input


class MoveInput(Input):
    """Hidden, except while it has the focus."""

    BINDINGS = [Binding("escape", "close", "Cancel")]

    def __init__(self, prompt: str) -> None:
        super().__init__(placeholder=prompt, compact=True)
        self.display = self.can_focus = False

    def open(self) -> None:
        self.value = ""
        self.display = self.can_focus = True
        # At once, so that keys typed ahead land here and not on the board.
        self.screen.set_focus(self)

    def action_close(self) -> None:
        self.display = self.can_focus = False
        if self.screen.focused is self:
            self.screen.set_focus(next(iter(self.screen.focus_chain), None))

    def on_input_submitted(self) -> None:
        self.action_close()

    def on_input_blurred(self) -> None:
        if self.screen.focused is not self:
            self.action_close()
