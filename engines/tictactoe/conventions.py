"""How other programs write down a game of tic-tac-toe."""

from engines.games import Move, Position
from engines.records.formats.notations import numbers_in, row_column
from engines.records.formats.reading import Conventions


def _cell_numbers(text: str, start: Position) -> list[Move]:
    return [Move.from_cell(number - 1, 3) for number in numbers_in(text, 1, 9)]


def _fits_the_board(moves: list[Move]) -> bool:
    return all(max(move) < 3 for move in moves)


CONVENTIONS = Conventions(
    notations={"cells": _cell_numbers, "row-column": row_column}, may_be_this_game=_fits_the_board
)
