"""Rows as CSV that a spreadsheet can open without running anything."""

import csv
import io
import re
from collections.abc import Iterable

from engines.errors import printable


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(_harmless, cells))
    return line.getvalue()


def _harmless(cell: object) -> object:
    """Text that starts like a formula gets an apostrophe. A number stays one, even if negative."""
    if isinstance(cell, float):
        return round(cell, 6)
    if not isinstance(cell, str):
        return cell
    # Some spreadsheets split at a semicolon, where another cell would then begin.
    return re.sub(r"(^|;)(?=\s*[=+\-@])", r"\1'", printable(cell))
