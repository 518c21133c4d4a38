"""What a search tells its observer. `path` is the moves from the root to the position concerned."""

from collections.abc import Callable
from typing import NamedTuple

from engines.games import Move, Position
from engines.textbook.values import Line


class Entered(NamedTuple):
    """A tree search has reached a position. The window is for the side to move there."""

    path: Line
    alpha: float
    beta: float


class Valued(NamedTuple):
    """The game is over here, or this is the horizon. The value is for the side to move."""

    path: Line
    value: float


class BackedUp(NamedTuple):
    """The path's last move is worth `value` to the side that plays it."""

    path: Line
    value: float
    nodes: int
    """It took this many positions to find that out."""


class CutOff(NamedTuple):
    """The side to move has found a `value` of at least `beta`, and skips its other moves."""

    path: Line
    value: float
    beta: float
    skipped: Line


class Bound(NamedTuple):
    """A move's upper confidence bound, in its two terms."""

    move: Move
    visits: int
    mean: float
    bonus: float

    @property
    def total(self) -> float:
        return self.mean + self.bonus


class Selected(NamedTuple):
    """MCTS follows the path's last move, which has the highest of these bounds."""

    path: Line
    bounds: tuple[Bound, ...]


class Expanded(NamedTuple):
    """The path's last move joins the tree."""

    path: Line
    untried: int
    """This many of its siblings are still to join."""


class PlayedOut(NamedTuple):
    """Random moves have finished the game."""

    path: Line
    end: Position


class Credited(NamedTuple):
    """The result has been backed up: for each move of the path, its visits and its reward."""

    path: Line
    totals: tuple[tuple[int, int], ...]


Event = Entered | Valued | BackedUp | CutOff | Selected | Expanded | PlayedOut | Credited
Observer = Callable[[Event], object]
"""It may end the search by raising an exception."""


class LimitReachedError(Exception):
    """An observer ends the search, since it has used what it was allowed."""
