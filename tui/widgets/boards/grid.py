"""The lines and star points of the Gomoku board."""

from engines import Move
from tui.widgets.boards.canvas import Canvas
from tui.widgets.boards.layout import Layout


def star_points(size: int) -> list[Move]:
    near = (3, size - 4) if size >= 13 else (2, size - 3) if size >= 9 else ()
    centre = [Move(size // 2, size // 2)] if size % 2 else []
    return [Move(column, row) for column in near for row in near] + centre


def is_between_characters(layout: Layout) -> bool:
    """A stone two lines high has its centre at a character's corner, and so have the crossings."""
    return layout.down.cell == 2


def paint_lines(canvas: Canvas, layout: Layout, ink: str) -> None:
    size, left, top = layout.columns, layout.across.middle(0), layout.down.middle(0)
    span, bottom = layout.across.middle(1) - left - 1, layout.down.middle(size - 1)
    if is_between_characters(layout):
        # Only an underline can cross another line at a character's edge.
        uprights = (" " * span).join("▕" * size)
        for y in range(top + 1, bottom + 1):
            canvas.write(left, y, uprights, ink)
        for row in range(size):
            line = uprights[1:] if row else " " * (len(uprights) - 1)
            canvas.write(left + 1, layout.down.middle(row), line, ink, underline=True)
        return
    for y in range(top, bottom):
        canvas.write(left, y, (" " * span).join("│" * size), ink)
    for row in range(size):
        first, inner, last = "┌┬┐" if row == 0 else "└┴┘" if row == size - 1 else "├┼┤"
        crossings = [first, *inner * (size - 2), last]
        canvas.write(left, layout.down.middle(row), ("─" * span).join(crossings), ink)


def paint_ticks(canvas: Canvas, layout: Layout, ink: str) -> None:
    """No label can be centred on a line between characters, so lead each line out to its label."""
    size, left = layout.columns, layout.across.middle(0)
    for index in range(size):
        canvas.write(layout.across.middle(index), layout.size.height - 1, "▕", ink)
        y = layout.down.middle(index)
        canvas.write(0, y, " " * left, ink, underline=True)
        char, (line_ink, *_) = canvas.rows[y][left]
        canvas.write(left, y, char, line_ink if index else ink, underline=True)


def paint_points(canvas: Canvas, layout: Layout, glyph: str, ink: str) -> None:
    """Paint a character for each crossing, and no lines."""
    size, left = layout.columns, layout.across.middle(0)
    line = (" " * (layout.across.middle(1) - left - 1)).join(glyph * size)
    for row in range(size):
        canvas.write(left, layout.down.middle(row), line, ink)


def paint_stars(canvas: Canvas, layout: Layout, ink: str) -> None:
    # On the smallest board a dot would pass for a stone.
    glyph = {1: "╋", 2: "▗▖"}.get(layout.down.cell, "●")
    for star in star_points(layout.columns):
        region = layout.region(star)
        x, y = region.x + (region.width - 1) // 2, region.y + (region.height - 1) // 2
        canvas.write(x, y, glyph, ink, underline=is_between_characters(layout))
