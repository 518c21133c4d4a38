"""Runs the app as the process's last act."""

import asyncio
import atexit
import os
import sys

from tui.app import InarowApp

_SWITCH_INTERVAL = 0.001
"""How long a worker may keep the interface waiting for the GIL; Python's default is 5 ms."""


def launch(app: InarowApp) -> None:
    sys.setswitchinterval(_SWITCH_INTERVAL)
    # With a loop of its own making, asyncio would wait for every worker thread.
    app.run(loop=asyncio.new_event_loop())
    if app.return_code is not None:
        # A thread that is loading machine code cannot be interrupted, and everything is saved.
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(app.return_code)
