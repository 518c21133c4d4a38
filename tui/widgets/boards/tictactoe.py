"""The tic-tac-toe board."""

from collections.abc import Iterator

from engines import Move
from tui.widgets.boards.canvas import Canvas
from tui.widgets.boards.layout import Axis, Layout
from tui.widgets.boards.marks import MarkBoard


class TicTacToeBoard(MarkBoard):
    DIGIT_HELP = "Play that cell"
    HAS_CURSOR_LAYER = True

    def spacings(self) -> Iterator[tuple[Axis, Axis]]:
        for height in (1, 3, 5, 7, 9, 11, 13):
            yield Axis(2 * height + 1, gap=1), Axis(height, gap=1)

    def advice(self) -> str:
        return "Press a cell's number, or use the arrows and Enter."

    def press_digit(self, digit: int) -> None:
        self.move_cursor(Move.from_cell(digit - 1, 3))
        self.action_choose()

    def paint(self, canvas: Canvas, layout: Layout) -> None:
        self.paint_grid(canvas, layout, Move(0, 2), "━┃╋", self.palette.faint)
        for cell, side in enumerate(self.position.cells):
            move = Move.from_cell(cell, 3)
            if side is not None and move in self.winning_line:
                self.paint_winner(canvas, layout.region(move), side)
            else:
                number = str(cell + 1) if self.shows_digits and not self.position.outcome else ""
                self.paint_cell(canvas, layout.region(move), move, self.palette.background, number)
        self.paint_pointers(canvas, layout)
