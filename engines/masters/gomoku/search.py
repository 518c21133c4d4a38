"""The Gomoku master's search, as its driver sees it."""

from pathlib import Path

import numpy as np

from engines.games import Move, Position
from engines.kernels.gomoku.stones import STRIDE, decode, encode
from engines.masters.context import UNDECIDED
from engines.masters.driver import USUAL_MEGABYTES, MasterSearch
from engines.masters.gomoku.board import Board, choose_rule, load_position
from engines.masters.gomoku.network import Network, build_network
from engines.masters.gomoku.parameters import SHIPPED_WEIGHTS, Weights
from engines.masters.gomoku.prover import Node, Prover, prove
from engines.masters.gomoku.pvs import search_root
from engines.masters.gomoku.ranking import GomokuStack
from engines.masters.weights import load_record
from engines.search.values import plies_to_win

_PROVER_SHARE, _EXTRA_PROVER_SHARE = 0.1, 0.5
_EXTRA_FROM, _EXTRA_NODES = 200_000, 4_000_000
"""Of all nodes. The extra share waits until the main search has had the most useful of its own."""
_LEAST_PROVER_NODES = 500


class GomokuSearch(MasterSearch):
    def __init__(self, weights: Weights, megabytes: int = USUAL_MEGABYTES) -> None:
        self._stack = GomokuStack.allocate()
        super().__init__(self._stack.context, megabytes)
        self.board = Board.allocate()
        self._weights, self._network = weights, Network.allocate()
        self._prover = Prover.allocate()
        self._proof_nodes = Node.allocate_many(len(self.table) // 8)
        self._attackers: list[int] = []
        self._nodes_proving = 0
        self._setting: tuple[int, str | None] | None = None

    def load(self, position: Position) -> None:
        if self._setting != (position.size, position.rule):
            self._setting = position.size, position.rule
            choose_rule(self.board, position)
            build_network(self._network, self._weights, self.board.stones)
            load_position(self.board, position)
            # So that it is compiled with the rest, and not in the middle of a timed search.
            self.run_prover(position.turn, 0)
            self.forget()
        load_position(self.board, position)

    def forget(self) -> None:
        super().forget()
        self._stack.killers[:], self._stack.history[:] = 0, 0
        # A new array takes no memory until it is used, which in quick searches is never.
        self._proof_nodes = Node.allocate_many(len(self._proof_nodes))

    def prove(self, is_first_pass: bool) -> int:
        budget = self.budget
        if is_first_pass:
            self._attackers, self._nodes_proving = [self.board.turn, 1 - self.board.turn], 0
        nodes = int(budget.nodes)
        extra = min(max(0, nodes - _EXTRA_FROM), _EXTRA_NODES)
        due = int(_PROVER_SHARE * nodes + _EXTRA_PROVER_SHARE * extra) - self._nodes_proving
        if due < _LEAST_PROVER_NODES:
            return 0
        for attacker in self._attackers.copy():
            value = self.run_prover(attacker, due // len(self._attackers))
            if value != UNDECIDED:
                self._attackers.remove(attacker)
                if plies := plies_to_win(value):
                    return plies
        self._nodes_proving += int(budget.nodes) - nodes
        return 0

    def run_prover(self, attacker: int, nodes: int) -> int:
        """Go on with one side's proof in the loaded position, for about this many nodes."""
        prover = self._prover
        prover.attacker, prover.last_node = attacker, self.budget.nodes + nodes
        return prove(self.board, self._network, self._stack, self.table, prover, self._proof_nodes)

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
