"""Minimax: try every move and every reply, and assume that each side picks its best.

This is the negamax form. A value is always for the side to move, so both sides maximise, and a
value changes sign on its way up the tree. The calls to `report` only keep the books.
"""

import math

from engines.games import Position
from engines.search import SearchResult
from engines.textbook.events import Observer
from engines.textbook.report import Report
from engines.textbook.values import Evaluate, Line, Order, leaf_value, moves_to_try


def minimax(
    position: Position,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    *,
    order: Order | None = None,
    observer: Observer | None = None,
) -> SearchResult:
    """Look `depth` plies ahead, or to the end. Without `evaluate`, the horizon is worth 0."""
    report = Report(position, depth, observer)

    def search(position: Position, ply: int) -> tuple[float, Line]:
        """Return the position's value, and the best play from it."""
        report.entered(position)
        if position.outcome is not None or ply == depth:
            value = leaf_value(position, ply, evaluate)
            report.valued(position, value)
            return value, ()

        best = -math.inf
        best_line: Line = ()
        for move in moves_to_try(position, order):
            their_value, replies = search(position.play(move), ply + 1)
            value, line = -their_value, (move, *replies)
            report.backed_up(position, line, value)
            if value > best:
                best, best_line = value, line
        return best, best_line

    search(position, 0)
    return report.result()
