"""Which moves the master must consider. A set of points is one bit mask for each row."""

from engines.gomoku.kernel.stones import MARGIN, STEPS, STRIDE, empty_points, near_stones
from engines.gomoku.master.board import Board, patterns_at, threats_in_row, window_at
from engines.gomoku.master.patterns import (
    CLOSED_FOUR,
    EMPTY,
    FOUR,
    PATTERN_BITS,
    THREE,
    UNSTOPPABLE,
)
from engines.search.compiler.intrinsics import as_int, trailing_zeros
from engines.search.compiler.jit import compiled, inlined
from engines.search.compiler.struct import Array


@inlined
def _rows(board: Board) -> range:
    return range(MARGIN, MARGIN + board.stones.size)


@compiled
def near_points(board: Board, rows: Array) -> None:
    """Mark the points near stones, and those farther off where either side would make a three."""
    for y in _rows(board):
        threes = threats_in_row(board, 0, y, THREE) | threats_in_row(board, 1, y, THREE)
        rows[y] = near_stones(board.stones, y) | threes
    if board.empty_count == board.stones.size**2:
        centre = MARGIN + board.stones.size // 2
        rows[centre] = 1 << centre


@inlined
def every_point(board: Board, rows: Array) -> None:
    for y in _rows(board):
        rows[y] = empty_points(board.stones, y)


@compiled
def far_points(board: Board, rows: Array) -> None:
    """Mark the empty points that `near_points` leaves out."""
    near_points(board, rows)
    for y in _rows(board):
        rows[y] ^= empty_points(board.stones, y)


@compiled
def defences(board: Board, rows: Array, scratch: Array) -> None:
    """Mark every move that does not lose at once to an unstoppable four in the making.

    Such a move either disarms each point where the opponent could make one, or is itself a four.
    """
    for y in _rows(board):
        rows[y] = -1
    for threat_y in _rows(board):
        points = threats_in_row(board, 1 - board.turn, threat_y, UNSTOPPABLE)
        while points:
            _disarming_points(board, threat_y * STRIDE + trailing_zeros(points), scratch)
            points &= points - 1
            for y in _rows(board):
                rows[y] &= scratch[y]
    for y in _rows(board):
        rows[y] |= threats_in_row(board, board.turn, y, FOUR)


@inlined
def _disarming_points(board: Board, point: int, rows: Array) -> None:
    """Try our stone at each place in the point's windows, and ask the tables what would be left."""
    attacker = 1 - board.turn
    for y in _rows(board):
        rows[y] = 0
    rows[point >> 5] = 1 << (point & 31)
    patterns = patterns_at(board, attacker, point)
    for direction in range(4):
        shift = PATTERN_BITS * direction
        if patterns >> shift & 7 < CLOSED_FOUR:
            continue
        window = window_at(board, point, direction) & board.window_mask
        for place in range(1, 9):
            if window >> 2 * place & 3 == EMPTY:
                blocked_window = window ^ (EMPTY ^ (board.turn + 1)) << 2 * place
                left = as_int(board.patterns_of[blocked_window]) >> 4 * attacker & 7
                if (
                    board.threat_of[attacker, patterns & ~(7 << shift) | left << shift]
                    < UNSTOPPABLE
                ):
                    other = point + (place - 5 if place < 5 else place - 4) * STEPS[direction]
                    rows[other >> 5] |= 1 << (other & 31)
