"""Helpers for tests that start processes."""

import textwrap
import time

import psutil


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def write_bot(path, body, head=""):
    """A user's bot whose `choose` has this body."""
    path.parent.mkdir(parents=True, exist_ok=True)
    choose = textwrap.indent(body, " " * 8)
    path.write_text(f"{head}\nclass Mine:\n    def choose(self, position, limit):\n{choose}\n")
    return path
