"""`inarow convert`."""

import io
import sys
from typing import Annotated

from engines.records.formats import WRITERS, write_game
from tui.cli import options, records


def convert(
    source: records.GameFile,
    to: Annotated[str, options.option("--to", "FORMAT", f"One of {', '.join(WRITERS)}.")] = "json",
) -> None:
    """Print a game file in another format."""
    text = write_game(source.load(), to)
    # SGF declares itself UTF-8, whatever the terminal's locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(text)
