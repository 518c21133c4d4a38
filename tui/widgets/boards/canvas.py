"""A grid of coloured characters to paint on, which turns into lines for Textual."""

import copy
import functools
from collections.abc import Callable, Sequence
from itertools import groupby, product

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.geometry import Offset, Region
from textual.strip import Strip

from tui.widgets.boards.shapes import Shape

Cell = tuple[str, tuple[str, str, bool, bool]]
"""It holds a character, and its ink, paper, boldness and underline."""


@functools.cache
def mix(colour: str, other: str, share: float) -> str:
    return Color.parse(colour).blend(Color.parse(other), share).hex6


@functools.cache
def _style(ink: str, paper: str, bold: bool, underline: bool) -> Style:
    return Style(color=ink, bgcolor=paper, bold=bold, underline=underline)


def to_strip(row: Sequence[Cell]) -> Strip:
    runs = groupby(row, key=lambda cell: cell[1])
    segments = [Segment("".join(char for char, _ in run), _style(*look)) for look, run in runs]
    return Strip(segments, len(row))


class Canvas:
    """Whatever is painted outside it is clipped."""

    def __init__(self, width: int, height: int, paper: str) -> None:
        self.region = Region(0, 0, width, height)
        blank: Cell = (" ", (paper, paper, False, False))
        self.rows = [[blank] * width for _ in range(height)]

    def copy(self) -> "Canvas":
        twin = copy.copy(self)
        twin.rows = [row.copy() for row in self.rows]
        return twin

    def write(
        self,
        x: int,
        y: int,
        text: str,
        ink: str,
        paper: str | None = None,
        *,
        bold: bool = False,
        underline: bool = False,
    ) -> None:
        """Without `paper`, each character keeps the background that is there."""
        if not 0 <= y < len(self.rows):
            return
        row = self.rows[y]
        for column, char in enumerate(text, x):
            if 0 <= column < len(row):
                row[column] = char, (ink, paper or row[column][1][1], bold, underline)

    def write_centred(
        self, region: Region, text: str, ink: str, paper: str | None = None, *, bold: bool = False
    ) -> None:
        x, y = region.x + (region.width - len(text)) // 2, region.y + (region.height - 1) // 2
        self.write(x, y, text, ink, paper, bold=bold)

    def fill(self, region: Region, paper: str) -> None:
        x, y, width, height = region.intersection(self.region)
        for row in self.rows[y : y + height]:
            row[x : x + width] = [(" ", (paper, paper, False, False))] * width

    def stamp(self, region: Region, picture: Sequence[str], ink: str) -> None:
        """Paint a picture, whose spaces are see-through, from a region's top left."""
        for y, line in enumerate(picture, region.y):
            for x, char in enumerate(line, region.x):
                if char != " ":
                    self.write(x, y, char, ink)

    def draw(self, region: Region, shape: Shape, ink: str) -> None:
        """Paint a shape over the background that is there, from a region's top left."""
        for y, line in enumerate(shape, region.y):
            for x, (glyph, is_inverse) in enumerate(line, region.x):
                if glyph != " " and self.region.contains(x, y):
                    # Some fonts leave seams around a full block; paper of its colour hides them.
                    paper = ink if glyph == "█" else self.rows[y][x][1][1]
                    self.write(x, y, glyph, *((paper, ink) if is_inverse else (ink, paper)))

    def recolour(self, region: Region, change: Callable[[str], str]) -> None:
        """Pass every ink and paper in a region through a function."""
        x, y, width, height = region.intersection(self.region)
        for row in self.rows[y : y + height]:
            row[x : x + width] = [
                (char, (change(ink), change(paper), bold, underline))
                for char, (ink, paper, bold, underline) in row[x : x + width]
            ]

    def underline(self, region: Region) -> None:
        """Underline the characters of a region, but not its blanks."""
        for y, x in product(region.line_range, region.column_range):
            char, (ink, _, bold, _) = self.rows[y][x]
            self.write(x, y, char, ink, bold=bold, underline=char != " ")

    def corners(self, region: Region, glyphs: str, ink: str, paper: str | None = None) -> None:
        """`glyphs` are the top left, top right, bottom left and bottom right."""
        places = (
            (x, y) for y in (region.y, region.bottom - 1) for x in (region.x, region.right - 1)
        )
        for glyph, (x, y) in zip(glyphs, places, strict=True):
            self.write(x, y, glyph, ink, paper, bold=True)

    def frame(self, region: Region, glyphs: str, ink: str) -> None:
        """`glyphs` are the four corners, then the horizontal and the vertical edge."""
        for y in (region.y, region.bottom - 1):
            self.write(region.x, y, glyphs[4] * region.width, ink)
        for y in region.line_range:
            self.bracket(Region(region.x, y, region.width, 1), glyphs[5] * 2, ink)
        self.corners(region, glyphs[:4], ink)

    def bracket(self, region: Region, pair: str, ink: str) -> None:
        """Put a character at each end of a region's middle line."""
        y = region.y + (region.height - 1) // 2
        self.write(region.x, y, pair[0], ink, bold=True)
        self.write(region.right - 1, y, pair[1], ink, bold=True)

    def paste(self, source: "Canvas", part: Region, at: Offset) -> None:
        for y, row in enumerate(source.rows[part.y : part.bottom], at.y):
            self.rows[y][at.x : at.x + part.width] = row[part.x : part.right]
