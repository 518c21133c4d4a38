"""What the boards with crosses and noughts share."""

from textual.content import Content
from textual.geometry import Region

from engines import Move, Side
from tui.widgets.boards.board import BoardView
from tui.widgets.boards.canvas import Canvas, mix
from tui.widgets.boards.layout import Layout
from tui.widgets.boards.shapes import mark_picture


class MarkBoard(BoardView):
    def badge(self, side: Side) -> Content:
        mark = self.position.marks[side]
        return Content.styled(f" {mark} ", "bold $primary" if mark == "X" else "bold $secondary")

    def ink(self, side: Side) -> str:
        return self.palette.cross if self.position.marks[side] == "X" else self.palette.nought

    def paint_mark(self, canvas: Canvas, region: Region, side: Side) -> None:
        mark = self.position.marks[side]
        if region.height == 1:
            canvas.write_centred(region, mark, self.ink(side), bold=True)
        else:
            canvas.stamp(region, mark_picture(mark, *region.size, self.is_ascii), self.ink(side))

    def paint_grid(
        self, canvas: Canvas, layout: Layout, top_left: Move, glyphs: str, ink: str
    ) -> None:
        """The four lines between 3x3 cells. `glyphs` are the horizontal, vertical and crossing."""
        first = layout.region(top_left)
        across, down = glyphs[2].join([glyphs[0] * first.width] * 3), glyphs[1]
        between = down.join([" " * first.width] * 3)
        lines = [*[between] * first.height, across] * 3
        canvas.stamp(first, lines[:-1], ink)

    def paint_cell(self, canvas: Canvas, region: Region, move: Move, paper: str, hint: str) -> None:
        """A cell's mark, or else its hint, on paper that is tinted under the cursor."""
        side, palette = self.position[move], self.palette
        if self.shows_cursor and move == self.cursor:
            paper = mix(paper, palette.accent, 0.16)
        elif side is not None and move == self.last_move:
            paper = mix(paper, self.ink(side), 0.12)
        canvas.fill(region, paper)
        if side is None:
            canvas.write_centred(region, hint, palette.muted)
        else:
            self.paint_mark(canvas, region, side)

    def paint_pointers(self, canvas: Canvas, layout: Layout) -> None:
        """Labels, the last move between round brackets, and the cursor between square ones."""
        palette = self.palette
        for move, label in self.labels.items():
            region = layout.region(move)
            is_bracketed = self.shows_cursor and move == self.cursor and region.height <= 2
            text = label.fitting(region.width - 2 * is_bracketed)
            colour = {"good": palette.good, "even": palette.accent, "bad": palette.bad}[label.tone]
            if region.height >= 5:
                canvas.write_centred(region.translate((0, 1)), text, colour, bold=True)
            else:
                canvas.write_centred(region, text, palette.background, colour, bold=True)
        if self.last_move is not None and self.last_move not in self.winning_line:
            region, ink = layout.region(self.last_move), self.ink(self.position.turn.opponent)
            if region.height == 1:
                canvas.bracket(region, "()", ink)
            else:
                canvas.corners(region, "╭╮╰╯", ink)
        if self.shows_cursor:
            region = layout.region(self.cursor)
            if region.height == 1 or self.is_ascii:
                canvas.bracket(region, "[]", self.palette.accent)
            else:
                canvas.corners(region, "┏┓┗┛", self.palette.accent)

    def paint_winner(self, canvas: Canvas, region: Region, side: Side) -> None:
        """One of the three marks of the winning line."""
        canvas.fill(region, mix(self.palette.background, self.ink(side), 0.3))
        self.paint_mark(canvas, region, side)
        if region.height == 1 or self.is_ascii:
            canvas.bracket(region, "**", self.palette.text)
        else:
            canvas.corners(region, "◆◆◆◆", self.palette.text)
