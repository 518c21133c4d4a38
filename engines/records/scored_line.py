"""What a line of play leads to, in the master's opinion."""

from dataclasses import dataclass

from engines.games import Move


@dataclass(frozen=True)
class ScoredLine:
    """The chances and the proof are for the side that makes the line's first move."""

    line: tuple[Move, ...]
    chances: float
    win_in: int | None = None
    """It counts the plies to a proven win, and is negative for a proven loss."""

    @property
    def move(self) -> Move:
        return self.line[0]

    @property
    def wins(self) -> bool:
        return (self.win_in or 0) > 0

    @property
    def loses(self) -> bool:
        return (self.win_in or 0) < 0

    def before(self, move: Move) -> "ScoredLine":
        """Return the scored line of the move that this one answers."""
        win_in = self.win_in and (-self.win_in - 1 if self.wins else 1 - self.win_in)
        return ScoredLine((move, *self.line), 1 - self.chances, win_in)

    def reply(self) -> "ScoredLine":
        """Return the scored line of the reply, which is the reverse of `before`."""
        win_in = self.win_in and (1 - self.win_in if self.wins else -self.win_in - 1)
        return ScoredLine(self.line[1:], 1 - self.chances, win_in)
