"""Step 2: the kernel, with the imports that 53318ad gave its author."""

import numpy as np
from engines.kernels.dice import roll
from engines.kernels.intrinsics import count_bits
from engines.kernels.jit import inlined
from engines.kernels.record import Record

from engines.games import Move
from engines.kernels.interface import DRAWN, LOST, ONGOING

EVALUATION_SCALE = 1.0
FULL = 0xFFFF
LINES = np.array(
    [
        sum(1 << 4 * (y + step * down) + x + step * right for step in range(3))
        for x in range(4)
        for y in range(4)
        for right, down in ((1, 0), (0, 1), (1, 1), (-1, 1))
        if 0 <= x + 2 * right < 4 and y + 2 * down < 4
    ]
)


class State(Record):
    own: int
    other: int
    status: int


def load(position):
    state = State.allocate()
    state.own, state.other = (
        sum(1 << cell for cell, holder in enumerate(position.cells) if holder is side)
        for side in (position.turn, position.turn.opponent)
    )
    return state


decode = Move.from_cell


@inlined
def play(state, move):
    state.own, state.other = state.other, state.own | 1 << move
    if state.own | state.other == FULL:
        state.status = DRAWN
    for line in LINES:
        if state.other & line == line:
            state.status = LOST


@inlined
def undo(state, move):
    state.own, state.other, state.status = state.other ^ 1 << move, state.own, ONGOING


@inlined
def legal_moves(state, moves):
    count = 0
    for cell in range(16):
        if not (state.own | state.other) >> cell & 1:
            moves[count] = cell
            count += 1
    return count


promising_moves = legal_moves


@inlined
def random_move(state, dice):
    while True:
        cell = roll(dice, 16)
        if not (state.own | state.other) >> cell & 1:
            return cell


@inlined
def evaluate(state):
    centre = 0x0660
    return count_bits(state.own & centre) - count_bits(state.other & centre)
