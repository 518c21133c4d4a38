"""The rules again, compiled for the bots. Each side is a mask, and a move is the number of a bit.

A column has seven bits, from the bottom up. The top one stays empty, so no line wraps around.
"""

from engines import Move, Position
from engines.search.compiler.intrinsics import count_bits, trailing_zeros
from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array, Struct
from engines.search.kernel import DRAWN, LOST, ONGOING
from engines.search.rng import Rng, roll
from inarow_connect_four.position import COLUMNS, ROWS

EVALUATION_SCALE = 8.0

_STRIDE = ROWS + 1
_STEPS = (1, _STRIDE, _STRIDE - 1, _STRIDE + 1)
_BOTTOM_ROW = sum(1 << column * _STRIDE for column in range(COLUMNS))
_BOARD = _BOTTOM_ROW * ((1 << ROWS) - 1)
_MIDDLE_COLUMN = ((1 << ROWS) - 1) << COLUMNS // 2 * _STRIDE


class State(Struct):
    mine: int
    """These are the pieces of the side to move."""
    theirs: int
    status: int


def load(position: Position) -> State:
    state = State.allocate()
    for bit in range(COLUMNS * _STRIDE):
        holder = position[decode(bit, position.size)]
        if holder is position.turn:
            state.mine |= 1 << bit
        elif holder is not None:
            state.theirs |= 1 << bit
    return state


def decode(move: int, size: int) -> Move:
    return Move(*divmod(move, _STRIDE))


@inlined
def play(state: State, move: int) -> None:
    state.mine, state.theirs = state.theirs, state.mine | 1 << move
    if _has_four(state.theirs):
        state.status = LOST
    elif state.mine | state.theirs == _BOARD:
        state.status = DRAWN


@inlined
def undo(state: State, move: int) -> None:
    state.mine, state.theirs = state.theirs ^ 1 << move, state.mine
    state.status = ONGOING


@inlined
def legal_moves(state: State, moves: Array) -> int:
    cells = _landing_cells(state)
    count = count_bits(cells)
    for index in range(count):
        moves[index] = trailing_zeros(cells)
        cells &= cells - 1
    return count


promising_moves = legal_moves


@inlined
def random_move(state: State, dice: Rng) -> int:
    cells = _landing_cells(state)
    for _ in range(roll(dice, count_bits(cells))):
        cells &= cells - 1
    return trailing_zeros(cells)


@inlined
def evaluate(state: State) -> int:
    return _promise(state.mine) - _promise(state.theirs)


@inlined
def _landing_cells(state: State) -> int:
    """Adding one at the bottom of a column carries up to its lowest empty cell."""
    return ((state.mine | state.theirs) + _BOTTOM_ROW) & _BOARD


@inlined
def _has_four(pieces: int) -> bool:
    for step in _STEPS:
        pairs = pieces & pieces >> step
        if pairs & pairs >> 2 * step:
            return True
    return False


@inlined
def _promise(pieces: int) -> int:
    """Count neighbouring pairs, and pieces in the middle column, which is in the most lines."""
    promise = 2 * count_bits(pieces & _MIDDLE_COLUMN)
    for step in _STEPS:
        promise += count_bits(pieces & pieces >> step)
    return promise
