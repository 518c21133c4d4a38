"""Every algorithm on one position, side by side."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from engines.bots import available_bots
from engines.games import Position
from engines.search import Limit, SearchResult

_TREE_SEARCHES = ("minimax", "alphabeta", "cutoff")
_OTHERS = ("mcts", "neural", "master")
_USUAL_LIMIT = Limit(time=1.0)

Think = Callable[[str, Limit], SearchResult]
"""It runs a fresh bot of this name on the position."""


@dataclass(frozen=True)
class Verdict:
    bot: str
    result: SearchResult
    reach: int | None = None
    """It says how deep a tree search gets within the limit, where that is what holds minimax back.
    """


def algorithms(game: str) -> list[str]:
    present = {info.name for info in available_bots(game)}
    return [name for name in _TREE_SEARCHES + _OTHERS if name in present]


def compare(position: Position, limit: Limit, think: Think) -> Iterator[Verdict]:
    """The tree searches go exactly as deep as minimax gets within the limit.

    Where that is the end of the game, `cutoff` stops at its own depth, which is its point.
    """
    depth = max(1, think("minimax", limit).depth)
    is_solved = depth >= position.cells.count(None)
    is_held_back = not is_solved and depth != limit.depth
    for bot in algorithms(position.game):
        if bot not in _TREE_SEARCHES:
            yield Verdict(bot, think(bot, replace(limit, depth=None)))
            continue
        result = think(bot, Limit() if bot == "cutoff" and is_solved else Limit(depth=depth))
        reach = None
        if is_held_back and result.win_in is None:
            reach = depth if bot == "minimax" else think(bot, limit or _USUAL_LIMIT).depth
        yield Verdict(bot, result, reach)
