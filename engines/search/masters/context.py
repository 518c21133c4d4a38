"""What the masters' compiled searches share with their Python driver, `driver.py`."""

import numpy as np

from engines.search.budget import Budget
from engines.search.compiler.intrinsics import as_int
from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.kernel import MAX_MOVES
from engines.search.values import INFINITY

PLY = 16
"""Depths count sixteenths of a ply, so that reductions and extensions can be gentle."""
LONGEST_LINE = 128
NO_MOVE = -1

VALUE_PER_LOGIT = 256
"""A network gives the log of the odds of winning; a search works in these integer steps of it."""
_LARGEST_GUESS = 16 * VALUE_PER_LOGIT

_MOVE_BITS = 11
_NO_KEY = -(1 << 31)
FIRST_KEY = (1 << 31) - 1

LOG: Array = np.rint(PLY * np.log(np.arange(MAX_MOVES + 2).clip(1))).astype(np.int64)
"""These are natural logarithms, in sixteenths."""

UNDECIDED = INFINITY + 1
"""It stands in place of a value, for a position that must be searched."""

LARGEST_SCORE = 1 << 14
STORED_MOVE_SCORE = 1 << 18
"""It puts the table's move before any that the network scores."""


class SearchContext(Struct):
    budget: Budget
    age: int
    """It counts the searches that have used the table."""
    last_vcf_node: int
    """Gomoku's current look for a VCF must give up at this node."""
    root_choices: int
    """It says how many moves at the root are worth a thought."""
    barred_count: int
    barred: Array = array(np.int16, MAX_MOVES)
    """These root moves are left out, so that the next best can be found (MultiPV)."""
    root_value: int
    """It belongs to `lines[0]`, which an interrupted search leaves either empty or sound."""
    line_lengths: Array = array(np.int64, LONGEST_LINE + 1)
    lines: Array = array(np.int16, LONGEST_LINE + 1, LONGEST_LINE + 1)
    """This is the triangular PV table: `lines[ply]` is the best play from the node at that ply."""


@inlined
def value_of(logit: float) -> int:
    return int(max(-_LARGEST_GUESS, min(_LARGEST_GUESS, logit * VALUE_PER_LOGIT)))


@inlined
def note_best(context: SearchContext, ply: int, move: int, value: int) -> None:
    """The line from here is now this move, and then the line just found after it."""
    length = context.line_lengths[ply + 1]
    context.lines[ply, 0] = move
    for index in range(length):
        context.lines[ply, index + 1] = context.lines[ply + 1, index]
    context.line_lengths[ply] = length + 1
    if ply == 0:
        context.root_value = value


@inlined
def note_last_move(context: SearchContext, ply: int, move: int, value: int) -> int:
    """Note a move whose value is known without a search, and return that value."""
    context.line_lengths[ply + 1] = 0
    note_best(context, ply, move, value)
    return value


@inlined
def is_barred(context: SearchContext, ply: int, move: int) -> bool:
    if ply == 0:
        for index in range(context.barred_count):
            if context.barred[index] == move:
                return True
    return False


@inlined
def move_score(logit: float) -> int:
    return int(max(-LARGEST_SCORE, min(LARGEST_SCORE, logit * PLY)))


@inlined
def sort_key(score: int, move: int) -> int:
    """Return a move and its score in one number, which sorts by the score."""
    return score << _MOVE_BITS | move


@inlined
def move_in(key: int) -> int:
    return key & (1 << _MOVE_BITS) - 1


@inlined
def score_in(key: int) -> int:
    return key >> _MOVE_BITS


def moves_by_score(keys: Array) -> list[int]:
    return [key % (1 << _MOVE_BITS) for key in sorted(keys.tolist(), reverse=True)]


@inlined
def next_key(keys: Array, count: int, previous: int) -> int:
    """Return the highest key below the previous one.

    Most nodes need only a few, so nothing is sorted.
    """
    best, ceiling = np.int32(_NO_KEY), np.int32(previous)
    for index in range(count):
        best = max(best, keys[index] if keys[index] < ceiling else np.int32(_NO_KEY))
    return as_int(best)
