"""Ctrl-C and SIGTERM end a command promptly and quietly, whatever it is doing.

Python runs its handlers only between bytecodes of the main thread, and an exception raised there
can be swallowed by an import or by a compiler's callback. So a thread of our own hears the signal.
"""

import atexit
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

_GRACE_SECONDS = 3.0

_wind_up: Callable[[], object] | None = None
received: int | None = None
is_listening = False
"""It says whether the process is ours, rather than that of a program that calls us."""


def listen() -> None:
    global is_listening
    is_listening = True
    ours, pythons = socket.socketpair()
    pythons.setblocking(False)
    signal.set_wakeup_fd(pythons.fileno())
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number is not None and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _handle)
    threading.Thread(target=_watch, args=(ours, pythons), name="signals", daemon=True).start()


@contextmanager
def winding_up(action: Callable[[], object]) -> Iterator[None]:
    """Within it, a signal runs this on the main thread, and leaves a little time to finish."""
    global _wind_up
    _wind_up = action
    try:
        yield
    finally:
        _wind_up = None


def interrupt() -> NoReturn:
    raise KeyboardInterrupt


def exit_status() -> int:
    return 128 + (received or signal.SIGINT)


def exit_now(status: int) -> NoReturn:
    """Exit without waiting for threads: one that is loading machine code cannot be interrupted."""
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            stream.flush()
    os._exit(status)


_handled = threading.Event()


def _handle(number: int, frame: object) -> None:
    global received
    if received is None:
        received = number
        if _wind_up is not None:
            _handled.set()
            _wind_up()


def _watch(ours: socket.socket, pythons: socket.socket) -> None:
    # Other signals that have a handler, such as a resize, come this way too.
    while signal.getsignal(number := ours.recv(1)[0]) is not _handle:
        pass
    if _wind_up is not None or _handled.is_set():
        time.sleep(_GRACE_SECONDS)
    exit_now(128 + number)
