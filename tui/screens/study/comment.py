"""The box in which a comment is read and written."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import TextArea

from engines.errors import printable
from tui.screens.shared.dialogs import Dialog


class CommentDialog(Dialog[str]):
    KEYS = "enter save · ctrl+n new line · esc cancel"
    BINDINGS = [
        Binding("enter", "save", "Save", priority=True),
        # Elsewhere it quits, which here would lose the text.
        Binding("ctrl+c", "save", "Save"),
        Binding("ctrl+n,shift+enter", "break_line", "New line", priority=True),
    ]

    def __init__(self, subject: str, text: str) -> None:
        super().__init__(f"Comment on {subject}")
        shown = "\n".join(map(printable, text.splitlines()))
        self._area = TextArea(shown, compact=True, highlight_cursor_line=False)
        self._shown = shown

    def compose_body(self) -> ComposeResult:
        yield self._area

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)

    def action_save(self) -> None:
        self.action_answer(None if self._area.text == self._shown else self._area.text)

    def action_break_line(self) -> None:
        self._area.insert("\n")
