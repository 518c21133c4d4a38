"""Drives a master's compiled search: iterative deepening, aspiration windows and MultiPV."""

import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from engines.games import Move, Position
from engines.search.budget import UNLIMITED, supervise
from engines.search.limit import USUAL_MOVES_TO_GO, Limit
from engines.search.masters.context import PLY, VALUE_PER_LOGIT, SearchContext
from engines.search.masters.pacing import Pace
from engines.search.masters.transposition import new_table
from engines.search.request import SearchRequest
from engines.search.result import Candidate, SearchResult
from engines.search.values import INFINITY, PROVEN, plies_to_win, score_of

MAX_DEPTH = 99
USUAL_MEGABYTES = 32

_LEAST_NODES = 2000
_FIRST_WINDOW = 40
_DEPTH_FOR_WINDOWS = 4
_DEPTH_FOR_A_FORCED_MOVE = 3
"""This is deep enough for a value to show."""


class Line(NamedTuple):
    value: int
    moves: list[int]
    nodes: int


class MasterSearch(ABC):
    """A subclass holds one game's board, network and search record."""

    PASSES_AFTER_A_PROOF = 4
    """They may find a quicker win, or a longer defence."""

    def __init__(self, context: SearchContext, megabytes: int) -> None:
        self.context = context
        self.budget = context.budget
        self.budget.least_nodes = _LEAST_NODES
        self.table = new_table(megabytes)
        self._root_value = 0
        self._is_helper = False
        self.helpers: list[MasterSearch] = []

    @abstractmethod
    def load(self, position: Position) -> None: ...

    @abstractmethod
    def search(self, depth: int, alpha: int, beta: int) -> int:
        """Search the loaded position once."""

    @abstractmethod
    def decode(self, move: int) -> Move: ...

    @abstractmethod
    def fallback(self, position: Position) -> Move:
        """Return a plausible move, for when the search has none to give."""

    def prove(self, is_first_pass: bool, is_forced: bool) -> int:
        """Before a pass, look for a forced result by other means, and put it in the table.

        Returns its length in plies, or 0.
        """
        return 0

    def moves_to_go(self) -> float:
        """Return over how many of its own moves to share out a clock, in the loaded position."""
        return USUAL_MOVES_TO_GO

    def add_helper(self, helper: "MasterSearch") -> None:
        """Add a helper, which fills the table from a thread of its own (Lazy SMP)."""
        helper.table, helper._is_helper = self.table, True
        self.helpers.append(helper)

    def forget(self) -> None:
        self.table.view("u1").fill(0)
        self.context.age = 0

    def run(self, request: SearchRequest, line_count: int = 1) -> SearchResult:
        for search in (*self.helpers, self):
            search.load(request.position)
        limit = request.limit
        usual, longest = limit.usual_and_longest_time(self.moves_to_go())
        # Time that a limit on the move would take away anyway is not worth saving.
        results = self._results(request, line_count, usual if usual != longest else None)
        supervised = replace(request, limit=Limit(longest, limit.nodes, limit.depth))
        with self._helped(line_count):
            result = supervise(results, self.budget, supervised)
        return replace(
            result, nodes=result.nodes + sum(int(one.budget.nodes) for one in self.helpers)
        )

    def deepen(
        self, deepest: int = MAX_DEPTH, line_count: int = 1, stride: int = 1
    ) -> Iterator[tuple[int, list[Line]]]:
        """Yield each depth and its best lines, until the budget ends or all is known."""
        context = self.context
        context.age = (context.age + 1) % 256
        context.root_choices = 1
        lines: list[Line] = []
        passes_since_proof = least_depth = 0
        for depth in range(1, min(deepest, MAX_DEPTH) + 1, stride):
            # A prover's win is seldom the quickest, so the passes go on until they could see one.
            if not passes_since_proof and not self._is_helper:
                least_depth = self.prove(depth == 1, depth > 1 and self._is_forced(line_count))
            found: list[Line] = []
            is_solved = True
            while len(found) < min(line_count, context.root_choices):
                context.barred_count = len(found)
                line = self._aspire(
                    depth, lines[len(found)].value if len(found) < len(lines) else 0
                )
                if line is None:
                    break
                context.barred[len(found)] = line.moves[0]
                found.append(line)
                is_solved = is_solved and self.is_solved() and abs(line.value) < PROVEN
            if self.budget.exhausted:
                # What this pass did finish is better than the last pass's word on those moves.
                if found:
                    firsts = {line.moves[0] for line in found}
                    older = [line for line in lines if line.moves[0] not in firsts]
                    yield max(1, depth - 1), (found + older)[:line_count]
                return
            if not found:
                return
            lines = sorted(found, key=lambda line: -line.value)
            yield depth, lines
            passes_since_proof = passes_since_proof + 1 if abs(lines[0].value) >= PROVEN else 0
            is_forced = self._is_forced(line_count) and depth >= _DEPTH_FOR_A_FORCED_MOVE
            is_settled = passes_since_proof > self.PASSES_AFTER_A_PROOF and depth >= least_depth
            if is_forced or is_settled or is_solved:
                return

    @contextmanager
    def _helped(self, line_count: int) -> Iterator[None]:
        threads = []
        for number, helper in enumerate(self.helpers):
            budget, helper.context.age = helper.budget, self.context.age
            budget.halt[0], budget.exhausted = False, False
            budget.nodes, budget.least_nodes, budget.node_limit = 0, 0, UNLIMITED
            # Threads at the same depth would mostly repeat each other.
            passes = helper.deepen(line_count=line_count, stride=1 + (number + 1) % 2)
            threads.append(
                threading.Thread(target=deque, args=(passes, 0), name="helper", daemon=True)
            )
            threads[-1].start()
        try:
            yield
        finally:
            for helper in self.helpers:
                helper.budget.halt[0] = True
            for thread in threads:
                thread.join()

    def is_solved(self) -> bool:
        """Return whether the last search's value rests on no guess."""
        return False

    def _is_forced(self, line_count: int) -> bool:
        """Analysis, which asks for several lines, wants the value of even an only move."""
        return bool(self.context.root_choices == 1) and line_count == 1

    def _aspire(self, depth: int, guess: int) -> Line | None:
        """Search in an aspiration window around the last value, and widen it as needed."""
        context, budget = self.context, self.budget
        width = (
            _FIRST_WINDOW if depth >= _DEPTH_FOR_WINDOWS and abs(guess) < PROVEN else 2 * INFINITY
        )
        alpha, beta = max(-INFINITY, guess - width), min(INFINITY, guess + width)
        best, nodes_before = None, budget.nodes
        while True:
            value = self._root_value = self.search(depth * PLY, alpha, beta)
            if length := context.line_lengths[0]:
                line = Line(
                    int(context.root_value),
                    context.lines[0, :length].tolist(),
                    int(budget.nodes - nodes_before),
                )
                # Until every move has been tried, a loss is only that move's.
                if not (budget.exhausted and line.value <= -PROVEN) and line.value > alpha:
                    best = line
            if budget.exhausted or alpha < value < beta:
                return best
            width = 2 * INFINITY if abs(value) >= PROVEN else 2 * width
            if value <= alpha:
                alpha = max(-INFINITY, value - width)
            else:
                beta = min(INFINITY, value + width)

    def _results(
        self, request: SearchRequest, line_count: int, usual_time: float | None
    ) -> Iterator[SearchResult]:
        """With a usual time, the search paces itself around that."""
        has_result, pace = False, Pace()
        for depth, lines in self.deepen(request.limit.depth or MAX_DEPTH, line_count):
            has_result = True
            result = SearchResult.ranking(list(map(self._candidate, lines)), depth)
            yield replace(result, is_forced=self._is_forced(line_count))
            if usual_time is not None:
                deserved = usual_time * pace.after_pass(lines[0].moves[0], lines[0].value)
                if request.elapsed >= deserved:
                    return
        if not has_result:
            yield self._result_without_a_line(request.position)

    def _result_without_a_line(self, position: Position) -> SearchResult:
        """The search was cut short, or else it proved a loss against which no move is any use."""
        move = self.fallback(position)
        if self.budget.exhausted or self._root_value > -PROVEN:
            return SearchResult(move)
        loss = Candidate(move, -1.0, 1, plies_to_win(self._root_value), (move,))
        return SearchResult.ranking([loss], depth=1)

    def _candidate(self, line: Line) -> Candidate:
        moves = tuple(map(self.decode, line.moves))
        score = score_of(line.value, 2 * VALUE_PER_LOGIT)
        return Candidate(moves[0], score, line.nodes, plies_to_win(line.value), moves)
