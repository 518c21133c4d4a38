"""Alpha-beta: minimax that skips the moves that cannot change the result.

The side to move is already sure of `alpha` elsewhere, and the opponent can already hold it to
`beta`. A value inside that window is exact; one outside it is only a bound. The sooner good moves
are tried, the more is skipped. The calls to `report` only keep the books.
"""

import math

from engines.games import Position
from engines.search import SearchResult
from engines.textbook.events import Observer
from engines.textbook.report import Report
from engines.textbook.values import Evaluate, Line, Order, leaf_value, moves_to_try


def alphabeta(
    position: Position,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    *,
    order: Order | None = None,
    observer: Observer | None = None,
) -> SearchResult:
    """Return the move and the value of `minimax`, from fewer positions."""
    report = Report(position, depth, observer)

    def search(position: Position, ply: int, alpha: float, beta: float) -> tuple[float, Line]:
        """Return the position's value for the side to move, and the best play from it."""
        report.entered(position, alpha, beta)
        if position.outcome is not None or ply == depth:
            value = leaf_value(position, ply, evaluate)
            report.valued(position, value)
            return value, ()

        best = -math.inf
        best_line: Line = ()
        moves = moves_to_try(position, order)
        for tried, move in enumerate(moves, 1):
            # The opponent sees the same window from the other side.
            their_value, replies = search(position.play(move), ply + 1, -beta, -alpha)
            value, line = -their_value, (move, *replies)
            report.backed_up(position, line, value)
            if value > best:
                best, best_line = value, line
            alpha = max(alpha, best)
            if alpha >= beta:
                # The opponent will not let the game come here, so the other moves need no look.
                report.cut_off(position, best, beta, skipped=tuple(moves[tried:]))
                break
        return best, best_line

    search(position, 0, -math.inf, math.inf)
    return report.result()
