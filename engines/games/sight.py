"""Something on the board that a learner can be shown."""

from typing import NamedTuple

from engines.games.notation import Move


class Sight(NamedTuple):
    kind: str
    """It is the game's own word for it, such as "open three"."""
    cells: tuple[Move, ...]
    """They go from one end of it to the other."""

    def __str__(self) -> str:
        return f"the {self.kind} {self.cells[0]}-{self.cells[-1]}"
