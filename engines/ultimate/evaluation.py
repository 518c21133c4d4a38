"""Ultimate: won boards, and progress toward lines on both scales."""

import functools

from engines.games import Position, Side
from engines.textbook.evaluation import Evaluation, Term
from engines.tictactoe.position import LINES
from engines.ultimate.boards import move_at
from engines.ultimate.kernel.terms import (
    BOARD_IMPORTANCE,
    FREE_MOVE,
    LARGE_SCALE,
    LINE_PROGRESS,
    SCALE,
    WON_BOARD,
)
from engines.ultimate.position import Ultimate

_CELLS = [[move_at(board, cell).cell(9) for cell in range(9)] for board in range(9)]


def terms(position: Position) -> list[Term]:
    assert isinstance(position, Ultimate)
    sides = position.turn, position.turn.opponent
    is_free = position.forced_board is None and len(position.closed_boards) < 8
    return [
        Term("won boards", *(WON_BOARD * position.board_winners.count(side) for side in sides)),
        Term("large lines", *(_large_lines(position, side) for side in sides)),
        Term("small lines", *(_small_lines(position, side) for side in sides)),
        Term("free move", FREE_MOVE if is_free else 0, 0),
    ]


def _large_lines(position: Ultimate, side: Side) -> int:
    # A drawn board blocks a line as the opponent's does.
    holders = tuple(
        side.opponent if winner is None and board in position.closed_boards else winner
        for board, winner in enumerate(position.board_winners)
    )
    return LARGE_SCALE * _progress(holders, side)


def _small_lines(position: Ultimate, side: Side) -> int:
    return sum(
        BOARD_IMPORTANCE[board] * _progress(tuple(position.cells[cell] for cell in cells), side)
        for board, cells in enumerate(_CELLS)
        if board not in position.closed_boards
    )


@functools.lru_cache(maxsize=4096)
def _progress(holders: tuple[Side | None, ...], side: Side) -> int:
    lines = ([holders[cell] for cell in line] for line in LINES)
    return sum(LINE_PROGRESS[line.count(side)] for line in lines if side.opponent not in line)


EVALUATION = Evaluation(terms, scale=SCALE)
