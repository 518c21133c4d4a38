"""What a game can say about its bots. The defaults serve any game that has a kernel."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from engines.bots.info import Implementation
from engines.bots.profiles.ladder import Ladder, Rung, Skill
from engines.games import Position
from engines.search import Limit

_MCTS_LADDER = Ladder(
    Rung(600, Skill(master_share=1, nodes=5), "beginner"),
    Rung(900, Skill(master_share=1, nodes=40), "easy"),
    Rung(1200, Skill(master_share=1, nodes=400), "medium"),
    Rung(1500, Skill(master_share=1, nodes=10_000), "hard"),
    Rung(1800, Skill(master_share=1, nodes=100_000), "master"),
    is_measured=False,
)


@dataclass(frozen=True)
class Profile:
    master: Implementation | None = None
    """Without one, MCTS stands in: for `master`, and so for levels, hints, analysis and review."""
    has_network: bool = False
    """Whether `engines/masters/<game>` has a `search.py` and a `training.py`."""
    chances_slope: float = 1.0
    """Stretches the master's log-odds to match its results. `inarow train chances` fits it."""

    ladder: Ladder = _MCTS_LADDER
    """The levels and the rungs between them. `inarow bench levels` measures their ratings."""
    plain_player: str | None = None
    """What plays the lower levels, as `module:function` within `engines.bots.levels`."""

    default_limits: Mapping[str, Callable[[Position], Limit]] = field(default_factory=dict)
    """By a textbook bot's name, where one second a move is not right."""
    cutoff_depth: int | None = None
    """Where `cutoff` stops unless it is given a depth, in a game that it would otherwise solve."""
    tree_size: int | None = None
    """The nodes of the whole game, if they can be searched in a blink."""
    random_plies: int = 4
    """The length of the arena's random openings."""
    needs_even_openings: bool = False
    """Whether random openings would decide too many games. The arena has books for such a game."""

    @property
    def ratings(self) -> Mapping[str, float]:
        """Each level's, on a scale of our own. Empty unless they were measured."""
        levels = self.ladder.levels if self.ladder.is_measured else {}
        return {name: rung.rating for name, rung in levels.items()}

    def master_of(self, game: str) -> Implementation:
        return self.master or Implementation("masters:MonteCarloMaster", f"mcts-{game}")
