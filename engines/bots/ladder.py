"""How well a level plays, and the measured ratings that turn a rating into a skill."""

from dataclasses import astuple, dataclass, replace
from itertools import pairwise


@dataclass(frozen=True)
class Skill:
    """A level leaves some moves to its game's plain player, in levels.py, and some to its master.

    `depth`, `oversight`, `caution` and `noise` are the plain player's. The rest are the master's.
    """

    depth: float = 1
    """It looks this many steps ahead. At 2.3, it looks two, and in three moves of ten, three."""
    oversight: float = 0
    """It overlooks a straight, unbroken threat with this chance, and other shapes more often."""
    caution: float = 1
    """The opponent's plans count for this much, when its own count for 1."""
    noise: float = 0
    """This is the spread of its errors in judging a move."""

    master_share: float = 0
    """This is the share of moves that are left to the master."""
    nodes: float = 0
    """The master searches this many nodes on average."""
    margin: float = 0
    """It says how much of its score the master may give up to vary an opening."""

    def toward(self, other: "Skill", part: float) -> "Skill":
        pairs = zip(astuple(self), astuple(other), strict=True)
        between = Skill(*(low + part * (high - low) for low, high in pairs))
        if not (self.master_share and other.master_share):
            searcher = other if other.master_share else self
            return replace(between, nodes=searcher.nodes, margin=searcher.margin)
        # Strength grows with the logarithm of the nodes.
        return replace(between, nodes=self.nodes * (other.nodes / self.nodes) ** part)


@dataclass(frozen=True)
class Rung:
    rating: float
    skill: Skill
    level: str | None = None
    """It is None for a rung that is only there to keep `adaptive` true between two levels."""


class Ladder:
    """Its rungs go from the weakest up. Games are rated only if the ladder `is_measured`."""

    def __init__(self, *rungs: Rung, is_measured: bool = True) -> None:
        self.rungs = rungs
        self.is_measured = is_measured
        self.levels = {rung.level: rung for rung in rungs if rung.level is not None}

    @property
    def newcomer_rating(self) -> float:
        """Return a rating near the middle, but low enough to need no compiled code."""
        return (self.levels["easy"].rating + self.levels["medium"].rating) / 2

    def nearest(self, rating: float) -> float:
        """Return the nearest rating at which a bot can play."""
        return min(max(rating, self.rungs[0].rating), self.rungs[-1].rating)

    def skill_at(self, rating: float) -> Skill:
        rating = self.nearest(rating)
        for low, high in pairwise(self.rungs):
            if rating < high.rating:
                part = (rating - low.rating) / (high.rating - low.rating)
                return low.skill.toward(high.skill, part)
        return self.rungs[-1].skill
