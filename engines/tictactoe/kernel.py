"""Tic-tac-toe as two nine-bit masks. A move is a cell in reading order."""

import math

from engines.games import Move, Position
from engines.search.compiler.intrinsics import as_int, count_bits, trailing_zeros
from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array, Struct
from engines.search.kernel import DRAWN, LOST, ONGOING
from engines.search.rng import Rng, roll
from engines.tictactoe.masks import FULL, HAS_LINE, LINE_MASKS, NTH_CELL

EVALUATION_SCALE = 2 / math.log(3)
"""With this scale a lead scores +0.5, halfway to a proven win."""


class State(Struct):
    mine: int
    """These are the cells of the side to move."""
    theirs: int
    status: int


def load(position: Position) -> State:
    state = State.allocate()
    state.mine, state.theirs = (
        sum(1 << cell for cell, holder in enumerate(position.cells) if holder is side)
        for side in (position.turn, position.turn.opponent)
    )
    return state


def decode(move: int, size: int) -> Move:
    return Move.from_cell(move, size)


@inlined
def play(state: State, move: int) -> None:
    state.mine, state.theirs = state.theirs, state.mine | 1 << move
    if HAS_LINE[state.theirs]:
        state.status = LOST
    elif state.mine | state.theirs == FULL:
        state.status = DRAWN


@inlined
def undo(state: State, move: int) -> None:
    state.mine, state.theirs = state.theirs ^ 1 << move, state.mine
    state.status = ONGOING


@inlined
def legal_moves(state: State, moves: Array) -> int:
    empty = FULL ^ (state.mine | state.theirs)
    count = count_bits(empty)
    for index in range(count):
        moves[index] = trailing_zeros(empty)
        empty &= empty - 1
    return count


promising_moves = legal_moves


@inlined
def random_move(state: State, dice: Rng) -> int:
    empty = FULL ^ (state.mine | state.theirs)
    return as_int(NTH_CELL[empty, roll(dice, count_bits(empty))])


@inlined
def evaluate(state: State) -> int:
    """Return +1, 0 or -1, by which side has more ways to win within its next two moves."""
    lead = _ways_to_win(state.mine, state.theirs) - _ways_to_win(state.theirs, state.mine)
    return max(-1, min(1, lead))


@inlined
def _ways_to_win(own: int, other: int) -> int:
    ways = 0
    for line in LINE_MASKS:
        if own & line and not other & line:
            ways += 1
    return ways
