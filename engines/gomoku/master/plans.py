"""Which attack the prover expects to win, by the attacks before it and those that won elsewhere.

A *story* is a key of the moves so far, less the defender's fours and their blocks. A *plan* is the
same, of the attacker's moves alone. Doubt and trust are in sixteenths of a logit.
"""

import numpy as np

from engines.gomoku.kernel.stones import POINTS
from engines.gomoku.master.board import MAX_PLY, Board, key_after, threat_at
from engines.gomoku.master.patterns import FOUR, THREE
from engines.gomoku.master.vcf import in_line_with
from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array, Struct, array

_FOUR_DOUBT, _THREE_DOUBT, _QUIET_DOUBT = 0, 8, 22
_MOST_POLICY_DOUBT, _DISTRUST_OF_THE_POLICY = 80, 2
"""The policy's say is limited, since the main search finds the wins that look likely."""
_DOUBT_PER_BREAK = 10
"""This is added for each recent attack that it is not in line with, since threats build on threats.
"""
_NOVELTY_DOUBT = 6
_SAME_PLAN_TRUST, _SAME_STORY_TRUST = 8, 24
_WINNERS = 1 << 16


class Step(Struct):
    story: int
    plan: int
    last_attack: int
    earlier_attack: int


class Plans(Struct):
    steps: Array = array(Step, MAX_PLY + 1)
    winners: Array = array(np.int16, _WINNERS)
    """It has the attack that last won after a story or a plan, since most defences change nothing.
    """
    has_won: Array = array(np.uint8, 2, POINTS)
    """It says whether a side's attack on a point has won anywhere in this search."""


@inlined
def start_plan(plans: Plans, attacker: int) -> None:
    step = plans.steps[0]
    step.story, step.plan, step.last_attack, step.earlier_attack = attacker, 2 + attacker, 0, 0


@inlined
def extend_plan(plans: Plans, board: Board, move: int, is_attacker: bool, must_block: int) -> None:
    plans.steps[board.ply + 1] = plans.steps[board.ply]
    step, change = plans.steps[board.ply + 1], board.key ^ key_after(board, move)
    if is_attacker and not must_block:
        step.story ^= change
        step.plan ^= change
        step.last_attack, step.earlier_attack = move, step.last_attack
    elif not is_attacker and (must_block or threat_at(board, board.turn, move) < FOUR):
        step.story ^= change


@inlined
def note_win(plans: Plans, board: Board, attack: int) -> None:
    step = plans.steps[board.ply]
    plans.winners[step.story & _WINNERS - 1] = plans.winners[step.plan & _WINNERS - 1] = attack
    plans.has_won[board.turn & 1, attack] = True


@inlined
def trust_in(plans: Plans, board: Board, attack: int) -> int:
    step = plans.steps[board.ply]
    if attack == plans.winners[step.story & _WINNERS - 1]:
        return _SAME_STORY_TRUST
    return _SAME_PLAN_TRUST if attack == plans.winners[step.plan & _WINNERS - 1] else 0


@inlined
def doubt_of(plans: Plans, board: Board, attack: int, policy_doubt: int) -> int:
    if trust_in(plans, board, attack):
        return 0
    step, threat = plans.steps[board.ply], threat_at(board, board.turn, attack)
    doubt = min(_MOST_POLICY_DOUBT, policy_doubt) // _DISTRUST_OF_THE_POLICY
    doubt += _FOUR_DOUBT if threat >= FOUR else _THREE_DOUBT if threat >= THREE else _QUIET_DOUBT
    if step.last_attack and not _are_in_line(attack, step.last_attack):
        doubt += _DOUBT_PER_BREAK * (1 if _are_in_line(attack, step.earlier_attack) else 2)
    return doubt if plans.has_won[board.turn & 1, attack] else doubt + _NOVELTY_DOUBT


@inlined
def _are_in_line(point: int, other: int) -> bool:
    return in_line_with(point, other >> 5) >> (other & 31) & 1 != 0
