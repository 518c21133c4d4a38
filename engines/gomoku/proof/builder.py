"""Builds winning plans. The master proposes Black's moves, and the checker has the last word."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from engines.games import Side, new_game
from engines.gomoku.master.search import make_search
from engines.gomoku.proof.board import set_point
from engines.gomoku.proof.checker import FAILS
from engines.gomoku.proof.four_search import NO_LIMIT, set_up
from engines.gomoku.proof.progress import Progress
from engines.gomoku.proof.strategy import BY_FOURS
from engines.gomoku.proof.verifying import Checker, Line, stones_of
from engines.gomoku.proof.windows import BLACK, EMPTY, NO_POINT, POINTS, SIZE, WHITE
from engines.search.masters.driver import Line as SearchLine
from engines.search.values import PROVEN, plies_to_win

_NODES = (4_000, 40_000, 400_000, 3_000_000)
"""The master is given more and more of these until it sees a win."""
_QUICK_ENOUGH = dict(zip(_NODES, (15, 25, POINTS, POINTS), strict=True))
"""A longer search often finds a quicker win, which takes far fewer plans."""
_VALUE_FOR_EACH_STONE, _VALUE_THAT_WILL_DO = 60, 900
"""Where it sees no win, a move is given up unless it has this value, or the game has hardly begun.

A true win looks ever better as the game goes on, and a doubtful line takes long to fail.
"""
_EARLY_STONES = 5
_STEPS_FOR_FOURS, _STEPS_FOR_A_HINT = 2_000, 300_000
_MOST_HINTS, _MOST_SIMILAR, _MOST_CANDIDATES, _MOST_QUIET_MOVES = 12, 2, 3, 16
_SLACK = 6
"""A plan that is used again may take this many plies more than the master expects."""
_LONGEST_GAME = 81
_SECONDS_WORTH_KEEPING = 0.01
_SIDES = {EMPTY: None, BLACK: Side.FIRST, WHITE: Side.SECOND}
_URGENCY = np.zeros(5 * WHITE + 1, int)
"""It says how much a window with each sum draws White's stones."""
_URGENCY[BLACK * np.arange(1, 5)], _URGENCY[WHITE * np.arange(1, 5)] = (3, 9, 27, 81), (2, 4, 8, 16)


class OutOfTimeError(Exception):
    """The time for this spell of work is over. The progress so far is whole."""


class Builder:
    """A *hint* is a plan that won a like position. Trying those first keeps a proof small."""

    def __init__(self, rule: str, progress: Progress) -> None:
        self._empty = new_game("gomoku", size=SIZE, rule=rule)
        self._progress, self._strategy = progress, progress.strategy
        self._checker, self._search = Checker(rule, progress.strategy), make_search(None)
        self._search.board.stones.counts_false_threes = True
        self._board, self._deadline = self._checker.board, 0.0

    def build(self, line: Line, hints: list[int], seconds: float) -> int | None:
        """Return a plan for Black after these moves, or None if none is found.

        Raise an OutOfTimeError after about this many seconds.
        """
        self._deadline = time.monotonic() + seconds
        set_up(self._board, stones_of(line))
        return self._solve(hints, _LONGEST_GAME - len(line), None, 0)

    def _solve(self, hints: list[int], most: int, expected: int | None, quiet: int) -> int | None:
        """Return a plan that wins for Black, who is to move, in about `most` plies or fewer.

        `expected` is the length that the master has already promised, and `quiet` counts the moves
        of this line for which it could promise none.
        """
        key, solved = self._board.stones.tobytes(), self._progress.solved
        if key in solved:
            return solved[key]
        if self._checker.check(BY_FOURS, steps=_STEPS_FOR_FOURS) != FAILS:
            return BY_FOURS
        if (started := time.monotonic()) > self._deadline:
            raise OutOfTimeError
        allowed = most if expected is None else min(most, expected + _SLACK)
        plan = next((hint for hint in hints if self._wins(hint, allowed)), None)
        if plan is None and most > 0:
            plan = self._solve_afresh(hints, most, expected, quiet)
        if plan not in hints or time.monotonic() - started > _SECONDS_WORTH_KEEPING:
            solved[key] = plan
        return plan

    def _wins(self, hint: int, most: int) -> bool:
        return (
            hint != BY_FOURS and FAILS < self._checker.check(hint, steps=_STEPS_FOR_A_HINT) <= most
        )

    def _solve_afresh(
        self, hints: list[int], most: int, expected: int | None, quiet: int
    ) -> int | None:
        for move, plies in self._candidates(expected, quiet):
            similar = [hint for hint in hints if hint != BY_FOURS]
            similar.sort(key=lambda hint: self._strategy.move_of(hint) != move)
            then, is_quiet = None if plies is None else plies - 2, plies is None
            with self._stone(move, BLACK):
                plan = self._answer_all(
                    move, similar[:_MOST_SIMILAR], most - 2, then, quiet + is_quiet
                )
            if plan is not None:
                return plan
        return None

    def _answer_all(
        self, move: int, similar: list[int], most: int, expected: int | None, quiet: int
    ) -> int | None:
        """Return the plan of Black's last move, with an answer to each reply that matters."""
        strategy, check = self._strategy, self._checker.check
        if self._has_white_a_four:
            return None
        default = self._solve([strategy.default_of(one) for one in similar], most, expected, quiet)
        if default is None or check(default) == FAILS:
            return None
        is_open = self._board.stones[:POINTS] == EMPTY
        replies = np.flatnonzero(self._checker.notes.to_try[0, :POINTS] & is_open).tolist()
        fours = [reply for reply in replies if 3 * WHITE in self._sums_through(reply)]
        others = [reply for reply in replies if reply not in fours]
        # A bad move is refuted soonest by a reply that is close by.
        others.sort(key=lambda reply: -_URGENCY[self._sums_through(reply)].sum())
        branches: dict[int, int] = {}
        recent: list[int] = []

        def answer(reply: int) -> bool:
            hints = [default, *(strategy.after(one, reply) for one in similar), *recent]
            with self._stone(reply, WHITE):
                plan = self._solve(list(dict.fromkeys(hints))[:_MOST_HINTS], most, expected, quiet)
                if plan == BY_FOURS and check(default, steps=_STEPS_FOR_A_HINT) != FAILS:
                    plan = default
            if plan is not None and (plan != default or reply in fours):
                branches[reply] = plan
                recent.insert(0, plan)
            return plan is not None

        if not all(map(answer, others)):
            return None
        plan = strategy.add(move, default, branches)
        # Most of White's fours only delay the plan, and then need no branch.
        if not fours or self._holds_from_before(plan, _STEPS_FOR_A_HINT):
            return plan
        if not all(map(answer, fours)):
            return None
        plan = strategy.add(move, default, branches)
        return plan if self._holds_from_before(plan, NO_LIMIT) else None

    def _holds_from_before(self, plan: int, steps: int) -> bool:
        """Check a plan whose move is already on the board."""
        move = self._strategy.move_of(plan)
        set_point(self._board, move, EMPTY)
        plies = self._checker.check(plan, steps=steps)
        set_point(self._board, move, BLACK)
        return plies != FAILS

    def _candidates(self, expected: int | None, quiet: int) -> Iterator[tuple[int, int | None]]:
        """Yield moves for Black, each with the length of the win that the master sees, if any."""
        key, known = self._board.stones.tobytes(), self._progress.quiet_moves
        stones = int(np.count_nonzero(self._board.stones))
        least = min(_VALUE_THAT_WILL_DO, _VALUE_FOR_EACH_STONE * stones)
        if key not in known:
            for nodes in _NODES:
                move, value = self._ask(nodes, expected)[0]
                if value <= -PROVEN:
                    return
                plies = plies_to_win(value)
                if plies is not None and plies <= max(expected or 0, _QUICK_ENOUGH[nodes]):
                    yield move, plies
                    break
            else:
                known[key] = [move] if value > least or stones < _EARLY_STONES else []
        if quiet >= _MOST_QUIET_MOVES or known.get(key) == []:
            return
        moves = known.setdefault(key, [])
        yield from ((move, None) for move in moves.copy())
        if len(moves) <= 1 and not self._has_white_a_four:
            lines = self._ask(_NODES[-1 if moves else -2], None, _MOST_CANDIDATES)
            more = [move for move, value in lines if value > least and move not in moves]
            moves += more
            yield from ((move, None) for move in more)

    def _ask(self, nodes: int, enough: int | None, line_count: int = 1) -> list[tuple[int, int]]:
        """Return the master's best moves and their values. A win within `enough` will do."""
        search, budget = self._search, self._search.budget
        cells = tuple(map(_SIDES.__getitem__, self._board.stones[:POINTS].tolist()))
        search.load(replace(self._empty, cells=cells))
        budget.halt[0], budget.exhausted, budget.nodes, budget.node_limit = False, False, 0, nodes
        lines: list[SearchLine] = []
        for _, lines in search.deepen(line_count=line_count):
            if 0 < (plies_to_win(lines[0].value) or 0) <= (enough or 0):
                break
        found = [(search.decode(line.moves[0]).cell(SIZE), line.value) for line in lines]
        return found or [(NO_POINT, -PROVEN)]

    @property
    def _has_white_a_four(self) -> bool:
        return bool(self._board.tally[4 * WHITE])

    def _sums_through(self, point: int) -> list[int]:
        windows = self._board.windows_through[point, : self._board.window_counts[point]]
        return list(self._board.sums[windows].tolist())

    @contextmanager
    def _stone(self, point: int, colour: int) -> Iterator[None]:
        set_point(self._board, point, colour)
        try:
            yield
        finally:
            set_point(self._board, point, EMPTY)
