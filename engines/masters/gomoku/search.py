"""The Gomoku master's search, as its driver sees it."""

from pathlib import Path

import numpy as np

from engines.games import Move, Position
from engines.kernels.gomoku.stones import STRIDE, decode, encode
from engines.masters.driver import USUAL_MEGABYTES, MasterSearch
from engines.masters.gomoku.board import Board, choose_rule, load_position
from engines.masters.gomoku.network import SHIPPED_WEIGHTS, Weights, build_network
from engines.masters.gomoku.pvs import GomokuStack, search_root
from engines.masters.weights import load_record


class GomokuSearch(MasterSearch):
    def __init__(self, weights: Weights, megabytes: int = USUAL_MEGABYTES) -> None:
        self._stack = GomokuStack.allocate()
        super().__init__(self._stack.context, megabytes)
        self.board = Board.allocate()
        self._network = build_network(weights)
        self._setting: tuple[int, str | None] | None = None

    def load(self, position: Position) -> None:
        if self._setting != (position.size, position.rule):
            self._setting = position.size, position.rule
            choose_rule(self.board, position)
            self.forget()
        load_position(self.board, position)

    def forget(self) -> None:
        super().forget()
        self._stack.killers[:] = 0

    def search(self, depth: int, alpha: int, beta: int) -> int:
        return search_root(self.board, self._network, self._stack, self.table, depth, alpha, beta)

    def decode(self, move: int) -> Move:
        return decode(move, 0)

    def fallback(self, position: Position) -> Move:
        """Where the most is at stake, and of such points the one nearest to the stones."""
        held = [
            Move.from_cell(cell, position.size)
            for cell, side in enumerate(position.cells)
            if side is not None
        ]
        column, row = np.mean(held, axis=0) if held else (position.size // 2,) * 2

        def urgency(move: Move) -> tuple[int, float]:
            threats = self.board.threats[:, *divmod(encode(move), STRIDE)]
            stake = max(2 * threats[position.turn] + 1, 2 * threats[position.turn.opponent])
            return stake, -abs(move.column - column) - abs(move.row - row)

        return max(position.legal_moves(), key=urgency)


def make_search(weights: Path | None) -> GomokuSearch:
    return GomokuSearch(load_record(weights or SHIPPED_WEIGHTS, Weights))
