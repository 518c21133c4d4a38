"""Reads a manager's lines on a thread, so that a search hears of a stop or of the end."""

import queue
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

_POLL_SECONDS = 0.05
_WAITING_SECONDS = 0.05
"""A line that is read this soon after we begin to listen was already waiting."""
_END_GRACE_SECONDS = 0.25
"""END cuts a search short, but not at once: a script may send it right behind its question."""


class Line(NamedTuple):
    text: str
    sent: float
    """By `perf_counter`, as near as can be told."""
    stop: threading.Event
    """Set by a stop that follows this line, however closely."""


class Inbox:
    def __init__(self, lines: Iterable[str], started: float | None = None) -> None:
        """`started` is when the process did: a line may have been waiting ever since."""
        self._lines: queue.SimpleQueue[Line | None] = queue.SimpleQueue()
        self._ahead: list[Line | None] = []
        self._stop = threading.Event()
        self.has_ended = threading.Event()
        threading.Thread(target=self._listen, args=(lines, started), daemon=True).start()

    def __iter__(self) -> Iterator[Line]:
        return self

    def __next__(self) -> Line:
        if (line := self.peek()) is None:
            raise StopIteration
        self._ahead.pop()
        return line

    def peek(self) -> Line | None:
        """Waits for the next line, and leaves it there. None at the end."""
        while not self._ahead:
            with suppress(queue.Empty):
                self._ahead.append(self._lines.get(timeout=_POLL_SECONDS))
        return self._ahead[0]

    @property
    def is_empty(self) -> bool:
        return not self._ahead and self._lines.empty()

    def _listen(self, lines: Iterable[str], started: float | None) -> None:
        began = time.perf_counter()
        for text in filter(None, (" ".join(line.lstrip("\ufeff").split()) for line in lines)):
            if text.upper() == "END":
                self.has_ended.set()
                timer = threading.Timer(_END_GRACE_SECONDS, self._stop.set)
                timer.daemon = True
                timer.start()
                break
            if text.upper() in ("YXSTOP", "STOP"):
                self._stop.set()
                self._stop = threading.Event()
            else:
                now = time.perf_counter()
                was_waiting = started is not None and now - began < _WAITING_SECONDS
                self._lines.put(Line(text, started or now if was_waiting else now, self._stop))
        self._lines.put(None)
