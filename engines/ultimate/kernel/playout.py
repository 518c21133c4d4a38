"""A random game of Ultimate, played on a copy so that nothing need be logged or taken back."""

from engines.search.compiler.intrinsics import as_int, count_bits
from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array
from engines.search.rng import Rng, roll
from engines.tictactoe.masks import FULL, HAS_LINE, NTH_CELL
from engines.ultimate.kernel.state import State, empty_cells, forced_board

_EMPTY, _OWN, _OTHER = 0, 16, 32
"""It says where each board's masks lie in the scratch space. A closed board has no empty cells."""


@inlined
def play_out(state: State, dice: Rng, masks: Array) -> int:
    mover, open_cells = state.turn & 1, 0
    for board in range(9):
        masks[_EMPTY + board] = 0 if state.closed >> board & 1 else empty_cells(state, board)
        masks[_OWN + board] = state.marks[mover, board]
        masks[_OTHER + board] = state.marks[1 - mover, board]
        open_cells += count_bits(masks[_EMPTY + board])
    won, won_by_other = as_int(state.won[mover]), as_int(state.won[1 - mover])
    board, marks, reward = forced_board(state) & 15, _OWN, -1
    masks[_EMPTY + 15] = 0
    while open_cells:
        empty = as_int(masks[board])
        if empty:
            index = roll(dice, count_bits(empty))
        else:
            board, index = _any_board(masks, roll(dice, open_cells))
            empty = masks[board]
        cell = as_int(NTH_CELL[empty & FULL, index & 15])
        held = masks[marks + board & 63] | 1 << cell
        masks[marks + board & 63], masks[board] = held, empty ^ 1 << cell
        open_cells -= 1
        # Without a branch, which would be mispredicted whenever it mattered.
        is_won = as_int(HAS_LINE[held & FULL])
        won |= is_won << board
        open_cells -= is_won * (count_bits(empty) - 1)
        masks[board] &= is_won - 1
        if HAS_LINE[won & FULL]:
            return reward
        won, won_by_other, marks = won_by_other, won, marks ^ _OWN ^ _OTHER
        board, reward = cell & 15, -reward
    lead = count_bits(won) - count_bits(won_by_other)
    return 0 if lead == 0 or not state.most_boards_wins else reward if lead > 0 else -reward


@inlined
def _any_board(masks: Array, index: int) -> tuple[int, int]:
    """Return the board that holds the open cell with this number, and its number in that board."""
    board, before, so_far = 0, 0, 0
    for one in range(8):
        so_far += count_bits(as_int(masks[_EMPTY + one]) & FULL)
        board += so_far <= index
        before = so_far if so_far <= index else before
    return board & 15, index - before
