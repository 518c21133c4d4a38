"""A game may carry a proof that the first side wins it. Its master then plays by that."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engines.games import Move, Position
from engines.search import Candidate, SearchResult
from engines.search.values import moves_in

if TYPE_CHECKING:
    from engines.system.cluster import Cluster

SEARCHING_MASTER = "master:proof=false"
"""Whatever compares moves needs this spec: a proof knows one win, and nothing of the others."""

Report = Callable[[str, int, int], object]
"""It takes the name of a stage, how much of it is done, and how much there is."""


class Proven(NamedTuple):
    """It is what a proof says of one position."""

    win_in: int
    """The game ends within this many plies. It is negative if the side to move loses."""
    moves: Sequence[Move] = ()
    """These are the winner's move and its mirror images. Other moves may win too."""


ProofReader = Callable[[Position], Proven | None]


class Proofs(ABC):
    rules: Sequence[str]
    """There is a proof for each of these rules, on the game's usual board."""

    @abstractmethod
    def file_of(self, rule: str) -> Path:
        """Return the proof that ships with the game."""

    @abstractmethod
    def reader(self, *, searches: bool) -> ProofReader:
        """One that `searches` needs compiled code. Any other lacks the last few moves."""

    @abstractmethod
    def check(
        self, path: Path, sample: int | None, seed: int, jobs: int, report: Report
    ) -> "CheckedProof":
        """Check all of a proof, or so many of its branches."""

    @abstractmethod
    def build(
        self, rule: str, folder: Path, jobs: int, cluster: "Cluster | None", report: Report
    ) -> Path:
        """Build a proof in a folder, or go on with the one there, and return its file."""


class CheckedProof(NamedTuple):
    rule: str
    win_in: int
    """It is the proof's claim for the empty board."""
    flaw: str
    """It is empty if the proof holds, and otherwise completes "The proof fails: ..."."""


def with_proof(result: SearchResult, proven: Proven, most_lines: int) -> SearchResult:
    """Return a search's result, with whatever the proof knows that the search did not find."""
    found = list(result.candidates) or [Candidate(result.move, line=result.line)]
    if proven.win_in < 0:
        losses = [_as_a_loss(one, proven.win_in) for one in found]
        return replace(result, score=-1.0, win_in=losses[0].win_in, candidates=tuple(losses))
    own = [one for one in found if one.move in proven.moves] or [Candidate(proven.moves[0])]
    others = [one for one in found if one.move not in proven.moves]
    wins = [_as_a_win(one, proven.win_in) for one in own]
    wins += [one for one in others if (one.win_in or 0) > 0]
    wins.sort(key=lambda one: one.win_in or 0)
    ranked = [*wins, *(one for one in others if (one.win_in or 0) <= 0)][:most_lines]
    return replace(SearchResult.ranking(ranked, result.depth, result.nodes), seconds=result.seconds)


def _as_a_win(candidate: Candidate, win_in: int) -> Candidate:
    if 0 < (candidate.win_in or 0) <= win_in:
        return candidate
    return Candidate(candidate.move, 1.0, candidate.nodes, win_in, (candidate.move,))


def _as_a_loss(candidate: Candidate, win_in: int) -> Candidate:
    is_quicker = win_in < (candidate.win_in or 0) < 0
    return candidate if is_quicker else replace(candidate, score=-1.0, win_in=win_in)


def in_words(proven: Proven, position: Position) -> str:
    winner = position.marks[position.turn if proven.win_in > 0 else position.turn.opponent]
    return f"It is proven that {winner} can win, in {moves_in(proven.win_in)} moves at most"
