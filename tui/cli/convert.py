"""`inarow convert`."""

import io
import sys
from typing import Annotated

import typer

from engines.records.formats import WRITERS, write_game
from engines.records.formats.reading import Assumptions
from tui.cli import options, records


def convert(
    file: records.File,
    to: Annotated[str, typer.Option(help=f"One of {', '.join(WRITERS)}.")] = "json",
    number: records.Number = None,
    game: records.Game = None,
    size: options.Size = None,
    rule: options.Rule = None,
) -> None:
    """Print a game file in another format."""
    text = write_game(records.load(file, Assumptions(game, size, rule), number), to)
    # SGF declares itself UTF-8, whatever the terminal's locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(text)
