"""Reads a manager's lines on a thread, so that a search hears of a stop or of the end."""

import queue
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, TextIO

from engines.errors import InputError

LONGEST_LINE = 100_000
_MOST_LINES_WAITING = 2000
_POLL_SECONDS = 0.05
_WAITING_SECONDS = 0.05
"""A line that is read this soon after we begin to listen was already waiting."""


class EndlessInputError(InputError):
    """The input has gone past a limit, and nothing after it can be understood."""


class Line(NamedTuple):
    text: str
    sent: float
    """This is the time by `perf_counter`, as near as can be told."""
    stop: threading.Event
    """Set by a stop that follows this line, however closely."""


class Inbox:
    def __init__(self, stream: TextIO, started: float | None = None) -> None:
        """`started` is when the process began, since a line may have been waiting from then on."""
        self._lines: queue.Queue[Line | None] = queue.Queue(_MOST_LINES_WAITING)
        self._ahead: list[Line | None] = []
        self._is_overlong = False
        self.ended_at: float | None = None
        """It says when END was read."""
        threading.Thread(target=self._listen, args=(stream, started), daemon=True).start()

    def __iter__(self) -> Iterator[Line]:
        return self

    def __next__(self) -> Line:
        if (line := self.peek()) is None:
            raise StopIteration
        self._ahead.pop()
        return line

    def peek(self) -> Line | None:
        """Wait for the next line, and leave it there. Return None at the end of the input."""
        while not self._ahead:
            with suppress(queue.Empty):
                self._ahead.append(self._lines.get(timeout=_POLL_SECONDS))
        if self._ahead[0] is None and self._is_overlong:
            raise EndlessInputError(f"a line of the input has over {LONGEST_LINE:,} characters")
        return self._ahead[0]

    def _listen(self, stream: TextIO, started: float | None) -> None:
        began, stop = time.perf_counter(), threading.Event()
        while line := stream.readline(LONGEST_LINE + 1):
            if len(line.rstrip("\n")) > LONGEST_LINE:
                self._is_overlong = True
                break
            text, sent = " ".join(line.lstrip("\ufeff").split()), time.perf_counter()
            if text.upper() == "END":
                self.ended_at = sent
                break
            if text.upper() in ("YXSTOP", "STOP"):
                stop.set()
                stop = threading.Event()
            elif text:
                if started is not None and sent - began < _WAITING_SECONDS:
                    sent = started
                self._lines.put(Line(text, sent, stop))
        self._lines.put(None)
