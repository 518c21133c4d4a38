"""What a game can say about its bots. The defaults serve any game that has a kernel."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from engines.bots.info import Implementation
from engines.games import Move, Position
from engines.games.lines import LinePosition
from engines.search import Limit


@dataclass(frozen=True)
class Skill:
    nodes: int
    """On average."""
    haste: float
    """The share of moves that are played on impulse."""
    blindness: float
    """The share of those that overlook even a loss on the next move."""


_MCTS_SKILLS = {
    "beginner": Skill(10, haste=0.9, blindness=0.8),
    "easy": Skill(50, haste=0.4, blindness=0.4),
    "medium": Skill(500, haste=0.1, blindness=0),
    "hard": Skill(10_000, haste=0, blindness=0),
}


@dataclass(frozen=True)
class Profile:
    master: Implementation | None = None
    """Without one, MCTS stands in: for `master`, and so for levels, hints, analysis and review."""
    has_network: bool = False
    """Whether `engines/masters/<game>` has a `search.py` and a `training.py`."""
    chances_slope: float = 1.0
    """Stretches the master's log-odds to match its results. `inarow train chances` fits it."""

    skills: Mapping[str, Skill] = field(default_factory=_MCTS_SKILLS.copy)
    appeal: Callable[[Position, Move], float] = lambda position, move: 1
    """How much a move tempts a level that plays on impulse."""
    within_sight: Callable[[Position], list[Move]] = lambda position: position.legal_moves()
    """The moves that such a level looks at."""

    default_limits: Mapping[str, Callable[[Position], Limit]] = field(default_factory=dict)
    """By a textbook bot's name, where one second a move is not right."""
    cutoff_depth: int | None = None
    """Where `cutoff` stops unless it is given a depth, in a game that it would otherwise solve."""
    tree_size: int | None = None
    """The nodes of the whole game, if they can be searched in a blink."""
    random_plies: int = 4
    """The length of the arena's random openings."""

    def master_of(self, game: str) -> Implementation:
        return self.master or Implementation("masters:MonteCarloMaster", f"mcts-{game}")


def line_appeal(position: Position, move: Move) -> float:
    assert isinstance(position, LinePosition)
    return max(map(len, position.runs(move, position.turn)))
