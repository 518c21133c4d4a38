"""Tells legal moves from illegal ones along the branches of a large tree."""

from typing import TYPE_CHECKING, NamedTuple, Protocol

from engines.errors import IllegalMoveError
from engines.games.notation import Move

if TYPE_CHECKING:
    from engines.games.position import Position


class Checker(Protocol):
    def after(self, move: Move) -> "Checker | None":
        """Return the checker for the next position, or None if the move is illegal."""


class PositionChecker(NamedTuple):
    """It plays each move. A game whose positions are slow to make can offer a quicker one."""

    position: "Position"

    def after(self, move: Move) -> "PositionChecker | None":
        try:
            return PositionChecker(self.position.play(move))
        except IllegalMoveError:
            return None
