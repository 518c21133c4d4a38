"""Renju's fouls, as the checker sees them. It may refuse a legal move, but never allows a foul.

A window is *clear* if it has no white stone and no black stone adjoins it, so that filling it would
make exactly five. Four stones in a clear window are a four. Three stones that lie in two clear
windows are a three, since one more stone would give them two ways to five.

The rules excuse a three whose next stone would itself be a foul. The checker does not. So a white
stone can only take fours and threes away, and a move that is allowed stays allowed.
"""

from engines.gomoku.proof.board import Board, adjoins_black
from engines.gomoku.proof.windows import BLACK
from engines.search.compiler.jit import compiled


@compiled
def may_be_a_foul(board: Board, move: int) -> bool:
    """Judge a black move that has just been played, and that did not make exactly five."""
    if not board.has_fouls:
        return False
    fours = threes = 0
    for index in range(board.window_counts[move]):
        window = board.windows_through[move, index]
        stones = board.sums[window]
        if stones == 5 * BLACK:
            return True
        if 3 * BLACK <= stones <= 4 * BLACK and not adjoins_black(board, window):
            times_seen = _times_seen(board, move, index)
            fours += stones == 4 * BLACK and times_seen == 0
            threes += stones == 3 * BLACK and times_seen == 1
    return fours > 1 or threes > 1


@compiled
def _times_seen(board: Board, move: int, index: int) -> int:
    """Return how many earlier clear windows through the move hold the same stones as this one."""
    window, count = board.windows_through[move, index], 0
    for earlier in range(index):
        other = board.windows_through[move, earlier]
        if board.sums[other] == board.sums[window] and not adjoins_black(board, other):
            count += _outer_stones(board, other) == _outer_stones(board, window)
    return count


@compiled
def _outer_stones(board: Board, window: int) -> tuple[int, int]:
    first, last = 0, 4
    while board.stones[board.windows[window, first]] != BLACK:
        first += 1
    while board.stones[board.windows[window, last]] != BLACK:
        last -= 1
    return int(board.windows[window, first]), int(board.windows[window, last])
