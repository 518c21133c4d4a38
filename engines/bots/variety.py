"""Varies a master's openings, so that no game can be learned by heart and won again."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from engines.games import Position
from engines.search import Candidate, Limit, SearchRequest, SearchResult

LineSearch = Callable[[SearchRequest, int], SearchResult]
"""It searches the given number of best moves (MultiPV)."""


@dataclass(frozen=True)
class Variety:
    margin: float = 0.03
    """It says how far a move's score may fall short of the best. At 0 nothing is varied."""
    plies: int = 6
    """This is the length of the opening."""
    choices: int = 3
    """It says how many of the best moves are weighed. Those within the margin have even chances."""

    def covers(self, position: Position) -> bool:
        return len(position.cells) - position.cells.count(None) < self.plies

    def search(self, search: LineSearch, request: SearchRequest, random: Random) -> SearchResult:
        """Search for one line.

        A search to a given depth is never varied, since builds are compared so.
        """
        if not self.margin or request.limit.depth or not self.covers(request.position):
            return search(request, 1)
        # Asked for several lines, a master would spend all its time on an only move.
        if search(replace(request, limit=Limit(depth=1), on_progress=None), 1).is_forced:
            return search(request, 1)
        if report := request.on_progress:
            request = replace(request, on_progress=lambda result: report(_with_one_line(result)))
        result = search(request, self.choices)
        if result.win_in is not None or not result.candidates:
            return _with_one_line(result)
        least = (result.score or 0) - self.margin
        sound = [
            one for one in result.candidates if one.win_in is None and (one.score or 0) >= least
        ]
        return _playing(_any_image(random.choice(sound), request.position, random), result)


def _any_image(choice: Candidate, position: Position, random: Random) -> Candidate:
    """Pick any mirror image of a move that the board's symmetry makes equal to it."""
    fixing = [at for at, image in enumerate(position.symmetries()) if image.key == position.key]
    at, size = random.choice(fixing), position.size
    line = tuple(move.symmetries(size)[at] for move in choice.line)
    return replace(choice, move=choice.move.symmetries(size)[at], line=line)


def _with_one_line(result: SearchResult) -> SearchResult:
    return replace(result, candidates=result.candidates[:1])


def _playing(choice: Candidate, result: SearchResult) -> SearchResult:
    """The score stays that of the best move, since it is the position's."""
    return replace(result, move=choice.move, line=choice.line, candidates=(choice,))


MASTER_VARIETY = Variety()
