"""Crosses, noughts and stones of any size, drawn with block characters."""

import functools
import math

_HALVES = " ▀▄█"
"""A character is two square pixels, one above the other."""
_LOWER_EIGHTHS = " ▁▂▃▄▅▆▇█"

_TWO_LINE_MARKS = {"X": (" ▀▄▄▀", " ▄▀▀▄"), "O": (" ▄▀▀▄", " ▀▄▄▀")}


@functools.cache
def mark_picture(mark: str, width: int, height: int, is_ascii: bool) -> tuple[str, ...]:
    """An X or an O, centred in a box of odd width, with room left at the corners."""
    if height == 2 and not is_ascii:
        return _TWO_LINE_MARKS[mark]
    radius = height - 1 if height <= 3 or is_ascii else round(height * 0.75)
    stroke = 1 + radius // 4

    def is_inked(column: int, pixel_row: int) -> bool:
        x, y = abs(column - width // 2), abs(pixel_row - (height - 1))
        if mark == "O":
            return radius + 0.45 - stroke < math.hypot(x, y) <= radius + 0.45
        return abs(x - y) < min(stroke, 1 + radius // 3) and max(x, y) <= radius

    def glyph(column: int, line: int) -> str:
        upper, lower = is_inked(column, 2 * line), is_inked(column, 2 * line + 1)
        return (mark if upper else " ") if is_ascii else _HALVES[upper + 2 * lower]

    return tuple("".join(glyph(column, line) for column in range(width)) for line in range(height))


@functools.cache
def stone_edges(width: int, height: int) -> tuple[str, str]:
    """The top line of a round stone, and its bottom line in negative, since blocks grow upward."""
    radius = width / 2
    eighths = []
    for column in range(width):
        half_chord = math.sqrt(radius**2 - (column + 0.5 - radius) ** 2)
        eighths.append(round(4 * (half_chord - (height - 2)) - 0.2))
    top = "".join(_LOWER_EIGHTHS[filled] for filled in eighths)
    return top, "".join(_LOWER_EIGHTHS[8 - filled] for filled in eighths)
