"""Wins by fives and fours alone: a VCF, or victory by continuous fours, leaves no choice."""

from engines.gomoku.kernel.renju import BLACK
from engines.gomoku.kernel.stones import MARGIN, STRIDE
from engines.gomoku.master.board import (
    MAX_PLY,
    Board,
    find_threat,
    has_threat,
    is_legal,
    may_be_foul,
    play,
    threat_at,
    threats_in_row,
    undo,
)
from engines.gomoku.master.patterns import FIVE, FOUR, FOUR_AND_MORE, UNSTOPPABLE
from engines.search.budget import spend_node
from engines.search.compiler.intrinsics import count_bits, trailing_zeros
from engines.search.compiler.jit import compiled, inlined
from engines.search.compiler.struct import Array
from engines.search.masters.context import UNDECIDED, SearchContext, note_best, note_last_move
from engines.search.values import WIN

NO_WIN = 0
_MOST_FOURS = 16
_MOST_NODES = 600
"""One look may visit this many nodes. A crowded board's fours come in millions of orders."""
_LINE_REACH = 4


@inlined
def decided_value(board: Board, context: SearchContext, must_block: int) -> int:
    """Return the value of a position that is won, lost or drawn on the spot, or `UNDECIDED`."""
    ply = board.ply
    if has_threat(board, board.turn, UNSTOPPABLE):
        five = find_threat(board, board.turn, FIVE)
        if five:
            return note_last_move(context, ply, five, WIN - ply - 1)
        if not must_block:
            strong = find_threat(board, board.turn, UNSTOPPABLE)
            return note_last_move(context, ply, strong, WIN - ply - 3)
    if must_block and not is_legal(board, must_block):
        return ply + 2 - WIN
    return 0 if board.empty_count == 0 else UNDECIDED


@compiled
def find_vcf(
    board: Board, context: SearchContext, last_four: int, fours_played: int, spare: int
) -> int:
    """Return the value of a win in which every move is a four, or `NO_WIN`.

    The side to move cannot make five. To stay quick, this tries only fours that also build
    something else, and after the first only those in line with the one before; `spare` of a
    sequence's fours may be any others.
    """
    attacker, ply = board.turn, board.ply
    must_block = find_threat(board, 1 - attacker, FIVE) if fours_played else 0
    point = 0 if must_block else find_threat(board, attacker, UNSTOPPABLE)
    if point:
        return note_last_move(context, ply, point, WIN - ply - 3)
    # Under Renju any four of White's can win, since the block may be forbidden.
    can_trap = board.stones.has_fouls and attacker != BLACK
    least = FOUR if must_block or can_trap else FOUR_AND_MORE
    if not has_threat(board, attacker, FOUR if spare else least):
        return NO_WIN
    if fours_played == 0:
        context.last_vcf_node = context.budget.nodes + _MOST_NODES
    is_too_long = fours_played >= _MOST_FOURS or ply + 4 > MAX_PLY
    if is_too_long or context.budget.nodes > context.last_vcf_node:
        return NO_WIN

    for y in range(MARGIN, MARGIN + board.stones.size):
        likely = threats_in_row(board, attacker, y, least)
        if likely and must_block:
            likely &= (y == must_block >> 5) << (must_block & 31)
        elif likely and last_four:
            likely &= in_line_with(last_four, y)
        points = threats_in_row(board, attacker, y, FOUR) if spare and not must_block else likely
        while points:
            x = trailing_zeros(points)
            four, spare_left = y * STRIDE + x, spare - (~likely >> x & 1)
            points &= points - 1
            if not is_legal(board, four):
                continue
            if not spend_node(context.budget):
                return NO_WIN
            play(board, four)
            value = NO_WIN
            if not (must_block and has_threat(board, 1 - attacker, FIVE)):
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
                        value = find_vcf(board, context, four, fours_played + 1, spare_left)
                    undo(board)
                    if value != NO_WIN:
                        note_best(context, ply + 1, block, -value)
            undo(board)
            if value != NO_WIN:
                note_best(context, ply, four, value)
                return value
    return NO_WIN


@compiled
def repeat_vcf(board: Board, context: SearchContext, line: Array, length: int) -> int:
    """Return the value of a VCF from a like position, if its fours still win here, or else
    `NO_WIN`.
    """
    attacker, start, value = board.turn, board.ply, NO_WIN
    for index in range(0, length + 2, 2):
        must_block = find_threat(board, 1 - attacker, FIVE)
        decided = decided_value(board, context, must_block)
        if decided != UNDECIDED or index >= length or board.ply + 4 > MAX_PLY:
            value = decided if 0 < decided < UNDECIDED else NO_WIN
            break
        four = line[index]
        if threat_at(board, attacker, four) < FOUR or not is_legal(board, four):
            break
        play(board, four)
        context.budget.nodes += 1
        block = find_threat(board, attacker, FIVE)
        if must_block and has_threat(board, 1 - attacker, FIVE):
            break
        if not is_legal(board, block):
            value = WIN - board.ply - 2
            break
        play(board, block)
    while board.ply > start:
        undo(board)
    return value


@compiled
def mark_relevant(board: Board, line: Array, length: int, rows: Array) -> bool:
    """Mark the *relevance zone* of a VCF: a defender's stone anywhere else would leave it whole.

    Such a stone takes none of the VCF's points, and makes no four with its blocks. Returns False if
    the VCF hangs on a foul, which a stone far away can change.
    """
    attacker, start, is_plain = board.turn, board.ply, True
    every_row = range(MARGIN, MARGIN + board.stones.size)
    for y in every_row:
        rows[y] = threats_in_row(board, 1 - attacker, y, FOUR)
    ways_to_five = 0
    for index in range(length):
        move = line[index]
        rows[move >> 5] |= 1 << (move & 31)
        if threat_at(board, attacker, move) == FIVE and board.turn == attacker:
            ways_to_five = 2
            break
        is_plain &= not (attacker == BLACK and may_be_foul(board, move))
        play(board, move)
        ways_to_five = 0
        for y in every_row:
            fives = threats_in_row(board, attacker, y, FIVE)
            rows[y] |= fives | threats_in_row(board, 1 - attacker, y, FOUR)
            ways_to_five += count_bits(fives)
    while board.ply > start:
        undo(board)
    return is_plain and ways_to_five >= 2


@inlined
def in_line_with(point: int, y: int) -> int:
    """Return the points of a row that share a line with a point, within the reach of a five."""
    x, distance = point & 31, abs(y - (point >> 5))
    if distance == 0:
        return (1 << 2 * _LINE_REACH + 1) - 1 << (x - _LINE_REACH)
    return 1 << x | 1 << (x - distance) | 1 << (x + distance) if distance <= _LINE_REACH else 0
