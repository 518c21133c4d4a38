"""The `inarow` command. Each command imports the heavy code that it needs only when it runs."""

import sys
from typing import Annotated, NoReturn

import typer

from engines import BotFaultError, InputError
from engines.errors import printable
from engines.files import describe
from tui.cli import (
    bench,
    bots,
    compare,
    convert,
    engine,
    match,
    move,
    play,
    review,
    tournament,
    train,
    warmup,
)
from tui.cli.options import Ascii
from tui.cli.output import INTERRUPTED

_BAD_INPUT = 2

cli = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    play.play,
    bots.bots,
    move.move,
    compare.compare,
    match.match,
    tournament.tournament,
    convert.convert,
    review.review,
    engine.engine,
    warmup.warmup,
    bench.bench,
):
    cli.command()(command)
cli.add_typer(train.train, name="train")


@cli.callback(invoke_without_command=True)
def inarow(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    ascii_only: Ascii = False,
) -> None:
    """Tic-tac-toe, Gomoku and Ultimate tic-tac-toe. Without a command, the app opens."""
    context.obj = ascii_only
    if version:
        from importlib import metadata

        print(f"inarow {metadata.version('inarow')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.open_app(None, ascii_only)


def main(arguments: list[str] | None = None) -> NoReturn:
    try:
        status = cli(arguments, prog_name="inarow", standalone_mode=False)
    except typer.Abort:
        status = INTERRUPTED
    except typer.TyperException as error:
        status = _fail(error.format_message(), _BAD_INPUT)
    except InputError as error:
        status = _fail(str(error), _BAD_INPUT)
    except BotFaultError as fault:
        status = _fail(f"the bot {fault}", 1)
        if fault.details:
            print(fault.details, file=sys.stderr)
    except OSError as error:
        status = _fail(describe(error), 1)
    sys.exit(status or 0)


def pbrain() -> NoReturn:
    """Gomocup managers only run programs whose names start with `pbrain-`."""
    main(["engine", *sys.argv[1:]])


def _fail(cause: str, status: int) -> int:
    print(f"inarow: {printable(cause)}", file=sys.stderr)
    return status
