"""What a game can say about its bots. The defaults serve any game that has a kernel."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from engines.bots.info import BotInfo, Implementation
from engines.bots.ladder import Ladder, Rung, Skill
from engines.games import GAMES, Position
from engines.search import Candidate, Limit, SearchRequest, SearchResult

if TYPE_CHECKING:
    from engines.bots.proofs import Proofs, Proven
    from engines.search.masters.driver import MasterSearch
    from engines.search.masters.trainer import Trainer

_MCTS_LADDER = Ladder(
    Rung(600, Skill(master_share=1, nodes=5), "beginner"),
    Rung(900, Skill(master_share=1, nodes=40), "easy"),
    Rung(1200, Skill(master_share=1, nodes=400), "medium"),
    Rung(1500, Skill(master_share=1, nodes=10_000), "hard"),
    Rung(1800, Skill(master_share=1, nodes=100_000), "master"),
    is_measured=False,
)


PlainPlayer = Callable[[SearchRequest, Skill, Random], SearchResult]


@dataclass(frozen=True)
class Network:
    """The parts of a master that has a network. They import Numba, and so wait until called."""

    make_search: Callable[[Path | None], "MasterSearch"]
    """It takes a file of weights, or None for the shipped ones."""
    trainer: Callable[[], "Trainer"]
    halves: tuple[Callable[[], object], Callable[[], object]] | None = None
    """Each compiles about half of the master, so that two processes can share that work.

    The first starts a little sooner, and its process goes on to prepare the whole bot.
    """


@dataclass(frozen=True)
class Profile:
    network: Network | None = None
    master: Implementation | None = None
    """This is a master without a network. With neither, MCTS plays the master's part."""
    solve: Callable[[Position], list[Candidate]] | None = None
    """In a game that is solved, it returns every move with its exact result."""
    proofs: "Callable[[], Proofs] | None" = None
    """It returns the proofs that the first side wins, which are slow to import."""
    chances_slope: float = 1.0
    """It stretches the master's log-odds to match its results. `inarow train chances` fits it."""

    ladder: Ladder = _MCTS_LADDER
    """It has the levels and the rungs between them. `inarow bench levels` rates them."""
    plain_player: PlainPlayer | None = None
    """It plays the lower levels, in plain Python. Without one, the master does, with few nodes."""
    bots: Sequence[BotInfo] = ()
    """These bots play only this game."""
    protocols: Sequence[BotInfo] = ()
    """These are the protocols by which outside engines play it."""

    sparring_partners: tuple[str, str] = ("medium", "medium")
    """These two bots make a close contest, and are the ones to watch by default."""

    default_limits: Mapping[str, Callable[[Position], Limit]] = field(default_factory=dict)
    """It has a limit for each textbook bot, by name, for which one second a move is not right."""
    cutoff_depth: int | None = None
    """`cutoff` stops at this depth by default, in a game that it would otherwise solve."""
    tree_size: int | None = None
    """This is the number of nodes in the whole game, if they can be searched in a blink."""
    random_plies: int = 4
    """This is the length of the arena's random openings."""
    needs_even_openings: bool = False
    """It says whether random openings would decide too many games.

    The arena has books for such a game.
    """

    @property
    def ratings(self) -> Mapping[str, float]:
        """Return each level's rating, or nothing if they were not measured."""
        levels = self.ladder.levels if self.ladder.is_measured else {}
        return {name: rung.rating for name, rung in levels.items()}


_PLAIN_PROFILE = Profile()


def profile_of(game: str) -> Profile:
    return GAMES[game].profile or _PLAIN_PROFILE


def proofs_of(game: str) -> "Proofs | None":
    load = profile_of(game).proofs
    return None if load is None else load()


def look_up_proof(position: Position) -> "Proven | None":
    """Return what the game's proof says of a position, without any compiled code."""
    proofs = proofs_of(position.game)
    return None if proofs is None else proofs.reader(searches=False)(position)
