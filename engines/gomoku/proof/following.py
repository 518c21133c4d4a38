"""Follows a proof through a game, by the steps that `checker.py` lists."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engines.gomoku.proof.proof import Proof
from engines.gomoku.proof.strategy import BY_FOURS
from engines.gomoku.proof.windows import BLACK, CENTRE, EMPTY, PASS, POINTS, WHITE, WINDOWS

Stones = NDArray[Any]
FourSearch = Callable[[Stones], tuple[int, int] | None]
"""It returns the first move and the plies of Black's quickest win by fours, if there is one."""


class Turn(NamedTuple):
    """It is one of Black's turns."""

    move: int
    plies: int
    """Black makes five within this many, the move included."""
    plan: int
    last: int
    """These two are what the checker is given for this turn."""
    replier: int
    """White's reply is looked up in this plan."""


def turn_after(proof: Proof, moves: Sequence[int], search: FourSearch | None) -> Turn | None:
    """Return Black's turn after these moves, or None if Black has left the proof.

    The moves lie as the proof's do. Without a search, it ends where the fours begin.
    """
    stones = np.zeros(POINTS + 1, np.uint8)
    turn: Turn | None = Turn(CENTRE, proof.length, BY_FOURS, BY_FOURS, BY_FOURS)
    for number, (black, white) in enumerate(zip(moves[::2], moves[1::2], strict=True)):
        if turn is None or black != turn.move:
            return None
        stones[black], stones[white], stones[PASS] = BLACK, WHITE, EMPTY
        plan = proof.strategy.after(turn.replier, white) if number else proof.roots[white]
        turn = _turn(proof, stones, plan, turn, search)
    return turn


def _turn(
    proof: Proof, stones: Stones, plan: int, before: Turn, search: FourSearch | None
) -> Turn | None:
    last, plies = before.replier, before.plies - 2
    if (five := point_of_five(stones, BLACK, is_exact=proof.needs_exactly_five)) is not None:
        return Turn(five, 1, plan, last, BY_FOURS)
    if plan == BY_FOURS:
        if search is None:
            return None
        if (found := search(stones)) is not None:
            return Turn(*found, plan, last, BY_FOURS)
    block = point_of_five(stones, WHITE, is_exact=False)
    if block is not None and (plan == BY_FOURS or proof.strategy.move_of(plan) != block):
        return None if last == BY_FOURS else Turn(block, plies, plan, last, last)
    if plan == BY_FOURS:
        return None
    return Turn(
        proof.strategy.move_of(plan), min(plies, int(proof.lengths[plan])), plan, last, plan
    )


def point_of_five(stones: Stones, colour: int, *, is_exact: bool) -> int | None:
    windows = WINDOWS[stones[WINDOWS[:, :5]].sum(axis=1) == 4 * colour]
    if is_exact:
        windows = windows[(stones[windows[:, 5:]] != colour).all(axis=1)]
    points = windows[:, :5][stones[windows[:, :5]] == EMPTY]
    return int(points[0]) if len(points) else None
