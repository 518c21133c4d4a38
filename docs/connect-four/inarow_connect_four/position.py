"""The rules. The board is the lower six rows of a 7x7 square."""

from dataclasses import dataclass
from typing import Self

from engines import GameOptionError, IllegalMoveError, Move, Outcome, Side
from engines.games.grid import cell_numbers
from engines.games.lines import LinePosition

COLUMNS, ROWS = 7, 6


@dataclass(frozen=True, repr=False)
class ConnectFour(LinePosition):
    game = "connect4"
    winning_reason = "four in a row"

    @property
    def height(self) -> int:
        return ROWS

    def parse(self, text: str) -> Move:
        """Also read a column's number, which means its lowest empty cell."""
        if text.strip() not in map(str, range(1, COLUMNS + 1)):
            return super().parse(text)
        for move in self.legal_moves():
            if move.column == int(text) - 1:
                return move
        raise IllegalMoveError(f"no piece fits into column {text.strip()}")

    def with_board(self, board: str, turn: Side | None = None) -> Self:
        position = super().with_board(board, turn)
        for move in cell_numbers(COLUMNS):
            if position[move] is not None and (objection := position._objection(move)):
                raise GameOptionError(f"impossible board: {move} {objection}")
        return position

    def symmetries(self) -> list[Self]:
        """Gravity leaves only the position itself and its mirror image."""
        return super().symmetries()[::4]

    def _objection(self, move: Move) -> str | None:
        if move.row >= ROWS:
            return "is above the board"
        if move.row > 0 and self[move.shifted(0, -1)] is None:
            return "has an empty cell below it"
        return None

    def _is_winning_length(self, length: int, side: Side) -> bool:
        return length >= 4

    def _judge_without_line(self) -> Self:
        return self if self.legal_moves() else self._ended(Outcome(None, "full board"))
