"""How long a search may run."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from engines.errors import LimitError, quote


@dataclass(frozen=True)
class Limit:
    """The first limit that is reached ends the search. `Limit()` means the bot's default."""

    time: float | None = None
    """Seconds."""
    nodes: int | None = None
    """Positions visited; for MCTS, simulations."""
    depth: int | None = None
    """Plies."""

    def __post_init__(self) -> None:
        if self.time is not None and not (
            isinstance(self.time, Real) and 0 <= self.time < math.inf
        ):
            raise LimitError(f"time must be zero or more seconds, not {quote(self.time)}")
        for name, count in (("nodes", self.nodes), ("depth", self.depth)):
            if count is not None and not (isinstance(count, Integral) and count >= 1):
                raise LimitError(f"{name} must be a whole number from 1 up, not {quote(count)}")

    def __bool__(self) -> bool:
        return (self.time, self.nodes, self.depth) != (None, None, None)

    def __str__(self) -> str:
        parts = [
            *([f"{self.time:g} s"] if self.time is not None else []),
            *([f"{self.nodes:,} nodes"] if self.nodes is not None else []),
            *([f"depth {self.depth}"] if self.depth is not None else []),
        ]
        return ", ".join(parts) or "default"
