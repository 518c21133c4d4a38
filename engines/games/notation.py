"""Moves and their text: a column letter and a row number, with `a1` at the bottom left."""

import re
from collections.abc import Iterable
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from engines.errors import MalformedMoveError, quote

_MOVE = re.compile(r"([a-z])\s*([0-9]{1,4})")
_LIST_ITEM = re.compile(r"[a-z][0-9]+|pass|[^\s,]+")


class Move(NamedTuple):
    """A cell, counted from zero at the bottom left. `str(move)` is its notation."""

    column: int
    row: int

    def __str__(self) -> str:
        return "pass" if self == PASS else f"{column_letter(self.column)}{self.row + 1}"

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def shifted(self, right: int, up: int) -> "Move":
        return Move(self.column + right, self.row + up)

    def cell(self, size: int) -> int:
        """Return the move's place in reading order, from the top left of a board of this size."""
        return (size - 1 - self.row) * size + self.column

    def symmetries(self, size: int) -> list["Move"]:
        """Return the same move on each board of `Position.symmetries()`."""
        if self == PASS:
            return [PASS] * 8
        turns = [self]
        for _ in range(3):
            turns.append(Move(turns[-1].row, size - 1 - turns[-1].column))
        return [*turns, *(Move(size - 1 - column, row) for column, row in turns)]

    @classmethod
    def from_cell(cls, cell: int, size: int) -> "Move":
        return cls(cell % size, size - 1 - cell // size)


PASS = Move(-1, -1)
"""This is the move that places nothing, where a rule allows one."""


def images(move: Move, size: int) -> list[Move]:
    """Return the move under each of the eight ways to turn and mirror a board."""
    middle = size // 2
    right, up = move.column - middle, move.row - middle
    return [
        Move(middle + x * x_sign, middle + y * y_sign)
        for (x, y), x_sign, y_sign in product(((right, up), (up, right)), (1, -1), (1, -1))
    ]


def column_letter(column: int) -> str:
    return ascii_lowercase[column] if 0 <= column < len(ascii_lowercase) else "?"


def parse_move(text: str) -> Move:
    if text.strip().lower() == "pass":
        return PASS
    found = _MOVE.fullmatch(text.strip().lower())
    if found is None:
        raise MalformedMoveError(
            f"{quote(text.strip())} is not a move: write a column letter and a row number, like b2"
        )
    return Move(ascii_lowercase.index(found[1]), int(found[2]) - 1)


def parse_moves(text: str) -> list[Move]:
    """Read moves separated by spaces, commas, line ends or nothing, as in `h8i9j10`."""
    if not isinstance(text, str):
        raise MalformedMoveError(f"a list of moves is text, like 'b2 a1', not {quote(text)}")
    return [parse_move(item) for item in _LIST_ITEM.findall(text.lower())]


def format_moves(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
