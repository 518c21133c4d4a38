"""Estimates a puzzle's rating from its solution. No person's results have gone into it."""

import math

from engines.games import Position
from engines.records.scored_line import ScoredLine
from engines.search.values import moves_in

_BASE, _PER_DOUBLED_LENGTH = 100, 550
_PER_TENFOLD_EFFORT, _PLAIN_NODES = 100, 1000
_FOR_A_QUIET_START, _PER_DOUBLED_CHOICE = 150, 80


def rating_of(position: Position, proof: ScoredLine, nodes: int = 0, good_moves: int = 1) -> int:
    """`proof` is the win, or the loss to be avoided, and `nodes` what the master spent on it."""
    rating = (
        _BASE
        + _PER_DOUBLED_LENGTH * math.log2(max(1, moves_in(proof.win_in or 0)))
        + _PER_TENFOLD_EFFORT * math.log10(max(1, nodes / _PLAIN_NODES))
        + (0 if proof.wins and position.effects(proof.line[0]) else _FOR_A_QUIET_START)
        - _PER_DOUBLED_CHOICE * math.log2(good_moves)
    )
    return round(rating / 10) * 10
