"""The panel that says what a game needs now, and offers what can be done about it."""

from collections.abc import Sequence

from textual import events
from textual.content import Content

from tui.widgets.key_bar import KeyHint
from tui.widgets.panels import Panel


class PromptPanel(Panel):
    """It is hidden while it has no title."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__("")
        self.display = False
        self._text: Sequence[Content] = ()
        self._offers: Sequence[KeyHint] = ()

    def show(
        self, title: str, text: Sequence[Content] = (), offers: Sequence[KeyHint] = ()
    ) -> None:
        self._text, self._offers = text, offers
        if title or self.display:
            self.display = bool(title)
            self.set_title(title)
            self.refresh(layout=True)

    def lines(self) -> list[Content]:
        offers = (
            Content.assemble((f"{one.key:<2} ", "bold $accent"), one.label) for one in self._offers
        )
        return [*self._text, *offers]

    def on_click(self, event: events.Click) -> None:
        place = event.get_content_offset(self)
        if place is not None and event.chain == 1:
            index = place.y - (self.size.height - len(self._offers))
            if 0 <= index < len(self._offers):
                self.call_later(self._offers[index].run)
