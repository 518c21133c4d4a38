"""Calls the checker's search for a win by fours on any stones."""

import numpy as np

from engines.gomoku.proof.board import Board, empty_board, set_point
from engines.gomoku.proof.following import Stones
from engines.gomoku.proof.fours import Footprint, find_win_by_fours
from engines.gomoku.proof.windows import NO_POINT

NO_LIMIT = 2**60


class FourSearcher:
    def __init__(self, rule: str) -> None:
        self._board = empty_board(rule)
        self._footprint = Footprint.allocate()

    def __call__(self, stones: Stones) -> tuple[int, int] | None:
        set_up(self._board, stones)
        self._board.steps_left = NO_LIMIT
        move, plies = find_win_by_fours(self._board, self._footprint)
        return None if move == NO_POINT else (move, plies)


def set_up(board: Board, stones: Stones) -> None:
    for point in np.flatnonzero(board.stones != stones).tolist():
        set_point(board, point, int(stones[point]))
