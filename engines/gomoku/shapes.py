"""A light Gomoku board, which tells what shape a stone would make in each direction.

The board is one string with a border, so that the line through a point is a slice.
"""

import functools
from enum import IntEnum
from typing import NamedTuple

from engines.games import Move, Position, Side
from engines.gomoku.renju import run_length
from engines.gomoku.rule import FIVE, rule_named

OWN, THEIRS, EMPTY, EDGE = "X", "O", ".", "#"
"""`OWN` stones are those of the side to move."""
OTHER = {OWN: THEIRS, THEIRS: OWN}

_REACH = 5
"""A five reaches four points from a stone, and the fifth tells it from an overline."""
_IN_REACH = (-4, -3, -2, -1, 1, 2, 3, 4)
_CACHED_LINES = 1 << 15


class Shape(IntEnum):
    """One more stone lifts a shape by two places: an open three becomes an open four."""

    NONE = 0
    ONE = 1
    OPEN_ONE = 2
    TWO = 3
    OPEN_TWO = 4
    THREE = 5
    OPEN_THREE = 6
    FOUR = 7
    OPEN_FOUR = 8
    FIVE = 9


class Board(NamedTuple):
    points: str
    size: int
    steps: tuple[int, ...]
    """These steps lead along a row, a column and the two diagonals."""
    winning_lengths: dict[str, range]
    """For each stone, these are the lengths of a line that win."""
    has_fouls: str
    """These are the stones that Renju restricts."""

    @classmethod
    def of(cls, position: Position) -> "Board":
        size, width = position.size, position.size + _REACH
        stones = {position.turn: OWN, position.turn.opponent: THEIRS}
        flat = "".join(EMPTY if side is None else stones[side] for side in position.cells)
        rows = (flat[start : start + size] + EDGE * _REACH for start in range(0, len(flat), size))
        border = EDGE * width * (_REACH + 1)
        rule = rule_named(position.rule)
        return cls(
            border + "".join(rows) + border,
            size,
            (1, width, width - 1, width + 1),
            {stones[side]: rule.winning_lengths(side) for side in Side},
            "".join(stones[side] for side in Side if rule.restricts(side)),
        )

    def point_of(self, move: Move) -> int:
        return (_REACH + self.size - move.row) * (self.size + _REACH) + move.column

    def move_at(self, point: int) -> Move:
        down, column = divmod(point, self.size + _REACH)
        return Move(column, _REACH + self.size - down)

    def with_stone(self, point: int, stone: str) -> "Board":
        return self._replace(points=_placed(self.points, point, stone))

    def near_stones(self, reach: int) -> list[int]:
        """Return the empty points within this many steps of a stone."""
        points = self.points
        offsets = [step * distance for step in self.steps for distance in range(-reach, reach + 1)]
        held = [point for point, stone in enumerate(points) if stone in OTHER]
        near = {point + offset for point in held for offset in offsets}
        return sorted(point for point in near if points[point] == EMPTY)

    def in_line_with(self, point: int) -> list[int]:
        """Return the empty points that could share a five with this one."""
        others = (point + step * distance for step in self.steps for distance in _IN_REACH)
        return [other for other in others if self.points[other] == EMPTY]

    def shapes(self, point: int, stone: str) -> list[Shape]:
        points, wins = self.points, self.winning_lengths[stone]
        return [
            _read(points[point - _REACH * step : point + _REACH * step + 1 : step], stone, wins)
            for step in self.steps
        ]

    def is_broken(self, point: int, step: int, stone: str) -> bool:
        """Return whether there is a gap among the stones that one at this point would join."""
        line = self.points[point - _REACH * step : point + _REACH * step + 1 : step]
        return EMPTY in _own_part(line, stone)[1:-1].strip(EMPTY + EDGE)

    def line_of(self, point: int, step: int) -> tuple[int, int]:
        """Return a key that is the same for all the points of one row, column or diagonal."""
        return step, (point // (self.size + _REACH) if step == 1 else point % step)

    def looks_foul(self, shapes: list[Shape], stone: str) -> bool:
        """Return whether shapes look like a double three or four, false threes included."""
        if stone not in self.has_fouls or Shape.FIVE in shapes:
            return False
        fours = shapes.count(Shape.FOUR) + shapes.count(Shape.OPEN_FOUR)
        return fours > 1 or shapes.count(Shape.OPEN_THREE) > 1


def _placed(points: str, place: int, stone: str) -> str:
    return f"{points[:place]}{stone}{points[place + 1 :]}"


@functools.lru_cache(maxsize=_CACHED_LINES)
def _read(line: str, stone: str, wins: range) -> Shape:
    return _shape(_placed(_own_part(line, stone), _REACH, OWN), wins)


def _own_part(line: str, stone: str) -> str:
    """Return the line with these stones as `OWN`, and all `EDGE` from the first obstacle on each
    side.
    """
    line = line.replace(OTHER[stone], EDGE).replace(stone, OWN)
    before, after = line[:_REACH].rpartition(EDGE)[2], line[_REACH + 1 :].partition(EDGE)[0]
    return before.rjust(_REACH, EDGE) + EMPTY + after.ljust(_REACH, EDGE)


@functools.cache
def _shape(line: str, wins: range) -> Shape:
    """Return the shape that the stone in the middle makes."""
    if (run := run_length(line, OWN)) >= FIVE:
        return Shape.FIVE if run in wins else Shape.NONE
    places = (_REACH + distance for distance in _IN_REACH)
    grown = [_shape(_placed(line, one, OWN), wins) for one in places if line[one] == EMPTY]
    if fives := grown.count(Shape.FIVE):
        return Shape.OPEN_FOUR if fives > 1 else Shape.FOUR
    return Shape(max(0, max(grown, default=0) - 2))
