"""The bots of Gomoku."""

from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from engines.bots.info import COMMAND, DEADLINE, BotInfo, Implementation
from engines.bots.ladder import Ladder, Rung, Skill
from engines.bots.profile import Network, Profile
from engines.bots.protocol import Strategy
from engines.games import new_game
from engines.gomoku import levels

if TYPE_CHECKING:
    from engines.bots.proofs import Proofs
    from engines.search.masters.driver import MasterSearch
    from engines.search.masters.trainer import Trainer


def _make_search(weights: Path | None) -> "MasterSearch":
    from engines.gomoku.master.search import make_search

    return make_search(weights)


def _compile_search_and_proof() -> None:
    from engines.gomoku.master.search import compile_search

    compile_search()
    _proofs().reader(searches=True)


def _compile_prover() -> None:
    _make_search(None).load(new_game("gomoku"))


def _trainer() -> "Trainer":
    from engines.gomoku.master.training import TRAINER

    return TRAINER


def _proofs() -> "Proofs":
    from engines.gomoku.proof.proofs import PROOFS

    return PROOFS


def _gomocup_engine(game: str, random: Random, **options: Any) -> Strategy:
    from engines.gomoku.gomocup.client import GomocupEngine

    return GomocupEngine(game, random, **options)


_GOMOCUP = BotInfo(
    "gomocup",
    "An outside engine that speaks the Gomocup protocol: gomocup:path=COMMAND.",
    {"gomoku": Implementation(_gomocup_engine, is_ours=False)},
    {"path": COMMAND, "deadline": DEADLINE},
    can_be_hurried=False,
    extras="info.",
)
_MEDIUM = Skill(depth=3, caution=0.8, noise=0.15)

PROFILE = Profile(
    network=Network(_make_search, _trainer, (_compile_prover, _compile_search_and_proof)),
    proofs=_proofs,
    chances_slope=0.78,
    ladder=Ladder(
        Rung(164, Skill(depth=1, oversight=0.7, caution=1.5, noise=3)),
        Rung(600, Skill(depth=1, oversight=0.22, caution=1.5, noise=2.5), "beginner"),
        Rung(800, Skill(depth=1.1, oversight=0.16, caution=0.8, noise=1.1)),
        Rung(1064, Skill(depth=1.4, oversight=0.1, caution=0.55, noise=0.5), "easy"),
        Rung(1304, Skill(depth=2.1, oversight=0.04, caution=0.7, noise=0.3)),
        Rung(1554, _MEDIUM, "medium"),
        Rung(1900, replace(_MEDIUM, master_share=0.6, nodes=400, margin=0.4)),
        Rung(2267, replace(_MEDIUM, master_share=1, nodes=400, margin=0.4), "hard"),
        Rung(2434, replace(_MEDIUM, master_share=1, nodes=4000, margin=0.2)),
        Rung(2581, replace(_MEDIUM, master_share=1, nodes=50_000, margin=0.03), "master"),
    ),
    plain_player=levels.choose,
    protocols=[_GOMOCUP],
    needs_even_openings=True,
)
