"""The commands. Each imports the heavy code that it needs only when it runs."""

from typing import Annotated

import typer

from engines import InputError
from tui.cli import (
    bench,
    bots,
    check,
    compare,
    convert,
    engine,
    explore,
    friends,
    importing,
    lessons,
    library,
    match,
    move,
    notes,
    play,
    proof,
    puzzles,
    replay,
    review,
    standings,
    tournament,
    trace,
    train,
    warmup,
)
from tui.cli.help import Command, Group
from tui.cli.options import Ascii, with_groups
from tui.launch import open_app
from tui.terminal import signals

cli = typer.Typer(
    cls=Group,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    play.play,
    friends.join,
    friends.serve,
    bots.bots,
    move.move,
    compare.compare,
    trace.trace,
    match.match,
    tournament.tournament,
    standings.standings,
    check.check,
    replay.replay,
    convert.convert,
    review.review,
    library.library,
    library.collections,
    explore.explore,
    lessons.lessons,
    puzzles.puzzles,
    engine.engine,
    warmup.warmup,
    bench.bench,
):
    cli.command(cls=Command)(with_groups(command))
cli.command("import", cls=Command)(with_groups(importing.add_to_library))
cli.add_typer(proof.proof, name="proof")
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
        open_app(None, ascii_only)


def run(arguments: list[str]) -> int:
    """Return the exit status."""
    try:
        status: int = cli(arguments, prog_name="inarow", standalone_mode=False) or 0
        notes.print_notes()
        return status
    except typer.Abort:
        return signals.exit_status()
    except typer.TyperException as error:
        raise InputError(error.format_message()) from None
    finally:
        notes.drop_notes()
