"""How commands print: results on standard output, progress on standard error."""

import atexit
import json
import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from engines.bots.compiling import job_for
from tui.text.tables import is_text_column

if TYPE_CHECKING:
    from rich.progress import Progress


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1
) -> None:
    """The first columns hold text and the rest figures. No cell is read as markup."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(
            Text(heading),
            justify="left" if is_text_column(headings, index, text_columns) else "right",
            overflow="fold",
        )
    for row in rows:
        table.add_row(*map(Text, row))
    console = Console()
    if not console.is_terminal:
        console.width = 200
    console.print(table)


def progress_bar() -> "Progress":
    """Return a progress bar that is shown on a terminal only."""
    from rich import progress

    console = Console(stderr=True)
    if console.is_terminal:
        # A signal ends the process where it stands, with the cursor hidden.
        atexit.register(os.write, 2, b"\x1b[?25h")
    return progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        console=console,
        transient=True,
        # Results go where standard output leads, even while the bar shows.
        redirect_stdout=Console().is_terminal,
        disable=not console.is_terminal,
        refresh_per_second=4,
    )


def compile_bots(specs: Iterable[str], game: str, progress: "Progress") -> None:
    """Compile in a child process, which reports progress and leaves the code for later runs."""
    task = progress.add_task("Compiling, the first time only", total=100)
    for job in filter(None, (job_for(spec, game) for spec in specs)):
        job.run(lambda share: progress.update(task, completed=round(100 * share)))
    progress.remove_task(task)
