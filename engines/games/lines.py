"""Games won by an unbroken line on one flat board: tic-tac-toe and Gomoku."""

import functools
import re
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from engines.errors import GameOptionError, quote
from engines.games.grid import DIRECTIONS, cell_numbers, rays
from engines.games.notation import Move
from engines.games.position import Cells, Outcome, Position, Side

_FULL_BOARD = Outcome(None, "full board")


def board_rows(board: str) -> list[str]:
    """Split a start board, whose rows are separated by slashes or line ends."""
    rows = ("".join(row.split()) for row in re.split(r"[/\r\n]", board.upper()))
    return [row for row in rows if row]


@functools.lru_cache(maxsize=1 << 12)
def _victory(side: Side, reason: str, line: tuple[int, ...], size: int) -> Outcome:
    return Outcome(side, reason, tuple(Move.from_cell(cell, size) for cell in line))


@dataclass(frozen=True, repr=False)
class LinePosition(Position):
    winning_reason: ClassVar[str]

    @abstractmethod
    def _is_winning_length(self, length: int, side: Side) -> bool: ...

    def with_board(self, board: str, turn: Side | None = None) -> Self:
        """Set up rows of `X`, `O` and `.`, from the top. A board no game reaches is refused.

        With a `turn`, the counts of stones may be any.
        """
        cells = self._read_cells(board)
        position = replace(self, cells=cells, turn=self._turn_by(cells) if turn is None else turn)
        if position.turn is Side.SECOND or any(side is not None for side in cells):
            position = replace(position, start_board="/".join(position._rows()))
        return position._judge_board()

    def completes_line(self, move: Move, side: Side) -> bool:
        """Whether a side would win at this empty cell, whoever's turn it is."""
        return bool(self._winning_run(move, side))

    def runs(self, move: Move, side: Side) -> Iterator[list[Move]]:
        """In each direction, the unbroken line that a side would have through a cell."""
        for right, up in DIRECTIONS:
            line = [move]
            while self[before := line[0].shifted(-right, -up)] is side:
                line.insert(0, before)
            while self[after := line[-1].shifted(right, up)] is side:
                line.append(after)
            yield line

    def effects(self, move: Move) -> list[str]:
        side, after = self.turn, self.play(move)
        blocks = ["blocks a line"] if self.completes_line(move, side.opponent) else []
        threats = sum(after.completes_line(other, side) for other in after.legal_moves())
        return blocks + (
            ["makes a double threat"] if threats > 1 else ["threatens to win"] * threats
        )

    def threats(self) -> tuple[str, list[Move]] | None:
        wins = [
            move for move in self._empty_cells() if self.completes_line(move, self.turn.opponent)
        ]
        return ("threatens to win", wins) if wins and self.outcome is None else None

    def _judge(self, move: Move) -> Self:
        side = self.cells[cell_numbers(self.size)[move]]
        if line := self._winning_run(move, side):
            return self._ended(_victory(side, self.winning_reason, line, self.size))
        return self._judge_without_line()

    def _judge_without_line(self) -> Self:
        return self if None in self.cells else self._ended(_FULL_BOARD)

    def _winning_line(self, move: Move) -> tuple[Move, ...]:
        return tuple(
            Move.from_cell(cell, self.size) for cell in self._winning_run(move, self[move])
        )

    def _winning_run(self, move: Move, side: Side | None) -> tuple[int, ...]:
        """The cells of the first of a side's runs through a move that wins, if any does."""
        assert side is not None
        cells = self.cells
        for run, backward, forward in rays(move, self.size):
            for cell in backward:
                if cells[cell] is not side:
                    break
                run = (cell,) + run  # noqa: RUF005 - unpacking is slower
            for cell in forward:
                if cells[cell] is not side:
                    break
                run += (cell,)
            if len(run) > 1 and self._is_winning_length(len(run), side):
                return run
        return ()

    def _rejudged(self) -> Self:
        if self.outcome is not None and not self.moves:
            return replace(self, outcome=None)._judge_board()
        return super()._rejudged()

    def _read_cells(self, board: str) -> Cells:
        rows = board_rows(board)
        if len(rows) != self.size or any(len(row) != self.size for row in rows):
            raise GameOptionError(
                f"the board needs {self.size} rows of {self.size} cells, separated by slashes"
            )
        x_side = Side.SECOND if self.marks[Side.FIRST] == "O" else Side.FIRST
        sides = {"X": x_side, "O": x_side.opponent, ".": None}
        try:
            return tuple(sides[symbol] for symbol in "".join(rows))
        except KeyError as error:
            raise GameOptionError(
                f"the board holds {quote(error.args[0])}: write X, O, or . for an empty cell"
            ) from None

    def _turn_by(self, cells: Cells) -> Side:
        counts = [cells.count(side) for side in Side]
        if (lead := counts[0] - counts[1]) not in (0, 1):
            first, second = self.marks
            raise GameOptionError(
                f"impossible board: {first} has {counts[0]} and {second} has {counts[1]}, "
                f"but {first} moves first and turns alternate; say whose turn it is to allow that"
            )
        return Side(lead)

    def _cells_in_winning_lines(self) -> list[Move]:
        held = (cell for cell, side in enumerate(self.cells) if side is not None)
        moves = (Move.from_cell(cell, self.size) for cell in held)
        return [move for move in moves if self._winning_line(move)]

    def _judge_board(self) -> Self:
        """Judge a board that was set up: any win must have been made by the very last move."""
        winning = self._cells_in_winning_lines()
        if not winning:
            return self._judge_without_line()
        if any(self[move] is self.turn for move in winning):
            raise GameOptionError(
                f"impossible board: play went on after {self.marks[self.turn]} had won"
            )
        for last in winning:
            cells = list(self.cells)
            cells[last.cell(self.size)] = None
            if not replace(self, cells=tuple(cells))._cells_in_winning_lines():
                return self._judge(last)
        raise GameOptionError("impossible board: no single move could complete all its lines")
