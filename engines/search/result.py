"""What a search found. Scores run from -1 (lost) to +1 (won), for the side to move at the root."""

from dataclasses import dataclass
from typing import Any

from engines.games import Move


@dataclass(frozen=True)
class Candidate:
    """One root move, as far as the search looked into it."""

    move: Move
    score: float | None = None
    nodes: int = 0
    win_in: int | None = None
    line: tuple[Move, ...] = ()
    exact: bool = True
    """It is false if pruning only showed that the move is worth `score` at most."""
    cutoffs: int = 0

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"move": str(self.move), "line": list(map(str, self.line))}


@dataclass(frozen=True)
class SearchResult:
    move: Move
    line: tuple[Move, ...] = ()
    """This is the expected play, starting with `move`."""
    depth: int = 0
    nodes: int = 0
    seconds: float = 0.0
    score: float | None = None
    """It is None if the bot has no opinion."""
    win_in: int | None = None
    """It counts the plies to a proven win, and is negative for a proven loss."""
    candidates: tuple[Candidate, ...] = ()
    """These are the root moves, best first."""
    is_fallback: bool = False
    """It is true if an outside bot was stopped before it answered, so that the move is not its own.
    """
    is_forced: bool = False
    """It is true if a master had only this move and so answered at once, with a shallow score."""
    overrun: float = 0.0
    """This is the seconds by which it outlasted its time for this move."""
    is_from_book: bool = False
    """It is true if a master took the move from its opening book or its proof."""

    @classmethod
    def ranking(cls, candidates: list[Candidate], depth: int, nodes: int = 0) -> "SearchResult":
        """Return the result that plays the first of these candidates."""
        best = candidates[0]
        line = best.line or (best.move,)
        return cls(best.move, line, depth, nodes, 0.0, best.score, best.win_in, tuple(candidates))

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "move": str(self.move),
            "line": list(map(str, self.line)),
            "candidates": [candidate.to_json() for candidate in self.candidates],
        }
