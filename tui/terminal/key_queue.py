"""Deals keys to the app one at a time.

Textual routes every key of a burst before it has acted on the first, so keys typed ahead of a slow
link would go to a widget or a screen that is about to lose the focus.
"""

import asyncio
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App

_PASSES = 2
"""One pass lets a key bubble up to its binding, and one is for the messages that it causes."""
_PATIENCE_SECONDS = 0.25
"""A widget that is being removed never answers."""


class KeyQueue:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._waiting: list[events.Key] = []
        self._dealer: asyncio.Task[None] | None = None
        self._dealt: events.Key | None = None

    @property
    def is_idle(self) -> bool:
        return self._dealer is None or self._dealer.done()

    def holds_back(self, key: events.Key) -> bool:
        """Return whether the app should ignore this key for now. It will then be posted again."""
        if key.is_forwarded or key is self._dealt:
            return False
        if not self.is_idle:
            self._waiting.append(key)
            return True
        self._dealer = asyncio.create_task(self._deal())
        return False

    async def _deal(self) -> None:
        await self._settle()
        while self._waiting:
            self._dealt = self._waiting.pop(0)
            self._app.post_message(self._dealt)
            await self._settle()

    async def _settle(self) -> None:
        await self._drain(self._app)
        for _ in range(_PASSES):
            if self._app.screen_stack:
                for node in (self._app.focused or self._app.screen).ancestors_with_self:
                    await self._drain(node)

    @staticmethod
    async def _drain(node: Any) -> None:
        drained = asyncio.Event()
        if node.call_later(drained.set):
            with suppress(TimeoutError):
                await asyncio.wait_for(drained.wait(), _PATIENCE_SECONDS)
