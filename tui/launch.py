"""Runs the app as the process's last act."""

import atexit
import gc
import os
import sys

from engines import InputError
from engines.records import GameRecord
from engines.records.formats.reading import FoundGame

_SWITCH_INTERVAL = 0.001
"""How long a worker may keep the interface waiting for the GIL; Python's default is 5 ms."""


def open_app(
    opening: GameRecord | list[FoundGame] | None, ascii_only: bool, seed: int | None = None
) -> None:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise InputError("the app needs a terminal; see inarow --help for the other commands")
    # Imports make many objects and no garbage, so the collector need never look at them.
    gc.disable()
    import asyncio

    from tui.app import InarowApp

    gc.freeze()
    gc.enable()
    app = InarowApp(opening, ascii_only=ascii_only, seed=seed)
    sys.setswitchinterval(_SWITCH_INTERVAL)
    # With a loop of its own making, asyncio would wait for every worker thread.
    app.run(loop=asyncio.new_event_loop())
    if app.return_code is not None:
        # A thread that is loading machine code cannot be interrupted, and everything is saved.
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(app.return_code)
