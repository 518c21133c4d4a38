"""VCF, victory by continuous fours: each four leaves the defender no choice."""

from engines.compiler.intrinsics import trailing_zeros
from engines.compiler.jit import compiled, inlined
from engines.kernels.gomoku.renju import BLACK
from engines.kernels.gomoku.stones import MARGIN, STRIDE
from engines.masters.context import SearchContext, note_best, note_last_move
from engines.masters.gomoku.board import (
    MAX_PLY,
    Board,
    find_threat,
    is_legal,
    play,
    threats_in_row,
    undo,
)
from engines.masters.gomoku.patterns import FIVE, FOUR, FOUR_AND_MORE, UNSTOPPABLE
from engines.search.budget import spend_node
from engines.search.values import WIN

NO_WIN = 0
_MOST_FOURS = 16
_LINE_REACH = 4


@compiled
def find_vcf(board: Board, context: SearchContext, last_four: int, fours_played: int) -> int:
    """The value of a win in which every move is a four, or `NO_WIN`.

    The side to move cannot make five. To stay quick, this tries only fours that also build
    something else, and after the first only those in line with the one before.
    """
    attacker, ply = board.turn, board.ply
    must_block = find_threat(board, 1 - attacker, FIVE) if fours_played else 0
    point = 0 if must_block else find_threat(board, attacker, UNSTOPPABLE)
    if point:
        return note_last_move(context, ply, point, WIN - ply - 3)
    if fours_played >= _MOST_FOURS or ply + 4 > MAX_PLY:
        return NO_WIN
    # Under Renju any four of White's can win, since the block may be forbidden.
    can_trap = board.stones.has_fouls and attacker != BLACK
    least = FOUR if must_block or can_trap else FOUR_AND_MORE

    for y in range(MARGIN, MARGIN + board.stones.size):
        points = threats_in_row(board, attacker, y, least)
        if points and must_block:
            points &= (y == must_block >> 5) << (must_block & 31)
        elif points and last_four:
            points &= _in_line_with(last_four, y)
        while points:
            four = y * STRIDE + trailing_zeros(points)
            points &= points - 1
            if not is_legal(board, four):
                continue
            if not spend_node(context.budget):
                return NO_WIN
            play(board, four)
            value = NO_WIN
            if not (must_block and find_threat(board, 1 - attacker, FIVE)):
                block = find_threat(board, attacker, FIVE)
                context.line_lengths[ply + 1] = 0
                if not is_legal(board, block):
                    value = WIN - ply - 3
                elif spend_node(context.budget):
                    play(board, block)
                    again = find_threat(board, attacker, FIVE)
                    if again:
                        value = note_last_move(context, ply + 2, again, WIN - ply - 3)
                    else:
                        value = find_vcf(board, context, four, fours_played + 1)
                    undo(board)
                    if value != NO_WIN:
                        note_best(context, ply + 1, block, -value)
            undo(board)
            if value != NO_WIN:
                note_best(context, ply, four, value)
                return value
    return NO_WIN


@inlined
def _in_line_with(point: int, y: int) -> int:
    """The points of a row that share a line with a point, within the reach of a five."""
    x, distance = point & 31, abs(y - (point >> 5))
    if distance == 0:
        return (1 << 2 * _LINE_REACH + 1) - 1 << (x - _LINE_REACH)
    return 1 << x | 1 << (x - distance) | 1 << (x + distance) if distance <= _LINE_REACH else 0
