"""Games won by an unbroken line on one flat board: tic-tac-toe and Gomoku."""

import functools
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from engines.errors import GameOptionError
from engines.games.boards import read_cells, turn_by_counts
from engines.games.grid import DIRECTIONS, cell_numbers, rays
from engines.games.notation import Move
from engines.games.position import Outcome, Position, Side
from engines.games.sight import Sight

_FULL_BOARD = Outcome(None, "full board")


@functools.lru_cache(maxsize=1 << 12)
def _victory(side: Side, reason: str, line: tuple[int, ...], size: int) -> Outcome:
    return Outcome(side, reason, tuple(Move.from_cell(cell, size) for cell in line))


@dataclass(frozen=True, repr=False)
class LinePosition(Position):
    winning_reason: ClassVar[str]
    nearly_a_line: ClassVar[str] = "line"
    """It names a line that lacks one piece."""

    @abstractmethod
    def _is_winning_length(self, length: int, side: Side) -> bool: ...

    def with_board(self, board: str, turn: Side | None = None) -> Self:
        cells = read_cells(self, board)
        turn = turn_by_counts(self, cells) if turn is None else turn
        position = replace(self, cells=cells, turn=turn)
        if turn is Side.SECOND or any(side is not None for side in cells):
            position = replace(position, start_board=position.board)
        return position._judge_board()

    def completes_line(self, move: Move, side: Side) -> bool:
        """Return whether a side would win at this empty cell, whoever's turn it is."""
        return bool(self._winning_run(move, side))

    def runs(self, move: Move, side: Side) -> Iterator[list[Move]]:
        """Yield, in each direction, the unbroken line that a side would have through a cell."""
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
        if threats == 0:
            return blocks
        return [*blocks, "makes a double threat" if threats > 1 else "threatens to win"]

    def themes(self, line: Sequence[Move]) -> list[str]:
        if len(line) <= 1:
            return []
        return ["fork" if len(line) == 3 else "prepared fork"]

    def threats(self) -> tuple[str, list[Move]] | None:
        wins = [
            move for move in self._empty_cells() if self.completes_line(move, self.turn.opponent)
        ]
        return ("threatens to win", wins) if wins and self.outcome is None else None

    def threat_of(self, side: Side) -> Sight | None:
        for move in replace(self, turn=side).legal_moves():
            if run := self._winning_run(move, side):
                line = (Move.from_cell(cell, self.size) for cell in run)
                return Sight(self.nearly_a_line, tuple(one for one in line if one != move))
        return None

    def rule_in_force(self, last: str, mover: str) -> str:
        is_opening = len(self.moves) < 2
        return f"Whoever first gets {self.winning_reason} wins." if is_opening else ""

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
        """Return the cells of the first of a side's runs through a move that wins, if any does."""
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
