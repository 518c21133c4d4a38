"""Iterative deepening: alpha-beta to one depth after another, so that a limit can end it."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from engines.games import Move, Position
from engines.search import SearchRequest, SearchResult
from engines.textbook.alphabeta import alphabeta
from engines.textbook.events import Entered, Event, LimitReachedError
from engines.textbook.values import Evaluate, Order


def deepen(
    request: SearchRequest, evaluate: Evaluate, order: Order, random: Random
) -> Iterator[SearchResult]:
    """Yield ever better results, and at least one. A pass that is cut short is lost."""
    root, limit, nodes = request.position, request.limit, 0
    # The first of several equal moves is played, so shuffling lets the seed choose.
    root_moves = list(order(root))
    random.shuffle(root_moves)
    result = SearchResult(root_moves[0])

    def best_first(position: Position) -> list[Move]:
        """The last pass's choice is likely to be good, and so to prune much."""
        moves = root_moves if position is root else order(position)
        expected = result.line[len(position.moves) - len(root.moves) :][:1]
        return sorted(moves, key=lambda move: move not in expected)

    def count(event: Event) -> None:
        nonlocal nodes
        if isinstance(event, Entered):
            if nodes == limit.nodes or request.time_left <= 0 or request.is_stopped:
                raise LimitReachedError
            nodes += 1

    empty_cells = root.cells.count(None)
    for depth in range(1, min(limit.depth or empty_cells, empty_cells) + 1):
        try:
            result = alphabeta(root, depth, evaluate, order=best_first, observer=count)
        except LimitReachedError:
            yield replace(result, nodes=nodes)
            return
        yield replace(result, nodes=nodes)
        if result.win_in is not None or (len(root_moves) == 1 and request.is_timed):
            return
