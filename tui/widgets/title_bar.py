"""The line at the top of a screen."""

from textual.content import Content
from textual.widget import Widget


class TitleBar(Widget):
    def __init__(self, title: str, note: str = "") -> None:
        super().__init__()
        self._title, self._note = title, note

    def show(self, title: str, note: str = "") -> None:
        if (title, note) != (self._title, self._note):
            self._title, self._note = title, note
            self.refresh()

    def render(self) -> Content:
        left = Content.assemble(("inarow", "bold $accent"), "  ", (self._title, "bold"))
        # The note changes, and the title does not, so the title gives way.
        note = f"  {self._note}" if self._note else ""
        room = max(self.size.width // 3, self.size.width - len(note))
        return Content.assemble(left.truncate(room, ellipsis=True, pad=True), (note, "$text-muted"))
