"""Where a board's cells lie, in characters. A character is about twice as tall as it is wide."""

from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from engines import Move


class Axis(NamedTuple):
    """The spacing along one direction."""

    cell: int
    gap: int = 0
    margin: int = 0
    extra_every_third: int = 0
    """It widens the gaps between Ultimate's small boards."""

    def start(self, index: int) -> int:
        return self.margin + index * (self.cell + self.gap) + index // 3 * self.extra_every_third

    def length(self, count: int) -> int:
        return self.start(count - 1) + self.cell + self.margin

    def middle(self, index: int) -> int:
        return self.start(index) + (self.cell - 1) // 2

    def nearest(self, place: int, count: int) -> int:
        return min(
            range(count), key=lambda index: abs(2 * (self.start(index) - place) + self.cell - 1)
        )


@dataclass(frozen=True)
class Layout:
    columns: int
    across: Axis
    down: Axis
    rows: int

    @property
    def size(self) -> Size:
        return Size(self.across.length(self.columns), self.down.length(self.rows))

    def region(self, move: Move) -> Region:
        top = self.down.start(self.rows - 1 - move.row)
        return Region(self.across.start(move.column), top, self.across.cell, self.down.cell)

    def move_at(self, place: Offset) -> Move:
        columns, rows = self.columns, self.rows
        return Move(
            self.across.nearest(place.x, columns), rows - 1 - self.down.nearest(place.y, rows)
        )
