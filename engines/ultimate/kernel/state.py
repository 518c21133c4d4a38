"""Ultimate tic-tac-toe as nine-bit masks. A move is `16 * board + cell`."""

import numpy as np

from engines.games import Move, Position
from engines.games.grid import cell_numbers
from engines.search.compiler.intrinsics import as_int, count_bits, trailing_zeros
from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.kernel import DRAWN, LOST, ONGOING, WON
from engines.search.rng import Rng, roll
from engines.tictactoe.masks import FULL, HAS_LINE, NTH_CELL
from engines.ultimate.boards import board_and_cell, move_at
from engines.ultimate.position import Ultimate
from engines.ultimate.rule import rule_named

CELLS = 81


class State(Struct):
    marks: Array = array(np.uint16, 2, 9)
    """It has each side's cells in each small board."""
    won: Array = array(np.uint16, 2)
    """It has the boards that each side has won."""
    closed: int
    playable: int
    """These are the boards that the side to move may play in."""
    turn: int
    status: int
    ply: int
    most_boards_wins: bool
    playable_before: Array = array(np.uint16, CELLS)
    sort_scores: Array = array(np.int32, CELLS)


def load(position: Position) -> State:
    assert isinstance(position, Ultimate)
    state = State.allocate()
    marks, won = state.marks, state.won
    for move, holder in zip(cell_numbers(9), position.cells, strict=True):
        if holder is not None:
            board, cell = board_and_cell(move)
            marks[holder, board] |= 1 << cell
    for board, winner in enumerate(position.board_winners):
        if winner is not None:
            won[winner] |= 1 << board
    state.closed = sum(1 << board for board in position.closed_boards)
    forced = position.forced_board
    state.playable = FULL ^ state.closed if forced is None else 1 << forced
    state.turn = position.turn
    state.ply = CELLS - position.cells.count(None)
    state.most_boards_wins = rule_named(position.rule).most_boards_wins
    return state


def decode(move: int, size: int) -> Move:
    return move_at(move >> 4, move & 15)


@inlined
def empty_cells(state: State, board: int) -> int:
    return FULL ^ as_int(state.marks[0, board] | state.marks[1, board])


@inlined
def forced_board(state: State) -> int:
    """Return the board that must be played in, or -1 on a free move."""
    return -1 if state.playable & (state.playable - 1) else trailing_zeros(state.playable)


@inlined
def play(state: State, move: int) -> None:
    board, cell = move >> 4 & 15, move & 15
    mover = state.turn & 1
    state.playable_before[state.ply] = state.playable
    state.ply += 1
    state.turn = 1 - mover
    state.marks[mover, board] |= 1 << cell
    if HAS_LINE[state.marks[mover, board]]:
        state.won[mover] |= 1 << board
        _close(state, board, mover)
    elif empty_cells(state, board) == 0:
        _close(state, board, mover)
    state.playable = FULL ^ state.closed if state.closed >> cell & 1 else 1 << cell


@inlined
def _close(state: State, board: int, mover: int) -> None:
    state.closed |= 1 << board
    if HAS_LINE[state.won[mover]]:
        state.status = LOST
    elif state.closed == FULL:
        lead = count_bits(state.won[mover]) - count_bits(state.won[1 - mover])
        if lead == 0 or not state.most_boards_wins:
            state.status = DRAWN
        else:
            state.status = LOST if lead > 0 else WON


@inlined
def undo(state: State, move: int) -> None:
    board, cell = move >> 4 & 15, move & 15
    mover = 1 - (state.turn & 1)
    state.marks[mover, board] ^= 1 << cell
    state.won[mover] &= ~(1 << board)
    state.closed &= ~(1 << board)
    state.turn = mover
    state.ply -= 1
    state.playable = state.playable_before[state.ply]
    state.status = ONGOING


@inlined
def legal_moves(state: State, moves: Array) -> int:
    count = 0
    boards = state.playable
    while boards:
        board = trailing_zeros(boards)
        boards &= boards - 1
        cells = empty_cells(state, board)
        while cells:
            moves[count] = board << 4 | trailing_zeros(cells)
            cells &= cells - 1
            count += 1
    return count


@inlined
def random_move(state: State, dice: Rng) -> int:
    boards = state.playable
    total = 0
    while boards:
        total += count_bits(empty_cells(state, trailing_zeros(boards)))
        boards &= boards - 1
    index = roll(dice, total)
    boards = state.playable
    while True:
        board = trailing_zeros(boards)
        cells = empty_cells(state, board)
        if index < count_bits(cells):
            return board << 4 | as_int(NTH_CELL[cells, index])
        index -= count_bits(cells)
        boards &= boards - 1
