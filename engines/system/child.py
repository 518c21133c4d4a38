"""A child process that we talk to in lines. No call blocks for longer than it is told to."""

import atexit
import contextlib
import functools
import io
import os
import queue
import re
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from engines.system import watchdog
from engines.system.log import Log

_LONGEST_LINE = 1 << 20
_MOST_LINES_WAITING = 100
_LINE_END = re.compile(rb"[\r\n]")
_APART: dict[str, Any]
"""It gives a child a process group of its own, which Ctrl-C at the terminal does not reach."""
if sys.platform == "win32":
    _APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _APART = {"start_new_session": True}


class ChildEndedError(Exception):
    """The child has closed its output."""


class Child:
    """The child gets a process group of its own, which is killed with it."""

    def __init__(
        self,
        command: Sequence[str],
        *,
        log: Log | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        """Its standard error goes to `log`, or else to ours."""
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if log else None,
            env=environment,
            bufsize=0,
            **_APART,
        )
        _tell_watchdog(f"+{self._process.pid}")
        self._is_closed = False
        self._lines: queue.Queue[str | None] = queue.Queue(_MOST_LINES_WAITING)
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        _in_thread(self._read)
        _in_thread(self._write)
        self._logger = _in_thread(lambda: self._copy_to_log(log)) if log else None

    def send(self, *lines: str, end: str = "\n") -> None:
        self._outbox.put("".join(line + end for line in lines).encode())

    def receive(self, timeout: float) -> str | None:
        """Return the next line that is not blank, or None if there is none in time."""
        try:
            line = self._lines.get(timeout=max(0.0, timeout))
        except queue.Empty:
            return None
        if line is None:
            self._lines.put(None)
            raise ChildEndedError(self._describe_end())
        return line

    def close(self, grace: float = 0.0) -> None:
        """End its input, give it this long to exit, and then kill it."""
        if self._is_closed:
            return
        self._is_closed = True
        self._outbox.put(None)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(grace)
        watchdog.kill_group(self._process.pid)
        self._process.kill()
        self._process.wait()
        _tell_watchdog(f"-{self._process.pid}")
        if self._logger is not None:
            self._logger.join(0.2)

    def _describe_end(self) -> str:
        try:
            status = self._process.wait(0.5)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"

    def _read(self) -> None:
        assert self._process.stdout is not None
        partial = b""
        with self._process.stdout as pipe:
            while not self._is_closed and (chunk := pipe.read(1 << 16)):
                *lines, partial = _LINE_END.split(partial + chunk)
                if len(partial) > _LONGEST_LINE:
                    lines, partial = [*lines, partial], b""
                for line in filter(None, map(bytes.strip, lines)):
                    self._deliver(line.decode(errors="replace"))
        self._deliver(None)

    def _deliver(self, line: str | None) -> None:
        """A child that floods us is held up, rather than allowed to fill our memory."""
        while not self._is_closed:
            with contextlib.suppress(queue.Full):
                return self._lines.put(line, timeout=0.1)
        return None

    def _write(self) -> None:
        assert isinstance(self._process.stdin, io.RawIOBase)
        with contextlib.suppress(OSError), io.BufferedWriter(self._process.stdin) as pipe:
            while (message := self._outbox.get()) is not None:
                pipe.write(message)
                pipe.flush()

    def _copy_to_log(self, log: Log) -> None:
        assert self._process.stderr is not None
        with self._process.stderr as pipe:
            while chunk := pipe.read(1 << 16):
                log.write(chunk)
        log.write(b"", is_last=True)


def _in_thread(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, name="child-pipe", daemon=True)
    thread.start()
    return thread


_watchdog_lock = threading.Lock()


def _tell_watchdog(line: str) -> None:
    with _watchdog_lock, contextlib.suppress(OSError, ValueError):
        pipe = _start_watchdog().stdin
        assert pipe is not None
        os.write(pipe.fileno(), f"{line}\n".encode())


@functools.cache
def _start_watchdog() -> "subprocess.Popen[bytes]":
    process = subprocess.Popen(
        [sys.executable, "-I", "-S", watchdog.__file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **_APART,
    )
    atexit.register(process.communicate)
    return process
