"""Black's winning strategy, as a graph of plans.

A plan is a move for Black, and the plan that follows each of White's replies. It names no position,
so one plan serves wherever it happens to win.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.gomoku.proof.windows import POINTS

BY_FOURS = 0
"""This plan has no moves of its own: Black wins by making a four at every turn."""

PLAN = np.dtype([("move", "i4"), ("default", "i4"), ("first_branch", "i4"), ("branch_count", "i4")])
"""The `default` plan follows every reply that has no branch."""
BRANCH = np.dtype([("reply", "i4"), ("plan", "i4")])

Arrays = dict[str, NDArray[Any]]


class Strategy:
    """A plan leads only to plans with lower numbers. Its arrays may have unused room at the end."""

    def __init__(self) -> None:
        self.plans, self.branches = np.zeros(1, PLAN), np.zeros(0, BRANCH)
        self.plan_count, self._branch_count = 1, 0
        self._numbers: dict[tuple[int, ...], int] = {}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Strategy":
        """Raise a ValueError for numbers that compiled code could not safely index by."""
        moves, defaults, counts, replies, plans = (
            arrays[name].astype(np.int64, casting="safe")
            for name in ("moves", "defaults", "branch_counts", "replies", "plans")
        )
        numbers = np.arange(len(moves))
        shapes_fit = moves.shape == defaults.shape == counts.shape == (len(moves),)
        if not (shapes_fit and len(moves) and replies.shape == plans.shape == (counts.sum(),)):
            raise ValueError("its arrays do not fit together")
        bounds = [(moves, POINTS), (replies, POINTS), (counts, POINTS)]
        bounds += [(defaults, np.maximum(numbers, 1)), (plans, np.repeat(numbers, counts))]  # type: ignore[list-item]
        if not all(((values >= 0) & (values < bound)).all() for values, bound in bounds):
            raise ValueError("it names a point or a plan that there is not")
        strategy = cls()
        starts = np.cumsum(counts) - counts
        strategy.plans = np.asarray(
            np.rec.fromarrays([moves, defaults, starts, counts], PLAN)
        ).view(PLAN)
        strategy.branches = np.asarray(np.rec.fromarrays([replies, plans], BRANCH)).view(BRANCH)
        strategy.plan_count, strategy._branch_count = len(moves), len(replies)
        return strategy

    def to_arrays(self) -> Arrays:
        plans, branches = self.plans[: self.plan_count], self.branches[: self._branch_count]
        return {
            "moves": plans["move"].astype(np.uint8),
            "defaults": plans["default"],
            "branch_counts": plans["branch_count"].astype(np.uint8),
            "replies": branches["reply"].astype(np.uint8),
            "plans": branches["plan"],
        }

    def add(self, move: int, default: int, branches: Mapping[int, int]) -> int:
        """Return the number of this plan, which is added if it is new."""
        for plan in range(len(self._numbers) + 1, self.plan_count):
            self._numbers[
                _key(self.move_of(plan), self.default_of(plan), self.branches_of(plan))
            ] = plan
        key = _key(move, default, branches)
        if key not in self._numbers:
            first, count = self._branch_count, len(branches)
            self.plans = _with_room(self.plans, self.plan_count + 1)
            self.branches = _with_room(self.branches, first + count)
            self.plans[self.plan_count] = (move, default, first, count)
            for index, pair in enumerate(sorted(branches.items()), first):
                self.branches[index] = pair
            self._numbers[key] = self.plan_count
            self.plan_count += 1
            self._branch_count += count
        return self._numbers[key]

    def move_of(self, plan: int) -> int:
        return int(self.plans["move"][plan])

    def default_of(self, plan: int) -> int:
        return int(self.plans["default"][plan])

    def branches_of(self, plan: int) -> dict[int, int]:
        *_, first, count = self.plans[plan].item()
        return dict(self.branches[first : first + count].tolist())

    def after(self, plan: int, reply: int) -> int:
        return self.branches_of(plan).get(reply, self.default_of(plan))

    def copy_from(self, other: "Strategy", roots: Iterable[int]) -> dict[int, int]:
        """Add some plans and all that they lead to. Return the new numbers by the old ones."""
        found, waiting = {BY_FOURS}, list(roots)
        while waiting:
            if (plan := waiting.pop()) not in found:
                found.add(plan)
                waiting += [other.default_of(plan), *other.branches_of(plan).values()]
        numbers = {BY_FOURS: BY_FOURS}
        for plan in sorted(found - {BY_FOURS}):
            branches = {reply: numbers[then] for reply, then in other.branches_of(plan).items()}
            numbers[plan] = self.add(other.move_of(plan), numbers[other.default_of(plan)], branches)
        return numbers


def _key(move: int, default: int, branches: Mapping[int, int]) -> tuple[int, ...]:
    return move, default, *(number for pair in sorted(branches.items()) for number in pair)


def _with_room(items: NDArray[Any], count: int) -> NDArray[Any]:
    return items if count <= len(items) else np.concatenate([items, np.zeros(count, items.dtype)])
