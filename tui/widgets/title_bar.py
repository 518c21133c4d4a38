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
        gap = max(2, self.size.width - left.cell_length - len(self._note))
        return Content.assemble(left, " " * gap, (self._note, "$text-muted"))
