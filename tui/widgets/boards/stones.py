"""Stones on the crossings of a wooden grid, as in Gomoku."""

from collections.abc import Iterator
from itertools import product

from textual.content import Content
from textual.geometry import Region

from engines import Move, Side
from tui.widgets.boards import grid
from tui.widgets.boards.board import BoardView, Label
from tui.widgets.boards.canvas import Canvas, mix
from tui.widgets.boards.layout import Axis, Layout
from tui.widgets.boards.shapes import stone_shape

_STONES, _WINNING_STONES = "●○", "◆◇"
_GHOST_FADE = 0.55
"""An offered stone fades this far into the wood."""
_BARRED_SHADE = 0.45
"""The wood darkens this far toward its lines where no stone may go."""


class StoneBoard(BoardView):
    CAN_NUMBER = True
    HAS_CURSOR_LAYER = True

    def spacings(self) -> Iterator[tuple[Axis, Axis]]:
        yield Axis(1, gap=1, margin=1), Axis(1)
        if self.is_ascii:
            yield Axis(1, gap=3, margin=2), Axis(1, gap=1)
        else:
            yield Axis(4), Axis(2)
            yield Axis(5, gap=1, margin=1), Axis(3)
            yield Axis(9, gap=1, margin=1), Axis(5)

    def badge(self, side: Side) -> Content:
        style = f"{self._ink(side)} on {self.palette.wood}"
        return Content.styled(f" {self._glyph(_STONES, side)} ", style)

    def advice(self) -> str:
        forbidden = self.position.forbidden
        if self.cursor in forbidden:
            return f"{self.cursor} is forbidden: it makes {forbidden[self.cursor]}."
        return "× marks a forbidden point; move there to see why." if forbidden else ""

    def paint(self, canvas: Canvas, layout: Layout) -> None:
        position = self.position
        self._paint_grid(canvas, layout)
        for move in self.winning_line:
            self._paint_tile(canvas, layout.region(move), self.palette.wood_win)
        for move in self.offers:
            if position.is_on_board(move) and position[move] is None:
                self._paint_ghost(canvas, layout.region(move))
        for cell, side in enumerate(position.cells):
            if side is not None:
                move = Move.from_cell(cell, position.size)
                self._paint_stone(canvas, layout.region(move), move, side)
        for move in position.forbidden:
            self._paint_forbidden(canvas, layout.region(move))
        if self.is_numbered:
            self._paint_numbers(canvas, layout)
        else:
            self._paint_dots(canvas, layout)
        for move, label in self.labels.items():
            if position.is_on_board(move):
                self._paint_label(canvas, layout.region(move), label)

    def paint_cursor(self, canvas: Canvas, layout: Layout) -> None:
        """Paint a tile under whatever is on the point."""
        palette, region = self.palette, layout.region(self.cursor)
        grounds = (palette.wood, palette.wood_win, self._barred_wood)
        changes = dict.fromkeys(grounds, palette.wood_cursor)
        changes |= dict.fromkeys((palette.grain, self._star_ink), palette.cursor_grain)
        if self.cursor in self.position.forbidden and self.cursor not in self.labels:
            changes[palette.wood_alert] = palette.cursor_grain
        canvas.recolour(region, lambda colour: changes.get(colour, colour))
        if region.height > 1:
            self._paint_tile_sides(canvas, region, palette.wood_cursor)
            return
        for x, bracket in ((region.x - 1, "["), (region.right, "]")):
            canvas.write(x, region.y, bracket, palette.cursor_grain, palette.wood_cursor, bold=True)

    def _paint_border(self, page: Canvas, board: Region) -> None:
        """The wood reaches under the coordinates, and has a front edge if there is room."""
        palette, wood = self.palette, board.grow((0, 1, 1, self._gutter + 1))
        page.fill(wood, palette.wood)
        if not self.is_ascii:
            page.write(wood.x, wood.y - 1, "▄" * wood.width, palette.wood)
            page.write(wood.x, wood.bottom, "▆" * wood.width, palette.background, palette.grain)

    def _paint_coordinates(self, page: Canvas, layout: Layout) -> None:
        super()._paint_coordinates(page, layout)
        if grid.is_between_characters(layout):
            # Each number stands on its line, as on ruled paper.
            (x, top), gutter, ink = self._origin, self._gutter, self.palette.grain
            for row in range(self.position.size):
                y = top + layout.down.middle(row)
                page.write(x - 1, y, " ", ink, underline=True)
                page.underline(Region(x - gutter, y, gutter - 1, 1))

    def _coordinate_ink(self, is_lit: bool) -> str:
        return self.palette.wood_lit if is_lit else self.palette.wood_text

    def _ink(self, side: Side) -> str:
        return self.palette.black_stone if side is Side.FIRST else self.palette.white_stone

    def _glyph(self, pair: str, side: Side) -> str:
        """A hollow stone is only a thin ring, so White's are solid wherever colour tells."""
        return pair[side if self.app.no_color or self.is_ascii else 0]

    @property
    def _barred_wood(self) -> str:
        return mix(self.palette.wood, self.palette.grain, _BARRED_SHADE)

    @property
    def _star_ink(self) -> str:
        return mix(self.palette.grain, self.palette.wood_text, 0.5)

    def _paint_grid(self, canvas: Canvas, layout: Layout) -> None:
        """Where no stone may go, the wood is in shade and the lines give way to dots."""
        palette = self.palette
        lit = Canvas(*layout.size, palette.wood)
        if self.is_ascii and layout.across.gap == 1:
            grid.paint_points(lit, layout, "·" if self.allowed is None else "+", self._star_ink)
        else:
            grid.paint_lines(lit, layout, palette.grain)
        if grid.is_between_characters(layout):
            grid.paint_ticks(lit, layout, palette.grain)
        grid.paint_stars(lit, layout, self._star_ink)
        if self.allowed is None:
            canvas.paste(lit, lit.region, lit.region.offset)
            return
        canvas.fill(canvas.region, self._barred_wood)
        dot = "." if grid.is_between_characters(layout) else "·"
        grid.paint_points(canvas, layout, dot, self._star_ink)
        for move in self._lit_points(self.allowed):
            part = layout.region(move).grow((layout.down.gap, layout.across.gap) * 2)
            part = part.intersection(canvas.region)
            canvas.paste(lit, part, part.offset)

    def _lit_points(self, allowed: frozenset[Move]) -> Iterator[Move]:
        """A taken point goes with most of its neighbours, so that stones leave no holes."""
        position = self.position

        def vote(move: Move) -> int:
            if not position.is_on_board(move) or position[move] is not None or move in self.offers:
                return 0
            return 1 if move in allowed else -1

        for cell in range(position.size**2):
            move = Move.from_cell(cell, position.size)
            around = (vote(move.shifted(*step)) for step in product((-1, 0, 1), repeat=2))
            if move in allowed or (not vote(move) and sum(around) > 0):
                yield move

    def _paint_tile(self, canvas: Canvas, region: Region, colour: str) -> None:
        canvas.fill(region, colour)
        self._paint_tile_sides(canvas, region, colour)

    def _paint_tile_sides(self, canvas: Canvas, region: Region, colour: str) -> None:
        """Half of the gap to each side makes a tile square. The other half is a neighbour's."""
        if self.is_ascii or region.height == 2:
            return
        for y, (x, half, other) in product(
            region.line_range, ((region.x - 1, "▐", "▌"), (region.right, "▌", "▐"))
        ):
            char, (ink, *_) = canvas.rows[y][x]
            canvas.write(x, y, half, colour, ink if char == other else None)

    def _paint_stone(self, canvas: Canvas, region: Region, move: Move, side: Side) -> None:
        if region.height == 1:
            pair = _WINNING_STONES if move in self.winning_line else _STONES
            canvas.write(region.x, region.y, self._glyph(pair, side), self._ink(side))
        else:
            canvas.draw(region, stone_shape(*region.size), self._ink(side))

    def _paint_ghost(self, canvas: Canvas, region: Region) -> None:
        ink = self._ink(self.position.turn)
        if region.height == 1:
            canvas.write(region.x, region.y, "◌", ink, bold=True)
        else:
            faded = mix(ink, self.palette.wood, _GHOST_FADE)
            canvas.draw(region, stone_shape(*region.size), faded)

    def _paint_forbidden(self, canvas: Canvas, region: Region) -> None:
        ink = self.palette.wood_alert
        if region.height == 1:
            canvas.write(region.x, region.y, "×", ink, bold=True)
        elif region.height == 2:
            canvas.stamp(region, (" ╲╱", " ╱╲"), ink)
        else:
            for line, text in enumerate(("╲ ╱", " ╳ ", "╱ ╲"), -1):
                canvas.write_centred(region.translate((0, line)), text, ink, bold=True)

    def _paint_dots(self, canvas: Canvas, layout: Layout) -> None:
        """Mark the winning stones, or else the last one. A small stone has no room for a dot."""
        palette, height = self.palette, layout.down.cell
        last = () if self.winning_line or self.last_move is None else (self.last_move,)
        if height == 1:
            for move in last:
                canvas.bracket(layout.region(move).grow((0, 1, 0, 1)), "()", palette.wood_alert)
            return
        dot = "▗▖" if height == 2 else "●" if last else "◆"
        for move in self.winning_line or last:
            if (side := self.position[move]) is not None:
                ink = palette.stone_alert if move == self.last_move else palette.wood_win
                ink = self._ink(side.opponent) if self.app.no_color else ink
                canvas.write_centred(layout.region(move), dot, ink, self._ink(side))

    def _paint_numbers(self, canvas: Canvas, layout: Layout) -> None:
        """A small stone has room for the last two digits."""
        for number, move in enumerate(self.position.moves, 1):
            if (side := self.position[move]) is None:
                continue
            region = layout.region(move)
            is_small = region.height == 1
            ink = self._ink(side.opponent)
            if move == self.last_move or move in self.winning_line:
                ink = self.palette.stone_alert
            text = str(number % 100 if is_small else number).rjust(2 if region.height <= 2 else 1)
            x, y = region.x + (region.width - len(text)) // 2, region.y + (region.height - 1) // 2
            is_hollow = is_small and self._glyph(_STONES, side) != _STONES[0]
            canvas.write(x, y, text, ink, self._ink(side), bold=True, underline=is_hollow)

    def _paint_label(self, canvas: Canvas, region: Region, label: Label) -> None:
        # Text that reached the rim of a large stone would spoil its outline.
        palette, text = (
            self.palette,
            label.fitting(region.width - 2 if region.height > 2 else region.width),
        )
        colours = {"good": palette.wood_good, "even": palette.wood_even, "bad": palette.wood_alert}
        colour = colours[label.tone]
        if region.height == 1:
            self._paint_tile(canvas, region, colour)
        elif region.height == 2 and len(text) > 2:
            # Too wide for the top of a stone: a tag, which the line runs through.
            canvas.stamp(region, ("███▌", "▀▀▀▘") if len(text) == 3 else ("████", "▀▀▀▀"), colour)
        else:
            canvas.draw(region, stone_shape(*region.size), colour)
        text = text.ljust(2) if region.height == 2 else text
        canvas.write_centred(region, text, palette.white_stone, colour, bold=True)
