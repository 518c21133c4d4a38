"""Checks that a plan wins against every defence. It rests on the rules alone.

A side has a *four* if it holds four points of a window and the fifth is empty. Black follows a plan
like this:

1. If Black can make five, Black does.
2. If the plan is `BY_FOURS`, and the search in `fours.py` finds such a win, Black plays that.
3. If White has a four, and the plan's move is not the block, Black blocks. White's next reply is
   then answered as the last one would have been.
4. Otherwise Black plays the plan's move.

In Renju the plan fails if any of these moves but a five may be a foul.

Why most replies need not be tried
----------------------------------
The checker first lets White pass, and checks the plan that follows. That leaves a *footprint*: the
points that Black used in any line, and each window's *crowding*, which is the most white stones
that it held after any black move while it had no black stone.

Now put a white stone on a point that Black never used, and whose windows all have a crowding of
two or less. Every black move and five of every line is still there to be played, since the point is
not among them, and none has become a foul, as `fouls.py` explains. After each black move the
stone's windows hold at most three white stones, so it never forces Black to play otherwise. White
has no new replies either. The same lines therefore win, and no later. Only the other replies, and
those that the plan names, are tried one by one.

The footprint that is handed up must hold for those untried replies too. So after a pass every
window counts one stone more, and by induction the argument holds for any number of untried replies.
"""

import numpy as np

from engines.gomoku.proof.board import Board, point_of_five, put
from engines.gomoku.proof.fours import Footprint, may_stand, record, win_by_fours
from engines.gomoku.proof.strategy import BY_FOURS
from engines.gomoku.proof.windows import BLACK, EMPTY, NO_POINT, PASS, POINTS, WHITE, WINDOW_COUNT
from engines.search.compiler.jit import compiled, entry, inlined
from engines.search.compiler.struct import Array, Struct, array

FAILS = 0
"""A check returns this in place of the number of plies that the win takes."""

_MOST_TURNS, _VERDICTS = 48, 100_003


class Verdict(Struct):
    """A check that has held. Lines often lead to the same position, as by fours in any order."""

    plan: int
    plies: int
    stones: Array = array(np.uint8, POINTS)
    footprint: Footprint


class Notes(Struct):
    """The first three have an entry for each of Black's turns in the line that is being checked."""

    footprints: Array = array(Footprint, _MOST_TURNS + 1)
    to_try: Array = array(np.uint8, _MOST_TURNS + 1, POINTS + 1)
    line: Array = array(np.int16, _MOST_TURNS + 1, 2)
    """It has Black's move and White's reply. After a failure, it is the line that failed."""
    turns: int
    """The line has this many."""
    verdicts: Array = array(Verdict, _VERDICTS)


@entry
def check(
    board: Board, notes: Notes, plans: Array, branches: Array, longest: Array, plan: int, last: int
) -> int:
    """Return the plies in which a plan wins with Black to move, or `FAILS`.

    `last` is the plan of Black's last move. `longest` is raised to the most plies that each plan
    was seen to take. Afterwards `to_try[0]` marks where a white stone could spoil the plan.
    """
    plies = _check(board, notes, plans, branches, longest, plan, last, 0)
    _mark_replies(board, notes.footprints[0], notes.to_try[0])
    return plies


@compiled
def _check(
    board: Board,
    notes: Notes,
    plans: Array,
    branches: Array,
    longest: Array,
    plan: int,
    last: int,
    turn: int,
) -> int:
    footprint, notes.turns = notes.footprints[turn], turn
    _clear(footprint)

    # Black's move, by the four steps above.
    if plan == BY_FOURS or point_of_five(board, BLACK) != NO_POINT:
        move, plies = win_by_fours(board, footprint)
        if move != NO_POINT:
            return plies
    block = point_of_five(board, WHITE)
    is_interrupted = block != NO_POINT and (plan == BY_FOURS or plans[plan].move != block)
    if is_interrupted:
        plan = last
    move = block if is_interrupted else plans[plan].move
    board.steps_left -= 1
    if plan == BY_FOURS or board.stones[move] != EMPTY or turn == _MOST_TURNS:
        return FAILS
    put(board, move, BLACK)
    record(board, move, footprint)
    holds, slowest = may_stand(board, move), 0

    # White's replies, the pass first, unless they have been tried in this position before.
    verdict = notes.verdicts[(board.key + plan) % _VERDICTS]
    if holds and verdict.plan == plan and _has_these_stones(verdict, board):
        slowest = verdict.plies
        _merge(board, footprint, verdict.footprint, 0)
    else:
        following, to_try, reply = notes.footprints[turn + 1], notes.to_try[turn], PASS
        while holds and reply >= 0:
            if reply == PASS or (to_try[reply] and board.stones[reply] == EMPTY):
                notes.line[turn, 0], notes.line[turn, 1] = move, reply
                answer = _answer(plans[plan], branches, reply)
                put(board, reply, EMPTY if reply == PASS else WHITE)
                plies = _check(board, notes, plans, branches, longest, answer, plan, turn + 1)
                put(board, reply, EMPTY)
                holds, slowest = plies != FAILS, max(slowest, plies)
                _merge(board, footprint, following, 1 if reply == PASS else 0)
            if reply == PASS:
                _mark_replies(board, following, to_try)
                for index in range(plans[plan].branch_count):
                    to_try[branches[plans[plan].first_branch + index].reply] = True
            reply -= 1
        if holds:
            _keep(verdict, board, plan, slowest, footprint)
    put(board, move, EMPTY)
    if holds and not is_interrupted:
        longest[plan] = max(longest[plan], slowest + 2)
    return slowest + 2 if holds else FAILS


@inlined
def _answer(plan: Array, branches: Array, reply: int) -> int:
    for index in range(plan.first_branch, plan.first_branch + plan.branch_count):
        if branches[index].reply == reply:
            return int(branches[index].plan)
    return int(plan.default)


@compiled
def _mark_replies(board: Board, footprint: Footprint, to_try: Array) -> None:
    for point in range(POINTS):
        to_try[point] = footprint.used[point]
    for window in range(WINDOW_COUNT):
        if footprint.crowding[window] >= 3:
            for index in range(5):
                to_try[board.windows[window, index]] = True


@compiled
def _merge(board: Board, footprint: Footprint, following: Footprint, extra_stones: int) -> None:
    for point in range(POINTS):
        footprint.used[point] |= following.used[point]
    for window in range(WINDOW_COUNT):
        is_open = board.sums[window] % WHITE == 0
        crowding = following.crowding[window] + extra_stones if is_open else 0
        footprint.crowding[window] = max(footprint.crowding[window], crowding)


@compiled
def _clear(footprint: Footprint) -> None:
    for point in range(POINTS):
        footprint.used[point] = False
    for window in range(WINDOW_COUNT):
        footprint.crowding[window] = 0


@inlined
def _has_these_stones(verdict: Verdict, board: Board) -> bool:
    differences = 0
    for point in range(POINTS):
        differences += verdict.stones[point] != board.stones[point]
    return differences == 0


@compiled
def _keep(verdict: Verdict, board: Board, plan: int, plies: int, footprint: Footprint) -> None:
    verdict.plan, verdict.plies = plan, plies
    for point in range(POINTS):
        verdict.stones[point] = board.stones[point]
    _clear(verdict.footprint)
    _merge(board, verdict.footprint, footprint, 0)
