"""The footer: the keys that matter now, as many as fit."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.widget import Widget

_GAP = 2


class KeyHint(NamedTuple):
    key: str
    label: str
    run: Callable[[], object]

    @property
    def width(self) -> int:
        return len(self.key) + 1 + len(self.label) + _GAP


class KeyBar(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._hints: Sequence[KeyHint] = ()
        self._always: Sequence[KeyHint] = ()

    def show(self, hints: Sequence[KeyHint], always: Sequence[KeyHint]) -> None:
        """Of `hints`, the last give way first."""
        before = [hint[:2] for hint in (*self._hints, *self._always)]
        self._hints, self._always = hints, always
        if before != [hint[:2] for hint in (*hints, *always)]:
            self.refresh()

    def render(self) -> Content:
        return Content("").join(
            Content.assemble((hint.key, "bold $accent"), f" {hint.label}", " " * _GAP)
            for hint in self._fitting()
        )

    def on_click(self, event: events.Click) -> None:
        x = event.x - self.gutter.left
        for hint in self._fitting():
            if 0 <= x < hint.width and event.chain == 1:
                self.call_later(hint.run)
            x -= hint.width

    def _fitting(self) -> list[KeyHint]:
        hints = list(self._hints)
        while (
            hints and sum(hint.width for hint in (*hints, *self._always)) > self.size.width + _GAP
        ):
            hints.pop()
        return [*hints, *self._always]
