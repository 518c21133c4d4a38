"""Renju's fouls: the points where Black may not play.

The board is one string with a border, so that a line through a point is a slice: `X` is Black,
`.` is empty, and anything else is in the way.
"""

import functools
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engines.games.grid import DIRECTIONS, cell_numbers
from engines.games.notation import Move
from engines.games.position import SYMBOLS, Position, Side

_REACH = 5
"""A five reaches four points from a stone, and the fifth tells it from an overline."""
_STRETCH = re.compile(r"[X.]{5,}")
"""It matches a part of a line with room for a black five."""


class _Line(NamedTuple):
    """What a new black stone makes in one direction."""

    length: int
    fours: int
    straightening: tuple[int, ...]
    """These are the offsets at which one more stone would make a straight four."""


class Threats(NamedTuple):
    fours: int
    straight_fours: int
    """This many of the fours can become five at either end."""
    threes: int


def fours_and_threes(position: Position, move: Move, side: Side) -> Threats:
    """Return what a stone of either side would make, by Renju's definitions but ignoring fouls."""

    def symbol(point: Move) -> str:
        return (
            {side: "X", None: "."}.get(position[point], "O") if position.is_on_board(point) else "#"
        )

    steps = range(-_REACH, _REACH + 1)
    windows = [
        "".join(symbol(move.shifted(step * right, step * up)) for step in steps)
        for right, up in DIRECTIONS
    ]
    return Threats(
        sum(_read(window).fours for window in windows),
        sum(_is_straight_four(_five_points(_with_stone(window, _REACH))) for window in windows),
        sum(bool(_read(window).straightening) for window in windows),
    )


def bordered(cells: Sequence[Side | None], size: int) -> tuple[str, int]:
    """Return the board as a string, and the length of a row in it."""
    width = size + _REACH
    symbols = "".join([SYMBOLS[side] for side in cells])
    rows = (symbols[start : start + size] + "#" * _REACH for start in range(0, size * size, size))
    border = "#" * (_REACH * (width + 1))
    return border + "".join(rows) + border, width


@functools.cache
def points(width: int) -> Mapping[Move, int]:
    """Return each move's place in that string."""
    moves = cell_numbers(width - _REACH)
    return {move: (width - 1 - move.row) * width + _REACH + move.column for move in moves}


def windows_through(board: str, point: int, width: int) -> list[str]:
    """Return the points that can share a five with this one, and one more, in each direction."""
    return [
        board[point - _REACH * step : point + _REACH * step + 1 : step] for step in _steps(width)
    ]


def forbidden_points(cells: Sequence[Side | None], size: int) -> dict[Move, str]:
    """Return each forbidden point, with the name of its foul."""
    board, width = bordered(cells, size)
    fouls = {}
    for point in _suspects(board, width):
        if foul := foul_at(board, point, width):
            down, column = divmod(point - _REACH * (width + 1), width)
            fouls[Move(column, size - 1 - down)] = foul
    return fouls


def _suspects(board: str, width: int) -> list[int]:
    """Return the few points worth judging: a foul takes two threats, or an overline."""
    threats = Counter(
        start + (stretch.start() + place) * step
        for step in _steps(width)
        for start in range(step)
        for stretch in _STRETCH.finditer(board[start::step])
        for place in _threat_places(stretch[0])
    )
    return sorted(point for point, count in threats.items() if count >= 2)


@functools.lru_cache(maxsize=1 << 14)
def _threat_places(stretch: str) -> tuple[int, ...]:
    """Return each place once for each three or four made there, and twice for an overline."""
    padded, places = "#" * _REACH + stretch + "#" * _REACH, []
    for place, symbol in enumerate(stretch):
        window = padded[place : place + 2 * _REACH + 1]
        if symbol == "." and window.count("X", 1, -1) >= 2:
            line = _read(window)
            places += [place] * (2 if line.length > 5 else line.fours + bool(line.straightening))
    return tuple(places)


def _steps(width: int) -> tuple[int, ...]:
    """Return how far apart in the string neighbours lie, in each direction."""
    return 1, width - 1, width, width + 1


def foul_at(board: str, point: int, width: int) -> str | None:
    lines = _lines_through(board, point, width)
    if any(line.length == 5 for line in lines.values()):
        return None
    if any(line.length > 5 for line in lines.values()):
        return "an overline"
    if sum(line.fours for line in lines.values()) >= 2:
        return "a double four"
    threes = {step: line.straightening for step, line in lines.items() if line.straightening}
    if len(threes) < 2:
        return None
    # A three is false unless Black would be allowed to make a straight four of it.
    after = f"{board[:point]}X{board[point + 1 :]}"
    real_threes = sum(
        any(_may_straighten(after, point + offset * step, width) for offset in offsets)
        for step, offsets in threes.items()
    )
    return "a double three" if real_threes >= 2 else None


def _may_straighten(board: str, point: int, width: int) -> bool:
    makes_five = any(line.length == 5 for line in _lines_through(board, point, width).values())
    return not makes_five and foul_at(board, point, width) is None


def _lines_through(board: str, point: int, width: int) -> dict[int, _Line]:
    return dict(zip(_steps(width), map(_read, windows_through(board, point, width)), strict=True))


@functools.lru_cache(maxsize=1 << 14)
def _read(window: str) -> _Line:
    window = _with_stone(window, _REACH)
    straightening = tuple(
        place - _REACH
        for place in _empty_places(window)
        if _is_straight_four(_five_points(_with_stone(window, place)))
    )
    completions = _five_points(window)
    fours = 1 if _is_straight_four(completions) else len(completions)
    return _Line(run_length(window), fours, () if fours else straightening)


def _with_stone(window: str, place: int) -> str:
    return f"{window[:place]}X{window[place + 1 :]}"


def _empty_places(window: str) -> list[int]:
    return [place for place in range(1, 2 * _REACH) if window[place] == "."]


def run_length(window: str, stone: str = "X") -> int:
    """Return the length of the unbroken run of these stones through the middle of a window."""
    return len(window) - len(window[:_REACH].rstrip(stone)) - len(window[_REACH:].lstrip(stone))


def _five_points(window: str) -> list[int]:
    return [place for place in _empty_places(window) if run_length(_with_stone(window, place)) == 5]


def _is_straight_four(five_points: list[int]) -> bool:
    return len(five_points) == 2 and five_points[1] - five_points[0] == 5
