"""The Ultimate master's search, as its driver sees it."""

from pathlib import Path

from engines.games import Move, Position
from engines.search.masters.driver import USUAL_MEGABYTES, MasterSearch
from engines.search.masters.weights import load_record
from engines.ultimate.kernel import state as states
from engines.ultimate.master.network import SHIPPED_WEIGHTS, Weights, build_network
from engines.ultimate.master.pvs import search_root
from engines.ultimate.master.ranking import UltimateStack

_MARKS_WHEN_SOLVED, _FEWEST_MOVES_TO_GO = 52, 5
"""By about this many marks the search solves the game at once, so time saved for later is lost."""


class UltimateSearch(MasterSearch):
    PASSES_AFTER_A_PROOF = 16
    """A pass is cheap here, and it takes many to reach a win that begins with an unlikely move."""

    def __init__(self, weights: Weights, megabytes: int = USUAL_MEGABYTES) -> None:
        self._stack = UltimateStack.allocate()
        super().__init__(self._stack.context, megabytes)
        self.state = states.State.allocate()
        self._network = build_network(weights)
        self._rule: str | None = None

    def load(self, position: Position) -> None:
        if self._rule != position.rule:
            self._rule = position.rule
            self.forget()
        self.state = states.load(position)

    def forget(self) -> None:
        super().forget()
        stack = self._stack
        stack.history[:], stack.pattern_history[:], stack.destination_history[:] = 0, 0, 0
        stack.corrections.tables[:] = 0

    def search(self, depth: int, alpha: int, beta: int) -> int:
        return search_root(self.state, self._network, self._stack, self.table, depth, alpha, beta)

    def moves_to_go(self) -> float:
        return max(_FEWEST_MOVES_TO_GO, (_MARKS_WHEN_SOLVED - int(self.state.ply)) / 2)

    def is_solved(self) -> bool:
        return bool(self._stack.is_certain)

    def decode(self, move: int) -> Move:
        return states.decode(move, 9)

    def fallback(self, position: Position) -> Move:
        return position.legal_moves()[0]


def make_search(weights: Path | None) -> UltimateSearch:
    return UltimateSearch(load_record(weights or SHIPPED_WEIGHTS, Weights))
