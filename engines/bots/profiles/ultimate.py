"""The bots of Ultimate tic-tac-toe."""

from dataclasses import replace

from engines.bots.info import Implementation
from engines.bots.profiles.ladder import Ladder, Rung, Skill
from engines.bots.profiles.profile import Profile
from engines.games import Position
from engines.games.ultimate import Ultimate
from engines.search import Limit

_CUTOFF_DEPTH = 6
"""With every board open. Each closed board narrows the tree, and adds a ply."""


def _cutoff_limit(position: Position) -> Limit:
    assert isinstance(position, Ultimate)
    return Limit(time=2.0, depth=_CUTOFF_DEPTH + len(position.closed_boards))


_MEDIUM = Skill(depth=3, noise=0.02)

PROFILE = Profile(
    master=Implementation("masters:NetworkMaster", "master-ultimate"),
    has_network=True,
    chances_slope=1.25,
    ladder=Ladder(
        Rung(362, Skill(depth=1, oversight=0.8, caution=0.1, noise=0.6)),
        Rung(600, Skill(depth=1, oversight=0.5, caution=0.3, noise=0.12), "beginner"),
        Rung(830, Skill(depth=1.6, oversight=0.3, caution=0.5, noise=0.1)),
        Rung(1048, Skill(depth=2, oversight=0.2, caution=0.7, noise=0.08), "easy"),
        Rung(1255, Skill(depth=2.5, oversight=0.08, caution=0.9, noise=0.04)),
        Rung(1404, _MEDIUM, "medium"),
        Rung(1624, replace(_MEDIUM, master_share=0.6, nodes=300, margin=0.3)),
        Rung(1849, replace(_MEDIUM, master_share=1, nodes=300, margin=0.3), "hard"),
        Rung(2104, replace(_MEDIUM, master_share=1, nodes=4000, margin=0.15)),
        Rung(2290, replace(_MEDIUM, master_share=1, nodes=50_000, margin=0.03), "master"),
    ),
    plain_player="ultimate:choose",
    default_limits={"cutoff": _cutoff_limit},
)
