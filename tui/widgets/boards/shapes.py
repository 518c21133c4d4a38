"""Crosses, noughts and stones of any size, drawn with the block characters of every terminal."""

import functools
import math
from collections.abc import Callable
from itertools import product
from typing import NamedTuple


class Block(NamedTuple):
    glyph: str
    is_inverse: bool = False
    """Ink and paper change places, since eighths grow only from the bottom and the left."""


Shape = tuple[tuple[Block, ...], ...]
Outline = Callable[[float, float], bool]
"""It says whether a point is inked. It is given from the centre, in character widths."""

Patch = frozenset[tuple[int, int]]
"""It holds the inked points of a character, which is sampled at eight columns and eight rows."""

_SAMPLES = tuple(product(range(8), range(8)))
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


@functools.cache
def _blocks() -> dict[Patch, Block]:
    blocks = {
        frozenset((x, y) for x, y in _SAMPLES if bits >> (x // 4 + y // 4 * 2) & 1): Block(glyph)
        for bits, glyph in enumerate(_QUADRANTS)
    }
    for eighths, (lower, left) in enumerate(zip("▁▂▃▄▅▆▇", "▏▎▍▌▋▊▉", strict=True), 1):
        for glyph, patch in (
            (lower, frozenset((x, y) for x, y in _SAMPLES if y >= 8 - eighths)),
            (left, frozenset((x, y) for x, y in _SAMPLES if x < eighths)),
        ):
            blocks.setdefault(patch, Block(glyph))
            blocks.setdefault(frozenset(_SAMPLES) - patch, Block(glyph, is_inverse=True))
    return blocks


@functools.cache
def _nearest(patch: Patch) -> Patch:
    return min(_blocks(), key=lambda covered: len(covered ^ patch))


def _fit(outline: Outline, width: int, height: int) -> Shape:
    """Pick, for each character of a box, the block that best fits a symmetrical outline."""

    @functools.cache
    def patch(column: int, line: int) -> Patch:
        # Mirroring one quarter keeps ties between blocks from making the shape lopsided.
        if 2 * column >= width:
            return frozenset((7 - x, y) for x, y in patch(width - 1 - column, line))
        if 2 * line >= height:
            return frozenset((x, 7 - y) for x, y in patch(column, height - 1 - line))
        left, top = column - width / 2 + 1 / 16, 2 * line - height + 1 / 8
        return _nearest(
            frozenset((x, y) for x, y in _SAMPLES if outline(left + x / 8, top + y / 4))
        )

    return tuple(
        tuple(_blocks()[patch(column, line)] for column in range(width)) for line in range(height)
    )


def _spelled(*lines: str) -> Shape:
    return tuple(tuple(Block(glyph) for glyph in line) for line in lines)


_STONE_SHARE = 0.88
"""A stone fills this much of its lines. With much more, neighbours would merge."""


@functools.cache
def stone_shape(width: int, height: int) -> Shape:
    radius = _STONE_SHARE * height
    if height == 2:
        # Too few characters for the best fit to be the roundest.
        top, bottom = Block("▇"), Block("▁", is_inverse=True)
        return (Block("▗"), top, top, Block("▖")), (Block("▝"), bottom, bottom, Block("▘"))
    return _fit(lambda x, y: math.hypot(x, y) <= radius, width, height)


_SMALL_MARKS = {
    ("X", 2): (" ▝▚▞▘", " ▗▞▚▖"),
    ("O", 2): (" ▟▀▀▙", " ▜▄▄▛"),
    ("X", 3): (" ▜▄ ▄▛", "  ▐█▌", " ▟▀ ▀▙"),
    ("O", 3): (" ▗▛▀▜▖", " █   █", " ▝▙▄▟▘"),
}
"""These are drawn by hand, by mark and height, since at these sizes the best fit is a blot."""


@functools.cache
def mark_shape(mark: str, width: int, height: int) -> Shape:
    """Return an X or an O, centred in a box, with room left at the corners."""
    if (mark, height) in _SMALL_MARKS:
        return _spelled(*_SMALL_MARKS[mark, height])
    radius = min(height - 0.5, 0.76 * height + 0.2)
    if mark == "O":
        stroke = max(1.0, 0.3 * radius)
        return _fit(lambda x, y: radius - stroke < math.hypot(x, y) <= radius, width, height)
    thickness, reach = max(2, round(0.55 * radius)), int(radius + 0.3)

    def is_inked(x: float, y: float) -> bool:
        # Steps of half a character's height make the most even diagonal.
        across, down = abs(x), math.floor(abs(y)) + 0.5
        is_on_arm = abs(across - down) < thickness / 2 and across + down < 2 * reach - 1
        return is_on_arm and max(across, down) < reach

    return _fit(is_inked, width, height)


@functools.cache
def ascii_mark(mark: str, width: int, height: int) -> tuple[str, ...]:
    """Return an X or an O made of its own letter, centred in a box of odd width."""
    radius = height - 1
    stroke = 1 + radius // 4

    def is_inked(column: int, line: int) -> bool:
        x, y = abs(column - width // 2), abs(2 * line - radius)
        if mark == "O":
            return radius + 0.45 - stroke < math.hypot(x, y) <= radius + 0.45
        return abs(x - y) < min(stroke, 1 + radius // 3) and max(x, y) <= radius

    return tuple(
        "".join(mark if is_inked(column, line) else " " for column in range(width))
        for line in range(height)
    )
