"""`inarow import`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from engines import InputError
from engines.records.library import Library
from engines.records.library.importing import import_games
from tui.cli import options, records
from tui.cli.notes import note
from tui.cli.output import print_json, progress_bar
from tui.text import importing


def add_to_library(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files and folders.")],
    reading: records.Reading,
    as_json: options.AsJson = False,
) -> None:
    """Add every game of some files or folders to the library."""
    with progress_bar() as bar, closing(Library()) as library:
        task = bar.add_task("Importing", total=100)
        for report in import_games(library, paths, reading.assumptions):
            bar.update(task, completed=int(100 * report.share_done))
    for problem in library.problems:
        note(problem)
    if report.unread and not (report.added or report.known):
        others = f" ({len(report.unread) - 1:,} more could not be read)"
        raise InputError(report.unread[0] + (others if len(report.unread) > 1 else ""))
    if as_json:
        keys = ("added", "known", "unread", "cut_short", "assumed", "passed_over")
        print_json({key: getattr(report, key) for key in keys})
        return
    print(importing.summary(report))
    for title, lines in importing.sections(report).items():
        print(f"\n{title}:", *lines, sep="\n  ")
