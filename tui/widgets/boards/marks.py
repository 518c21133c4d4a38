"""What the boards with crosses and noughts share."""

from textual.content import Content
from textual.geometry import Region

from engines import Move, Side
from tui.widgets.boards.board import BoardView, Label
from tui.widgets.boards.canvas import Canvas, mix
from tui.widgets.boards.layout import Layout
from tui.widgets.boards.shapes import ascii_mark, mark_shape

_CURSOR_TINT, _LAST_MOVE_TINT, _ALLOWED_TINT = 0.16, 0.12, 0.16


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
        elif self.is_ascii:
            canvas.stamp(region, ascii_mark(mark, *region.size), self.ink(side))
        else:
            canvas.draw(region, mark_shape(mark, *region.size), self.ink(side))

    def paint_grid(
        self, canvas: Canvas, first: Region, shape: tuple[int, int], glyphs: str, ink: str
    ) -> None:
        """Paint the lines between a grid's cells, given its top left cell, columns and rows."""
        horizontal, vertical, crossing = glyphs[0], glyphs[1], glyphs[2]
        columns, rows = shape
        across = crossing.join([horizontal * first.width] * columns)
        between = vertical.join([" " * first.width] * columns)
        lines = [*[between] * first.height, across] * rows
        canvas.stamp(first, lines[:-1], ink)

    def paint_cell(self, canvas: Canvas, region: Region, move: Move, paper: str, hint: str) -> None:
        """Paint a cell's mark, or else its hint.

        Under a restriction only allowed cells have a hint.
        """
        side, palette = self.position[move], self.palette
        if side is None and self.allowed is not None:
            is_allowed = move in self.allowed
            paper = mix(paper, palette.good, _ALLOWED_TINT) if is_allowed else paper
            hint = (hint or "·") if is_allowed else ""
        elif side is not None and move == self.last_move:
            paper = mix(paper, self.ink(side), _LAST_MOVE_TINT)
        canvas.fill(region, paper)
        if side is None:
            canvas.write_centred(region, hint, palette.muted)
        else:
            self.paint_mark(canvas, region, side)

    def paint_pointers(self, canvas: Canvas, layout: Layout) -> None:
        """Paint labels, brackets around the last move, and the cursor unless it has a layer."""
        for move, label in self.labels.items():
            self._paint_label(canvas, layout.region(move), label)
        last = self.last_move
        if last is not None and last not in self.winning_line:
            side = self.position[last]
            assert side is not None
            self._enclose(canvas, layout.region(last), "()", "╭╮╰╯─", self.ink(side))
        if self.shows_cursor and not self.HAS_CURSOR_LAYER:
            self.paint_cursor(canvas, layout)

    def paint_cursor(self, canvas: Canvas, layout: Layout) -> None:
        region, accent = layout.region(self.cursor), self.palette.accent
        label = self.labels.get(self.cursor)
        if label is not None and (region.height <= 2 or self.is_ascii):
            # The brackets take the ends of the label's line.
            canvas.fill(region, self.palette.raised)
            self._paint_label(canvas, region.shrink((0, 1, 0, 1)), label)
        canvas.recolour(region, lambda colour: mix(colour, accent, _CURSOR_TINT))
        self._enclose(canvas, region, "[]", "┏┓┗┛━", accent)

    def paint_winner(self, canvas: Canvas, region: Region, side: Side) -> None:
        """Paint one of the marks of the winning line."""
        canvas.fill(region, mix(self.palette.background, self.ink(side), 0.3))
        self.paint_mark(canvas, region, side)
        if region.height == 1 or self.is_ascii:
            canvas.bracket(region, "**", self.palette.text)
        else:
            canvas.corners(region, "◆◆◆◆", self.palette.text)

    def _enclose(self, canvas: Canvas, region: Region, pair: str, corners: str, ink: str) -> None:
        """Put brackets on a small cell. `corners` ends with the line that lengthens large ones."""
        if region.height == 1 or self.is_ascii:
            canvas.bracket(region, pair, ink)
            return
        if region.height >= 5:
            canvas.corners(region.shrink((0, 1, 0, 1)), corners[4] * 4, ink)
        canvas.corners(region, corners[:4], ink)

    def _paint_label(self, canvas: Canvas, region: Region, label: Label) -> None:
        """Paint a tag in the label's colour. On a large cell it goes under the hint."""
        palette, text = self.palette, label.fitting(region.width)
        colour = {"good": palette.good, "even": palette.accent, "bad": palette.bad}[label.tone]
        if text and len(text) + 2 <= region.width:
            text = f" {text} "
        line = region.translate((0, 1)) if region.height >= 5 else region
        canvas.write_centred(line, text, palette.background, colour, bold=True)
