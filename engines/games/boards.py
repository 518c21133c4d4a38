"""Reads a board that is set up: rows of `X`, `O` and `.` from the top."""

import re

from engines.errors import GameOptionError, quote
from engines.games.position import Cells, Position, Side

FORCED = "*"
"""In a board's text, this marks an empty cell of the region that must be played in."""


def board_rows(board: str) -> list[str]:
    """Split a start board, whose rows are separated by slashes or line ends."""
    rows = ("".join(row.split()) for row in re.split(r"[/\r\n]", board.upper()))
    return [row for row in rows if row]


def read_cells(empty: Position, board: str) -> Cells:
    rows = board_rows(board)
    if len(rows) != empty.size or any(len(row) != empty.size for row in rows):
        raise GameOptionError(
            f"the board needs {empty.size} rows of {empty.size} cells, separated by slashes"
        )
    sides = {empty.symbol(side): side for side in (*Side, None)}
    try:
        return tuple(sides[symbol] for symbol in "".join(rows))
    except KeyError as error:
        raise GameOptionError(
            f"the board holds {quote(error.args[0])}: write X, O, or . for an empty cell"
        ) from None


def turn_by_counts(empty: Position, cells: Cells) -> Side:
    counts = [cells.count(side) for side in Side]
    if (lead := counts[0] - counts[1]) not in (0, 1):
        first, second = empty.marks
        raise GameOptionError(
            f"impossible board: {first} has {counts[0]} and {second} has {counts[1]}, "
            f"but {first} moves first and turns alternate; say whose turn it is to allow that"
        )
    return Side(lead)
