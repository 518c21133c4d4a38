"""Step 3: the board."""

from engines import Move
from tui.widgets.boards.layout import Axis
from tui.widgets.boards.marks import MarkBoard


class ToyBoard(MarkBoard):
    def spacings(self):
        yield Axis(5, gap=1), Axis(1, gap=1)

    def paint(self, canvas, layout):
        for cell in range(16):
            move = Move.from_cell(cell, 4)
            self.paint_cell(canvas, layout.region(move), move, self.palette.surface, "·")
        self.paint_pointers(canvas, layout)
