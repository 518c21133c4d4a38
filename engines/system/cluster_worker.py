"""What runs on a cluster's worker. A run's files and bots are kept there from task to task."""

import functools
import hashlib
import pickle
import sys
import tempfile
import threading
import time
from importlib.metadata import version
from pathlib import Path, PureWindowsPath
from typing import Any

from engines.errors import InputError

_IDLE_SECONDS = 10.0
"""A run says no goodbye if it is killed, so one that is idle for this long is cleared away."""

_lock = threading.Lock()
_runs: dict[str, "_Run"] = {}


@functools.cache
def stamp() -> str:
    """Return a stamp that is equal wherever a game would go the same, even between releases."""
    root, digest = Path(__file__).parents[1], hashlib.sha256()
    for file in sorted(root.rglob("*"), key=Path.as_posix):
        if file.suffix in (".py", ".npz"):
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    python = ".".join(map(str, sys.version_info[:2]))
    ours = f"inarow {version('inarow')} ({digest.hexdigest()[:8]})"
    return f"{ours}, Python {python}, Dask {version('distributed')}"


def check_stamp(who: str, theirs: str, ours: str) -> None:
    if theirs != ours:
        raise InputError(f"{who} runs another version: {theirs}; this is {ours}")


def perform(name: str, senders_stamp: str, parcel: bytes, task: bytes) -> bytes:
    """Take bytes and return bytes, so that Dask looks into nothing."""
    check_stamp("a worker that has just joined", stamp(), senders_stamp)
    with _lock:
        run = _runs.get(name) or _runs.setdefault(name, _Run(name, parcel))
        work = run.idle.pop() if run.idle else run.work.unpacked(run.places, run.stop)
        run.busy += 1
    try:
        return pickle.dumps(work(pickle.loads(task)))
    finally:
        with _lock:
            run.idle.append(work)
            run.busy, run.last_used = run.busy - 1, time.monotonic()


def abandon(name: str) -> None:
    """Dask cannot interrupt a task that has begun."""
    if run := _runs.get(name):
        run.stop.set()


class _Run:
    def __init__(self, name: str, parcel: bytes) -> None:
        self.work, contents = pickle.loads(parcel)
        self._folder = tempfile.TemporaryDirectory(prefix="inarow-", ignore_cleanup_errors=True)
        self.places: dict[str, Path] = {}
        for origin, content in contents.items():
            # Files keep their places among each other. This reads either kind of slash.
            self.places[origin] = place = Path(
                self._folder.name, *PureWindowsPath(origin).parts[1:]
            )
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_bytes(content)
        self.stop = threading.Event()
        self.idle: list[Any] = []
        self.busy, self.last_used = 0, time.monotonic()
        threading.Thread(target=self._clear_away, args=(name,), daemon=True).start()

    def _clear_away(self, name: str) -> None:
        while True:
            time.sleep(_IDLE_SECONDS / 2)
            with _lock:
                if not self.busy and time.monotonic() - self.last_used > _IDLE_SECONDS:
                    del _runs[name]
                    break
        for work in self.idle:
            if hasattr(work, "close"):
                work.close()
        self._folder.cleanup()
