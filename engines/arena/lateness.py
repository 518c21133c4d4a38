"""The arena's default rule for late moves: it forgives a hiccup, but not a habit."""

from dataclasses import dataclass

from engines.errors import BotFaultError
from engines.search import SearchResult

PUNCTUAL_SECONDS = 0.01
"""A search that uses all its time needs a moment more to answer, which is no overrun."""
_PUNCTUAL_SHARE = 0.1
_ALLOWANCE_SECONDS = 0.1
_LEAST_FOR_A_HABIT = 3


@dataclass
class Lateness:
    """One bot's late moves in one game. The latest of them is the hiccup, and is not counted."""

    all_moves: int = 0
    moves: int = 0
    total: float = 0.0
    worst: float = 0.0

    def add(self, search: SearchResult) -> None:
        """Raise a BotFaultError if most moves are late, or the game's allowance is used up."""
        self.all_moves += 1
        time_limit = search.seconds - search.overrun
        late_by = search.overrun - PUNCTUAL_SECONDS - _PUNCTUAL_SHARE * time_limit
        if late_by <= 0:
            return
        self.moves += 1
        self.total += late_by
        self.worst = max(self.worst, late_by)
        is_habit = self.moves >= _LEAST_FOR_A_HABIT and 2 * self.moves > self.all_moves
        if is_habit or self.total - self.worst > _ALLOWANCE_SECONDS:
            raise BotFaultError(
                f"outlasted its limit of {time_limit:.3g} s on {self.moves} moves",
                "Only one late move a game is forgiven. Give it more time, or set a margin.",
            )
