"""The `inarow` command's entry points. They import little until Ctrl-C has been taken care of."""

import gc
import sys
import time

STARTED = time.perf_counter() - 0.05
"""This is when the process started, allowing for Python's own start."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn


def main(arguments: list[str] | None = None) -> "NoReturn":
    """With `arguments`, it runs inside its caller's program, and leaves the signals to that."""
    if arguments is None:
        _start(sys.argv[1:])
    from tui.cli.failures import run

    sys.exit(run(arguments))


def pbrain() -> "NoReturn":
    """Gomocup managers only run programs whose names start with `pbrain-`."""
    _start(["engine", *sys.argv[1:]])


def _start(arguments: list[str]) -> "NoReturn":
    try:
        from tui.terminal import signals

        signals.listen()
    except KeyboardInterrupt:
        sys.exit(130)
    from tui.terminal.encoding import carry_any_text

    carry_any_text()
    # At the default of 700, reading a large tree spends a quarter of its time collecting nothing.
    gc.set_threshold(10_000)
    main(arguments)
