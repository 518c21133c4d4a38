"""Runs a command, and tells its failure in one line."""

import sys

from engines import BotFaultError, InputError
from engines.errors import printable
from engines.system.files import describe
from tui.terminal import signals

_BAD_INPUT = 2


def run(arguments: list[str]) -> int:
    """Return the exit status."""
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        return signals.exit_status()
    except InputError as error:
        return _fail(str(error), _BAD_INPUT)
    except BotFaultError as fault:
        return _fail(f"the bot {fault}", 1, fault.details)
    except OSError as error:
        return _fail(describe(error), 1)


def _run(arguments: list[str]) -> int:
    """With no arguments there is nothing to parse, and the app opens sooner without the parser."""
    if arguments:
        from tui.cli.commands import run

        return run(arguments)
    from tui.launch import open_app

    open_app(None, ascii_only=False)
    return 0


def _fail(cause: str, status: int, details: str = "") -> int:
    if signals.received:
        # A child that the same Ctrl-C ended is no failure.
        return signals.exit_status()
    print(f"inarow: {printable(cause)}", *filter(None, [details]), sep="\n", file=sys.stderr)
    return status
