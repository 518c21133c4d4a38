"""Tic-tac-toe: which side has more lines that it has begun and can still finish."""

import math

from engines.games import Position, Side
from engines.textbook.evaluation import Evaluation, Term
from engines.tictactoe.position import LINES

_KINDS = {"open rows": LINES[:3], "open columns": LINES[3:6], "open diagonals": LINES[6:]}


def terms(position: Position) -> list[Term]:
    def count(side: Side, lines: tuple[tuple[int, int, int], ...]) -> int:
        return sum({position.cells[cell] for cell in line} - {None} == {side} for line in lines)

    mover = position.turn
    return [
        Term(name, count(mover, lines), count(mover.opponent, lines))
        for name, lines in _KINDS.items()
    ]


EVALUATION = Evaluation(terms, cap=1, scale=2 / math.log(3))
