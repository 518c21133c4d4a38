"""The Gomoku board: stones on the crossings of a wooden grid."""

from collections.abc import Iterator

from textual.content import Content
from textual.geometry import Region

from engines import Move, Side
from engines.games.gomoku import Gomoku
from tui.widgets.boards.board import BoardView
from tui.widgets.boards.canvas import Canvas, mix
from tui.widgets.boards.layout import Axis, Layout
from tui.widgets.boards.shapes import stone_edges

_STONES = "●○"
_WINNING_STONES = "◆◇"

# What a large stone carries on each of its lines, by the stone's height.
_WHITE_RING = {2: ("╭╮", "╰╯"), 3: ("", "○", "")}
_LAST_MOVE_DOT = {2: ("▗▖", "▝▘"), 3: ("", "●", "")}
_WINNING_MARK = {2: ("╲╱", "╱╲"), 3: ("", "◆◆◆", "")}
_CURSOR = {2: ("┏┓", "┗┛"), 3: ("", "[ ]", "")}

_SHADING = ((0.28, 0.12, 0.0), (0.0, 0.1, 0.24))
"""For each side, how far a stone's top, middle and bottom lean toward grey."""
_RIM_SOFTNESS = 0.14


class GomokuBoard(BoardView):
    CAN_NUMBER = True

    position: Gomoku

    def spacings(self) -> Iterator[tuple[Axis, Axis]]:
        yield Axis(1, gap=1, margin=1), Axis(1)
        if self.is_ascii:
            yield Axis(1, gap=3, margin=2), Axis(1, gap=1)
        else:
            yield Axis(4, margin=1), Axis(2)
            yield Axis(5, gap=1, margin=1), Axis(3)

    def badge(self, side: Side) -> Content:
        return Content.styled(
            f" {_STONES[side]} ", f"bold {self._ink(side)} on {self.palette.wood}"
        )

    def advice(self) -> str:
        forbidden = self.position.forbidden
        if self.cursor in forbidden:
            return f"{self.cursor} is forbidden: it makes {forbidden[self.cursor]}."
        return "× marks a forbidden point; move there to see why." if forbidden else ""

    def paint(self, canvas: Canvas, layout: Layout) -> None:
        canvas.fill(canvas.region, self.palette.wood)
        if layout.down.cell % 2:
            self._paint_grid_through_characters(canvas, layout)
        else:
            self._paint_grid_between_characters(canvas, layout)
        paint_stone = self._paint_small_stone if layout.down.cell == 1 else self._paint_large_stone
        for cell, side in enumerate(self.position.cells):
            if side is not None:
                move = Move.from_cell(cell, self.position.size)
                paint_stone(canvas, layout.region(move), move, side)
        for move in self.position.forbidden:
            canvas.write_centred(layout.region(move), "×", self.palette.wood_alert, bold=True)
        for move, label in self.labels.items():
            region, palette = layout.region(move), self.palette
            colour = {
                "good": palette.wood_good,
                "even": palette.wood_cursor,
                "bad": palette.wood_alert,
            }[label.tone]
            canvas.write_centred(
                region, label.fitting(region.width), palette.white_stone, colour, bold=True
            )
        if self.is_numbered:
            self._paint_numbers(canvas, layout)
        elif layout.down.cell == 1 and self.last_move and not self.winning_line:
            around = layout.region(self.last_move).grow((0, 1, 0, 1))
            canvas.bracket(around, "()", self.palette.wood_alert)
        if self.shows_cursor:
            self._paint_cursor(canvas, layout.region(self.cursor))

    def _ink(self, side: Side) -> str:
        return self.palette.black_stone if side is Side.FIRST else self.palette.white_stone

    def _paint_grid_through_characters(self, canvas: Canvas, layout: Layout) -> None:
        size, ink = self.position.size, self.palette.grain
        left, top = layout.across.middle(0), layout.down.middle(0)
        span = layout.across.middle(1) - left - 1
        for y in range(top, layout.down.middle(size - 1)):
            canvas.write(left, y, (" " * span).join("│" * size), ink)
        for row in range(size):
            first, inner, last = "┌┬┐" if row == 0 else "└┴┘" if row == size - 1 else "├┼┤"
            crossings = [first, *inner * (size - 2), last]
            if self.is_ascii and span == 1:
                canvas.write(left, layout.down.middle(row), " ".join("·" * size), ink)
            else:
                canvas.write(left, layout.down.middle(row), ("─" * span).join(crossings), ink)
        for star in self._star_points():
            canvas.write_centred(layout.region(star), "╋", ink)

    def _paint_grid_between_characters(self, canvas: Canvas, layout: Layout) -> None:
        """An even stone has its centre on a character's corner: draw on edges and by underline."""
        size, ink = self.position.size, self.palette.grain
        left, top = layout.across.middle(0), layout.down.middle(0)
        uprights = "   ".join("▕" * size)
        for y in range(top + 1, layout.down.middle(size - 1) + 1):
            canvas.write(left, y, uprights, ink)
        for row in range(size):
            line = uprights[1:] if row else " " * (len(uprights) - 1)
            canvas.write(left + 1, layout.down.middle(row), line, ink, underline=True)

    def _star_points(self) -> list[Move]:
        size = self.position.size
        near = (3, size - 4) if size >= 13 else (2, size - 3) if size >= 9 else ()
        centre = [Move(size // 2, size // 2)] if size % 2 else []
        return [Move(column, row) for column in near for row in near] + centre

    def _paint_small_stone(self, canvas: Canvas, region: Region, move: Move, side: Side) -> None:
        if move in self.winning_line:
            glyph, paper = _WINNING_STONES[side], self.palette.wood_alert
            canvas.write(region.x, region.y, glyph, self._ink(side), paper, bold=True)
        else:
            canvas.write(region.x, region.y, _STONES[side], self._ink(side), bold=True)

    def _paint_large_stone(self, canvas: Canvas, region: Region, move: Move, side: Side) -> None:
        """Lit from above and softer at the sides, so that stones that touch stay distinct."""
        palette, ink = self.palette, self._ink(side)
        top, bottom = stone_edges(*region.size)
        picture, picture_ink = self._decoration(move, side, region.height)
        for line, y in enumerate(region.line_range):
            shade = mix(ink, palette.stone_shade, _SHADING[side][2 * line // (region.height - 1)])
            for column, x in enumerate(region.column_range):
                is_rim = column in (0, region.width - 1)
                colour = mix(shade, palette.wood, _RIM_SOFTNESS) if is_rim else shade
                if line == 0:
                    canvas.write(x, y, top[column], colour, palette.wood)
                elif line == region.height - 1:
                    canvas.write(x, y, bottom[column], palette.wood, colour)
                else:
                    canvas.write(x, y, " ", colour, colour)
            if picture and picture[line]:
                row = Region(region.x, y, region.width, 1)
                canvas.write_centred(row, picture[line], picture_ink, shade, bold=True)

    def _decoration(self, move: Move, side: Side, height: int) -> tuple[tuple[str, ...], str]:
        palette = self.palette
        if self.is_numbered and move in self.position.moves and move != self.cursor:
            return (), palette.stone_alert
        if self.shows_cursor and move == self.cursor:
            return _CURSOR[height], palette.stone_cursor
        if move in self.winning_line:
            return _WINNING_MARK[height], palette.stone_alert
        if move == self.last_move:
            return _LAST_MOVE_DOT[height], palette.stone_alert
        ring = mix(palette.white_stone, palette.stone_shade, 0.45)
        return (_WHITE_RING[height] if side is Side.SECOND else ()), ring

    def _paint_numbers(self, canvas: Canvas, layout: Layout) -> None:
        """A small stone has room for the last two digits, and White's are underlined."""
        for number, move in enumerate(self.position.moves, 1):
            side, region = self.position[move], layout.region(move)
            assert side is not None
            is_marked = move == self.last_move or move in self.winning_line
            ink = self.palette.stone_alert if is_marked else self._ink(side.opponent)
            text = f"{number % 100 if region.width == 1 else number:>2}"
            x, y = region.x + (region.width - len(text)) // 2, region.y + (region.height - 1) // 2
            canvas.write(x, y, text, ink, self._ink(side), bold=True, underline=side is Side.SECOND)

    def _paint_cursor(self, canvas: Canvas, region: Region) -> None:
        palette = self.palette
        if region.height == 1:
            for x, bracket in ((region.x - 1, "["), (region.right, "]")):
                canvas.write(
                    x, region.y, bracket, palette.white_stone, palette.wood_cursor, bold=True
                )
        elif self.position[self.cursor] is None:
            canvas.corners(region, "┏┓┗┛", palette.wood_cursor)
