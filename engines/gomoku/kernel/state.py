"""A game of Gomoku for the textbook searches. A move is a point."""

import numpy as np

from engines.games import Position
from engines.gomoku.kernel.renju import is_forbidden
from engines.gomoku.kernel.stones import (
    POINTS,
    Stones,
    board_points,
    holders,
    makes_five,
    set_up,
    toggle,
)
from engines.search.compiler.intrinsics import as_int
from engines.search.compiler.jit import compiled, inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.kernel import DRAWN, LOST, MAX_MOVES, ONGOING
from engines.search.rng import Rng, roll


class State(Struct):
    stones: Stones
    turn: int
    status: int
    empty: Array = array(np.uint16, MAX_MOVES)
    """The first `empty_count` are the empty points, in no order."""
    empty_count: int
    slot: Array = array(np.uint16, POINTS)
    """It says where a point is in `empty`, or where it was before it was played."""
    sort_scores: Array = array(np.int32, MAX_MOVES)


def load(position: Position) -> State:
    state = State.allocate()
    set_up(state.stones, position)
    state.turn = position.turn
    empty = board_points(position.size)[holders(position) < 0]
    state.empty[: len(empty)] = empty
    state.empty_count = len(empty)
    state.slot[empty] = np.arange(len(empty))
    return state


@inlined
def play(state: State, move: int) -> None:
    state.empty_count -= 1
    filler = state.empty[state.empty_count]
    state.empty[state.slot[move]] = filler
    state.slot[filler] = state.slot[move]

    if makes_five(state.stones, state.turn, move):
        state.status = LOST
    elif state.empty_count == 0:
        state.status = DRAWN
    toggle(state.stones, state.turn, move)
    state.turn = 1 - state.turn
    if state.stones.has_fouls and state.status == ONGOING and not _has_legal_move(state):
        state.status = LOST if _opponent_has_room_for_five(state) else DRAWN


@compiled
def _has_legal_move(state: State) -> bool:
    for index in range(state.empty_count):
        if not is_forbidden(state.stones, state.turn, state.empty[index]):
            return True
    return False


@compiled
def _opponent_has_room_for_five(state: State) -> bool:
    """Give the opponent every empty point, one after the other, and then lift those stones."""
    opponent, has_room = 1 - state.turn, False
    for index in range(state.empty_count):
        has_room |= makes_five(state.stones, opponent, state.empty[index])
        toggle(state.stones, opponent, state.empty[index])
    for index in range(state.empty_count):
        toggle(state.stones, opponent, state.empty[index])
    return has_room


@inlined
def undo(state: State, move: int) -> None:
    state.turn = 1 - state.turn
    toggle(state.stones, state.turn, move)
    state.status = ONGOING

    filler = state.empty[state.slot[move]]
    state.empty[state.empty_count] = filler
    state.slot[filler] = state.empty_count
    state.empty[state.slot[move]] = move
    state.empty_count += 1


@inlined
def legal_moves(state: State, moves: Array) -> int:
    count = 0
    for index in range(state.empty_count):
        if not is_forbidden(state.stones, state.turn, state.empty[index]):
            moves[count] = state.empty[index]
            count += 1
    return count


@inlined
def random_move(state: State, dice: Rng) -> int:
    while True:
        point = as_int(state.empty[roll(dice, state.empty_count)])
        if not is_forbidden(state.stones, state.turn, point):
            return point
