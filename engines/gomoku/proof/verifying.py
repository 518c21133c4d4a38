"""Has the checker go through a whole proof, or through some of its branches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.gomoku.proof import checker
from engines.gomoku.proof.board import empty_board
from engines.gomoku.proof.following import Stones, turn_after
from engines.gomoku.proof.four_search import NO_LIMIT, FourSearcher, set_up
from engines.gomoku.proof.proof import Proof, first_replies
from engines.gomoku.proof.strategy import BY_FOURS, Strategy
from engines.gomoku.proof.windows import BLACK, CENTRE, EMPTY, PASS, POINTS, SIZE, WHITE, move_at

Line = tuple[int, ...]
"""It has the moves from the empty board, as the proof's lie, up to one of Black's turns."""

_REPLIES_IN_A_SAMPLE = 4
"""A sample goes this many of White's moves deep, and checks all that lies below."""
_SHARE_ANYWHERE = 0.2
"""This share of those moves are on any point. The others are among those that a plan names."""


class Checker:
    """It remembers what has held, and so serves one strategy only. That may grow meanwhile."""

    def __init__(self, rule: str, strategy: Strategy) -> None:
        self.board = empty_board(rule)
        self.notes, self._strategy = checker.Notes.allocate(), strategy
        self.longest: NDArray[Any] = np.zeros(0, np.int16)

    def check(self, plan: int, last: int = BY_FOURS, steps: int = NO_LIMIT) -> int:
        """Return the plies in which a plan wins on `board`, or `FAILS`."""
        plans, branches = self._strategy.plans, self._strategy.branches
        if len(self.longest) < len(plans):
            self.longest = np.pad(self.longest, (0, len(plans) - len(self.longest)))
        self.board.steps_left = steps
        return checker.check(self.board, self.notes, plans, branches, self.longest, plan, last)


@dataclass
class Verifier:
    """It checks all that follows one line, as in a worker process."""

    proof: Proof = field(repr=False)

    def __call__(self, line: Line) -> str:
        """Return the flaw, or the empty string if there is none."""
        proof, own = self.proof, self._checker
        turn = turn_after(proof, line, self._search)
        if turn is None:
            return f"it has no move after {_text(line)}"
        set_up(own.board, stones_of(line))
        plies = own.check(turn.plan, turn.last)
        if plies == checker.FAILS:
            below = own.notes.line[: own.notes.turns].ravel().tolist()
            return f"it does not win after {_text([*line, *below])}"
        if plies > turn.plies or (own.longest[: len(proof.lengths)] > proof.lengths).any():
            return f"a win takes longer than it claims, at or after {_text(line)}"
        return ""

    @cached_property
    def _checker(self) -> Checker:
        return Checker(self.proof.rule, self.proof.strategy)

    @cached_property
    def _search(self) -> FourSearcher:
        return FourSearcher(self.proof.rule)


def missing_reply(proof: Proof) -> str:
    for reply in first_replies(proof.rule):
        if not proof.frames_for(reply):
            return f"it has no move after {_text([CENTRE, reply])}"
    return ""


def all_lines(proof: Proof) -> list[Line]:
    """The nearest replies come first, since they take longest to check."""
    return [(CENTRE, reply) for reply in sorted(proof.roots, key=distance_from_the_centre)]


def sampled_lines(proof: Proof, count: int, random: Random) -> Iterator[Line]:
    for _ in range(count):
        line: Line = (CENTRE, random.choice(sorted(proof.roots)))
        while len(line) < 2 * _REPLIES_IN_A_SAMPLE:
            turn = turn_after(proof, line, None)
            if turn is None or turn.plies == 1:
                break
            empty = [point for point in range(POINTS) if point not in (*line, turn.move)]
            named = [point for point in proof.strategy.branches_of(turn.replier) if point in empty]
            replies = named if named and random.random() > _SHARE_ANYWHERE else empty
            line += (turn.move, random.choice(replies))
        yield line


def stones_of(line: Sequence[int]) -> Stones:
    stones = np.zeros(POINTS + 1, np.uint8)
    stones[list(line[::2])], stones[list(line[1::2])] = BLACK, WHITE
    stones[PASS] = EMPTY
    return stones


def distance_from_the_centre(point: int) -> tuple[int, int]:
    """Return the greater of the distances across and down, and then the lesser."""
    row, column = (abs(place - SIZE // 2) for place in divmod(point, SIZE))
    return max(row, column), min(row, column)


def _text(line: Sequence[int]) -> str:
    return " ".join("(far away)" if point == PASS else str(move_at(point)) for point in line)
