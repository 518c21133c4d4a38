"""`inarow convert`."""

import io
import sys
from typing import Annotated

from engines.records.formats import remark_on_losses, write_game
from tui.cli import options, records
from tui.cli.notes import note


def convert(
    source: records.GameFile,
    to: Annotated[
        str, options.option("--to", "FORMAT", "json, text, or one of the game's own, such as sgf.")
    ] = "json",
) -> None:
    """Print a game file in another format."""
    record = source.load()
    text = write_game(record, to)
    if remark := remark_on_losses(record, to):
        note(remark)
    # SGF declares itself UTF-8, whatever the terminal's locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(text)
