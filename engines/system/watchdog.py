"""Kills our child processes if we die without doing so, even by `kill -9`.

This runs as a script of its own. It reads `+pid` and `-pid` lines, and at the end of its input
kills every process group that is still listed.
"""

import contextlib
import os
import signal
import subprocess
import sys


def kill_group(pid: int) -> None:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            # Windows has no signal for a group. This ends the process and all that it started.
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
        else:
            os.killpg(pid, signal.SIGKILL)


def main() -> None:
    watched: set[int] = set()
    for line in sys.stdin:
        (watched.add if line.startswith("+") else watched.discard)(int(line[1:]))
    for pid in watched:
        kill_group(pid)


if __name__ == "__main__":
    main()
