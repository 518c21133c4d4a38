"""The rules of tic-tac-toe."""

import re
from dataclasses import dataclass

from engines.errors import IllegalMoveError
from engines.games.lines import LinePosition
from engines.games.notation import Move
from engines.games.position import Side

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
"""This is the eight lines of a 3x3 board, as cells in reading order."""

_CELL_NUMBER = re.compile(r"[1-9]")
_ROW_AND_COLUMN = re.compile(r"([0-9])[\s,]+([0-9])")


@dataclass(frozen=True, repr=False)
class TicTacToe(LinePosition):
    game = "tictactoe"
    winning_reason = "three in a row"

    def parse(self, text: str) -> Move:
        """Also read a cell number, 1 to 9, and a zero-based `row col`, both from the top left."""
        text = text.strip()
        if _CELL_NUMBER.fullmatch(text):
            return Move.from_cell(int(text) - 1, 3)
        if found := _ROW_AND_COLUMN.fullmatch(text):
            row, column = int(found[1]), int(found[2])
            if row > 2 or column > 2:
                raise IllegalMoveError(f"{row} {column} is off the board: count from 0 to 2")
            return Move(column, 2 - row)
        return super().parse(text)

    def _is_winning_length(self, length: int, side: Side) -> bool:
        return length == 3
