"""The `inarow` command: its entry points, and how failures are told."""

import sys
from typing import NoReturn

from engines import BotFaultError, InputError
from engines.errors import printable
from engines.system.files import describe

_BAD_INPUT = 2


def main(arguments: list[str] | None = None) -> NoReturn:
    try:
        status = _run(sys.argv[1:] if arguments is None else arguments)
    except InputError as error:
        status = _fail(str(error), _BAD_INPUT)
    except BotFaultError as fault:
        status = _fail(f"the bot {fault}", 1)
        if fault.details:
            print(fault.details, file=sys.stderr)
    except OSError as error:
        status = _fail(describe(error), 1)
    sys.exit(status)


def pbrain() -> NoReturn:
    """Gomocup managers only run programs whose names start with `pbrain-`."""
    main(["engine", *sys.argv[1:]])


def _run(arguments: list[str]) -> int:
    """With no arguments there is nothing to parse, and the app opens sooner without the parser."""
    if arguments:
        from tui.cli.commands import run

        return run(arguments)
    from tui.launch import open_app

    open_app(None, ascii_only=False)
    return 0


def _fail(cause: str, status: int) -> int:
    print(f"inarow: {printable(cause)}", file=sys.stderr)
    return status
