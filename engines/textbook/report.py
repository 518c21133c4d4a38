"""A tree search's bookkeeping, kept apart so that the algorithms show nothing but themselves."""

import math
import time
from dataclasses import replace

from engines.games import Position
from engines.search import Candidate, Limit, SearchResult
from engines.search.request import check_root
from engines.textbook.events import BackedUp, CutOff, Entered, Observer, Valued
from engines.textbook.values import Line, plies_to_win, score_of


class Report:
    """It counts the nodes, tells the observer, and makes the result."""

    def __init__(self, root: Position, depth: int | None, observer: Observer | None) -> None:
        check_root(root)
        self._depth = min(Limit(depth=depth).depth or len(root.cells), root.cells.count(None))
        self._root_ply = len(root.moves)
        self._observer = observer
        self._started = time.perf_counter()
        self._nodes = self._cutoffs = 0
        self._open: list[tuple[int, float]] = []
        """For each position being searched, it has the nodes before it, and its beta."""
        self._candidates: list[tuple[float, Candidate]] = []

    def entered(self, position: Position, alpha: float = -math.inf, beta: float = math.inf) -> None:
        self._open.append((self._nodes, beta))
        self._nodes += 1
        if self._observer:
            self._observer(Entered(self._path(position), alpha, beta))

    def valued(self, position: Position, value: float) -> None:
        if self._observer:
            self._observer(Valued(self._path(position), value))

    def backed_up(self, position: Position, line: Line, value: float) -> None:
        """`line` starts with the move from `position` that has just been searched."""
        nodes_before, reply_beta = self._open.pop()
        nodes = self._nodes - nodes_before
        if self._observer:
            self._observer(BackedUp((*self._path(position), line[0]), value, nodes))
        if len(self._open) == 1:
            self._add_candidate(line, value, nodes, is_exact=-value < reply_beta or nodes == 1)

    def cut_off(self, position: Position, value: float, beta: float, skipped: Line) -> None:
        if skipped:
            self._cutoffs += 1
            if self._observer:
                self._observer(CutOff(self._path(position), value, beta, skipped))

    def result(self) -> SearchResult:
        """Of equal moves the first is played: under pruning, only its value is sure."""
        ranked = [one for _, one in sorted(self._candidates, key=lambda pair: -pair[0])]
        result = SearchResult.ranking(ranked, self._depth, self._nodes)
        return replace(result, seconds=time.perf_counter() - self._started)

    def _add_candidate(self, line: Line, value: float, nodes: int, is_exact: bool) -> None:
        win_in = plies_to_win(value) if is_exact or value < 0 else None
        known = line if is_exact else line[:1]
        one = Candidate(line[0], score_of(value), nodes, win_in, known, is_exact, self._cutoffs)
        self._candidates.append((value, one))
        self._cutoffs = 0

    def _path(self, position: Position) -> Line:
        return position.moves[self._root_ply :]
