"""The bots of Ultimate tic-tac-toe."""

from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from engines.bots.info import COMMAND, DEADLINE, WEIGHTS, BotInfo, Implementation
from engines.bots.ladder import Ladder, Rung, Skill
from engines.bots.profile import Network, Profile
from engines.bots.protocol import Strategy
from engines.games import Position
from engines.search import Limit
from engines.ultimate import levels
from engines.ultimate.position import Ultimate

if TYPE_CHECKING:
    from engines.search.masters.driver import MasterSearch
    from engines.search.masters.trainer import Trainer

_CUTOFF_DEPTH = 6
"""This is the depth with every board open. Each closed board narrows the tree, and adds a ply."""


def _cutoff_limit(position: Position) -> Limit:
    assert isinstance(position, Ultimate)
    return Limit(time=2.0, depth=_CUTOFF_DEPTH + len(position.closed_boards))


def _make_search(weights: Path | None) -> "MasterSearch":
    from engines.ultimate.master.search import make_search

    return make_search(weights)


def _trainer() -> "Trainer":
    from engines.ultimate.master.training import TRAINER

    return TRAINER


def _neural(game: str, random: Random, **options: Any) -> Strategy:
    from engines.ultimate.neural.strategy import Neural

    return Neural(game, random, **options)


def _codingame_engine(game: str, random: Random, **options: Any) -> Strategy:
    from engines.ultimate.codingame.client import CodingameEngine

    return CodingameEngine(game, random, **options)


_NEURAL = BotInfo(
    "neural",
    "Looks one move ahead, and judges by a small network that learned by playing.",
    {"ultimate": Implementation(_neural)},
    {"weights": WEIGHTS},
    takes_limit=False,
)
_CODINGAME = BotInfo(
    "codingame",
    "An outside engine that speaks CodinGame's protocol: codingame:path=COMMAND.",
    {"ultimate": Implementation(_codingame_engine, is_ours=False)},
    {"path": COMMAND, "deadline": DEADLINE},
    takes_limit=False,
    can_be_hurried=False,
)
_MEDIUM = Skill(depth=3, noise=0.02)

PROFILE = Profile(
    network=Network(_make_search, _trainer),
    chances_slope=1.6,
    ladder=Ladder(
        Rung(362, Skill(depth=1, oversight=0.8, caution=0.1, noise=0.6)),
        Rung(600, Skill(depth=1, oversight=0.5, caution=0.3, noise=0.12), "beginner"),
        Rung(830, Skill(depth=1.6, oversight=0.3, caution=0.5, noise=0.1)),
        Rung(1048, Skill(depth=2, oversight=0.2, caution=0.7, noise=0.08), "easy"),
        Rung(1255, Skill(depth=2.5, oversight=0.08, caution=0.9, noise=0.04)),
        Rung(1404, _MEDIUM, "medium"),
        Rung(1653, replace(_MEDIUM, master_share=0.6, nodes=300, margin=0.3)),
        Rung(1835, replace(_MEDIUM, master_share=1, nodes=300, margin=0.3), "hard"),
        Rung(2042, replace(_MEDIUM, master_share=1, nodes=4000, margin=0.15)),
        Rung(2224, replace(_MEDIUM, master_share=1, nodes=50_000, margin=0.03), "master"),
    ),
    plain_player=levels.choose,
    sparring_partners=("cutoff", "mcts"),
    bots=[_NEURAL],
    protocols=[_CODINGAME],
    default_limits={"cutoff": _cutoff_limit},
)
