"""A grid of crosses and noughts, as in tic-tac-toe."""

from collections.abc import Iterator
from contextlib import suppress

from engines import InputError, Move
from engines.games.grid import cell_numbers
from tui.widgets.boards.canvas import Canvas
from tui.widgets.boards.layout import Axis, Layout
from tui.widgets.boards.marks import MarkBoard


class CellBoard(MarkBoard):
    """A digit plays whatever move the position takes it to mean, and is shown in that cell."""

    DIGIT_HELP = "Play that cell"
    HAS_CURSOR_LAYER = True

    def spacings(self) -> Iterator[tuple[Axis, Axis]]:
        for height in (1, 3, 5, 7, 9, 11, 13):
            yield Axis(2 * height + 1, gap=1), Axis(height, gap=1)

    def advice(self) -> str:
        if self._moves_by_digit():
            return "Press a cell's number, or use the arrows and Enter."
        return "Use the arrows and Enter."

    def press_digit(self, digit: int) -> None:
        if (move := self._moves_by_digit().get(digit)) is not None:
            self.move_cursor(move)
            self.action_choose()

    def paint(self, canvas: Canvas, layout: Layout) -> None:
        position = self.position
        first_cell = layout.region(Move(0, position.height - 1))
        self.paint_grid(
            canvas, first_cell, (position.size, position.height), "━┃╋", self.palette.faint
        )
        digits = {}
        if self.shows_digits and position.outcome is None:
            digits = {move: str(digit) for digit, move in self._moves_by_digit().items()}
        for move in filter(position.is_on_board, cell_numbers(position.size)):
            side, region = position[move], layout.region(move)
            if side is not None and move in self.winning_line:
                self.paint_winner(canvas, region, side)
            else:
                self.paint_cell(canvas, region, move, self.palette.background, digits.get(move, ""))
        self.paint_pointers(canvas, layout)

    def _moves_by_digit(self) -> dict[int, Move]:
        moves = {}
        for digit in range(1, 10):
            with suppress(InputError):
                moves[digit] = self.position.parse(str(digit))
        return moves
