"""The Gomoku master's search, as its driver sees it."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from engines.games import Move, Position
from engines.gomoku.kernel.stones import STRIDE, decode, encode
from engines.gomoku.master.board import Board, choose_rule, load_position
from engines.gomoku.master.network import Network, build_network
from engines.gomoku.master.parameters import RENJU_WEIGHTS, SHIPPED_WEIGHTS, Weights
from engines.gomoku.master.patterns import FOUR
from engines.gomoku.master.prover import Node, Prover, prove
from engines.gomoku.master.pvs import search_root
from engines.gomoku.master.ranking import GomokuStack
from engines.search.masters.context import UNDECIDED, moves_by_score
from engines.search.masters.driver import USUAL_MEGABYTES, MasterSearch
from engines.search.masters.transposition import new_table
from engines.search.masters.weights import load_record
from engines.search.values import plies_to_win

_PROVER_SHARE, _EXTRA_PROVER_SHARE = 0.15, 3
_EXTRA_FROM, _EXTRA_NODES = 150_000, 1_000_000
"""These go with each node of the main search.

The extra share waits until that is well under way.
"""
_NODES_FOR_A_FORCED_MOVE = 20_000
_LEAST_PROVER_NODES = 500


class _Question(NamedTuple):
    """Can this side win with such threats? The open questions share the prover's nodes."""

    attacker: int
    least_threat: int
    share: int


class GomokuSearch(MasterSearch):
    def __init__(
        self,
        weights: Weights,
        megabytes: int = USUAL_MEGABYTES,
        renju_weights: Weights | None = None,
    ) -> None:
        self._stack = GomokuStack.allocate()
        super().__init__(self._stack.context, megabytes)
        self.board = Board.allocate()
        self._weights, self._network = weights, Network.allocate()
        self._renju_weights = weights if renju_weights is None else renju_weights
        self._prover = Prover.allocate()
        self._proof_nodes = Node.allocate_many(len(self.table) // 8)
        self._questions: list[_Question] = []
        self._nodes_proving = 0
        self._setting: tuple[int, str | None] | None = None

    def load(self, position: Position) -> None:
        if self._setting != (position.size, position.rule):
            self._setting = position.size, position.rule
            choose_rule(self.board, position)
            weights = self._renju_weights if self.board.stones.has_fouls else self._weights
            build_network(self._network, weights, self.board.stones)
            load_position(self.board, position)
            # So that it is compiled with the rest, and not in the middle of a timed search.
            self.run_prover(position.turn, 0)
            self.forget()
        load_position(self.board, position)

    def forget(self) -> None:
        super().forget()
        stack = self._stack
        for lessons in stack.killers, stack.history, stack.replies, stack.corrections.tables:
            lessons.fill(0)
        self._prover.plans.winners.fill(0)
        # A new array takes no memory until it is used, which in quick searches is never.
        self._proof_nodes = Node.allocate_many(len(self._proof_nodes))

    def prove(self, is_first_pass: bool, is_forced: bool) -> int:
        budget, mover = self.budget, self.board.turn
        if is_first_pass:
            self._nodes_proving = 0
            self._prover.plans.has_won.fill(False)
            self._questions = [
                _Question(mover, FOUR, 3),
                _Question(mover, 0, 3),
                _Question(1 - mover, 0, 1),
            ]
        nodes = int(budget.nodes)
        searched = nodes - self._nodes_proving
        extra = min(max(0, searched - _EXTRA_FROM), _EXTRA_NODES)
        earned = int(_PROVER_SHARE * searched + _EXTRA_PROVER_SHARE * extra)
        if is_forced:
            earned = min(_NODES_FOR_A_FORCED_MOVE, int(_PROVER_SHARE * budget.node_limit))
        due = earned - self._nodes_proving
        if due < _LEAST_PROVER_NODES:
            return 0
        shares = sum(question.share for question in self._questions)
        for question in self._questions.copy():
            allowance = due * question.share // shares
            value = self.run_prover(question.attacker, allowance, question.least_threat)
            if value != UNDECIDED:
                self._questions.remove(question)
                if plies := plies_to_win(value):
                    return plies
        self._nodes_proving += int(budget.nodes) - nodes
        return 0

    def run_prover(self, attacker: int, nodes: int, least_threat: int = 0) -> int:
        """Go on with one side's proof in the loaded position, for about this many nodes."""
        prover = self._prover
        prover.attacker, prover.least_threat = attacker, least_threat
        prover.last_node = self.budget.nodes + nodes
        return prove(self.board, self._network, self._stack, self.table, prover, self._proof_nodes)

    def search(self, depth: int, alpha: int, beta: int) -> int:
        return search_root(self.board, self._network, self._stack, self.table, depth, alpha, beta)

    def likeliest_moves(self) -> list[int]:
        """Return the moves that the last search weighed, in the order in which it tried them."""
        keys = self._stack.keys[0, : self.context.root_choices]
        return moves_by_score(keys)

    def decode(self, move: int) -> Move:
        return decode(move, 0)

    def fallback(self, position: Position) -> Move:
        """Return the point where the most is at stake, and of those the nearest to a stone."""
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
    """A user's file plays under every rule."""
    if weights:
        return GomokuSearch(load_record(weights, Weights))
    return GomokuSearch(
        load_record(SHIPPED_WEIGHTS, Weights), renju_weights=load_record(RENJU_WEIGHTS, Weights)
    )


def compile_search() -> None:
    """Compile the main search alone, by calling it with a budget of no nodes."""
    search_root(Board.allocate(), Network.allocate(), GomokuStack.allocate(), new_table(1), 1, 0, 1)
