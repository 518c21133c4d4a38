"""The line under a board that says what is happening."""

import time
from dataclasses import dataclass

from textual.content import Content
from textual.widget import Widget

_SPINNER = "▖▘▝▗"
_FRAME_SECONDS = 0.15


@dataclass(frozen=True)
class Status:
    headline: str
    detail: str = ""
    tone: str = ""
    """This is a class of the stylesheet."""
    busy_since: float | None = None
    """If set, a spinner turns and the seconds are counted."""


class StatusLine(Widget):
    def __init__(self) -> None:
        super().__init__()
        self.status = Status("")

    def show(self, status: Status) -> None:
        before, self.status = self.status, status
        if status.tone != before.tone:
            self.set_classes(status.tone)
        if status.busy_since != before.busy_since:
            self.auto_refresh = None if status.busy_since is None else _FRAME_SECONDS
        if status != before:
            self.refresh()

    def render(self) -> Content:
        headline = self.status.headline
        if self.status.busy_since is not None:
            waited = time.monotonic() - self.status.busy_since
            spinner = _SPINNER[int(waited / _FRAME_SECONDS) % len(_SPINNER)]
            headline = f"{spinner} {headline}" + (f" {waited:.0f} s" if waited >= 2 else "")
        return Content.assemble((headline, "bold"), "  ", (self.status.detail, "$text-muted"))
