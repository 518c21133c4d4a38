"""A game as it is kept: how it began, who played, the moves, and how it ended."""

from dataclasses import dataclass

from engines.games import Move, Outcome, Position

HUMAN = "human"
"""The player who is not a bot."""
UNKNOWN = "unknown"
"""A player whom a file does not name."""


@dataclass(frozen=True)
class GameRecord:
    position: Position
    """The last position, which knows the game, its options and its moves."""
    players: tuple[str, str] = (HUMAN, HUMAN)
    """By side: `human`, a bot spec, or whatever name another program gave."""
    verdict: Outcome | None = None
    """An ending that the board does not show, such as a resignation or a forfeit."""
    date: str = ""
    comment: str = ""
    undone: tuple[Move, ...] = ()
    """Moves that were taken back and can be redone, the next first."""

    @property
    def outcome(self) -> Outcome | None:
        return self.position.outcome or self.verdict
