"""How long a search may run."""

import math
from dataclasses import dataclass, field, replace
from numbers import Integral, Real

from engines.errors import LimitError, quote

USUAL_MOVES_TO_GO = 25
"""A clock is shared out over this many moves, unless a search knows its game better."""

_INCREMENT_USED = 0.75
_LONGEST_SHARES = 4
_RESERVE_SECONDS = 0.5
"""This time is never planned for, since every move costs a little besides its search."""


@dataclass(frozen=True)
class Limit:
    """The first limit that is reached ends the search. `Limit()` means the bot's default."""

    time: float | None = None
    """It is in seconds."""
    nodes: int | None = None
    """It counts the positions visited or, for MCTS, the simulations."""
    depth: int | None = None
    """It is in plies."""
    time_left: float | None = None
    """These are the seconds on the mover's clock.

    `time` is then a sensible share of them, at most.
    """
    increment: float = 0.0
    """Each move adds this many seconds to that clock."""
    game_time: float | None = field(default=None, kw_only=True, compare=False, repr=False)
    """That clock started with this many seconds."""
    move_time: float | None = field(default=None, kw_only=True, compare=False, repr=False)
    """Under a clock, this limit on each move holds as well."""

    def __post_init__(self) -> None:
        for name in ("time", "time_left", "increment"):
            seconds = getattr(self, name)
            if seconds is not None and not (
                isinstance(seconds, Real) and 0 <= float(seconds) < math.inf
            ):
                raise LimitError(f"{name} must be zero or more seconds, not {quote(seconds)}")
        if self.time_left is not None:
            share = self._share()
            if self.time is not None and self.time > share and self.move_time is None:
                object.__setattr__(self, "move_time", self.time)
            object.__setattr__(self, "time", share if self.time is None else min(share, self.time))
        for name, count in (("nodes", self.nodes), ("depth", self.depth)):
            if count is not None and not (isinstance(count, Integral) and count >= 1):
                raise LimitError(f"{name} must be a whole number from 1 up, not {quote(count)}")

    def overridden_by(self, other: "Limit") -> "Limit":
        """Return this limit with the time, nodes and depth that `other` names, and no others."""
        merged = replace(self, nodes=other.nodes or self.nodes, depth=other.depth or self.depth)
        if other.time is None:
            return merged
        return replace(merged, time=other.time, move_time=other.time)

    def under_clock_of(self, other: "Limit") -> "Limit":
        return replace(
            self,
            time_left=other.time_left,
            increment=other.increment,
            game_time=other.game_time,
            move_time=self.time_allowed,
        )

    @property
    def time_allowed(self) -> float | None:
        """Return the seconds allowed for this move. A share of a clock is only advice."""
        return self.time if self.time_left is None else self.move_time

    @property
    def longest_time(self) -> float | None:
        """Return what a search that paces itself may take. Under a clock it can exceed `time`."""
        return self.usual_and_longest_time(USUAL_MOVES_TO_GO)[1]

    def usual_and_longest_time(self, moves_to_go: float) -> tuple[float | None, float | None]:
        """Share the clock out over this many moves. Without a clock, both are `time`."""
        if self.time_left is None or (self.time or 0) < self._share():
            return self.time, self.time
        share = self._share(moves_to_go)
        longest = min(_LONGEST_SHARES * share, self._spare() / 2)
        if self.move_time is not None:
            longest = min(longest, self.move_time)
        return min(share, longest), longest

    def _spare(self) -> float:
        return max(0.0, (self.time_left or 0) - _RESERVE_SECONDS)

    def _share(self, moves_to_go: float = USUAL_MOVES_TO_GO) -> float:
        usual = self._spare() / moves_to_go + _INCREMENT_USED * self.increment
        return min(usual, self._spare() / 2)

    def __bool__(self) -> bool:
        return (self.time, self.nodes, self.depth) != (None, None, None)

    def __str__(self) -> str:
        parts = [
            *([f"{self.time:g} s"] if self.time is not None else []),
            *([f"{self.nodes:,} nodes"] if self.nodes is not None else []),
            *([f"depth {self.depth}"] if self.depth is not None else []),
        ]
        return ", ".join(parts) or "default"
