"""Keeps the second click of a double-click from landing on the screen that the first one opened."""

from typing import Any

from textual import events
from textual.app import App
from textual.screen import Screen


class ClickGuard:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._last: tuple[events.MouseDown, Screen[Any]] | None = None
        self._is_dropping = False

    def drops(self, event: events.Event) -> bool:
        if not isinstance(event, events.MouseDown | events.MouseUp) or event.is_forwarded:
            return False
        if isinstance(event, events.MouseDown):
            self._is_dropping = self._is_stray(event)
            if not self._is_dropping:
                self._last = event, self._app.screen
        return self._is_dropping

    def _is_stray(self, press: events.MouseDown) -> bool:
        if self._last is None:
            return False
        earlier, screen = self._last
        return (
            screen is not self._app.screen
            and press.screen_offset == earlier.screen_offset
            and press.time - earlier.time <= self._app.CLICK_CHAIN_TIME_THRESHOLD
        )
