"""Every algorithm on one position, side by side."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from engines.bots import available_bots
from engines.games import Position
from engines.search import Limit, SearchResult

_TREE_SEARCHES = ("minimax", "alphabeta", "cutoff")
_OTHERS = ("mcts", "neural", "master")

Think = Callable[[str, Limit], SearchResult]
"""Runs a fresh bot of this name on the position."""


@dataclass(frozen=True)
class Verdict:
    bot: str
    result: SearchResult


def algorithms(game: str) -> list[str]:
    present = {info.name for info in available_bots(game)}
    return [name for name in _TREE_SEARCHES + _OTHERS if name in present]


def compare(position: Position, limit: Limit, think: Think) -> Iterator[Verdict]:
    """The tree searches go exactly as deep as minimax gets within the limit.

    Where that is the end of the game, `cutoff` stops at its own depth, which is its point.
    """
    reach = think("minimax", limit)
    depth = Limit(depth=max(1, reach.depth))
    is_solved = reach.depth >= position.cells.count(None)
    for bot in algorithms(position.game):
        if bot in _TREE_SEARCHES:
            yield Verdict(bot, think(bot, Limit() if bot == "cutoff" and is_solved else depth))
        else:
            yield Verdict(bot, think(bot, replace(limit, depth=None)))
