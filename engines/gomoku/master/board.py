"""The master's board, which knows at every empty point what either side would make there.

A move touches only the points on its four lines, and logs them, so that undoing is a copy and the
network can catch up later, if it is asked at all. `patterns.py` explains the terms.
"""

import numpy as np

from engines.games import Position, Side
from engines.gomoku.kernel.renju import BLACK, is_forbidden
from engines.gomoku.kernel.stones import (
    BIT,
    LINE,
    LINES,
    MARGIN,
    POINTS,
    STEPS,
    STRIDE,
    Stones,
    empty_points,
    set_up,
    toggle,
)
from engines.gomoku.master import patterns
from engines.gomoku.master.patterns import (
    EMPTY,
    INNER_WINDOWS,
    MAY_BE_FOUL,
    PATTERN_BITS,
    PATTERN_SETS,
    SHAPE_OF,
    WINDOWS,
)
from engines.gomoku.rule import rule_named
from engines.search.compiler.intrinsics import as_int, rotate_right, trailing_zeros
from engines.search.compiler.jit import compiled, entry, inlined
from engines.search.compiler.struct import Array, Struct, array, scalar
from engines.search.compiler.vectors import lanes_above, load, maximum

MAX_PLY = 127
ROWS = POINTS // STRIDE
SHAPE_BITS = 16
_SIDE_BITS = 16
MOST_CHANGES = 41
_INNER_POINTS = (INNER_WINDOWS - 1) << 2

_KEYS: Array = np.random.RandomState(1).randint(-(2**63), 2**63 - 1, (2, POINTS), np.int64)
"""These are Zobrist keys: a position's key is the exclusive or of its stones' keys."""
_OUT_OF_TURN_KEY = int(_KEYS[0, 0])
"""It is added when a pass or a set-up has given the other side the move. Point 0 is never used."""


class Change(Struct):
    shapes_before: int
    patterns_before: int = scalar(np.uint32)
    point: int = scalar(np.uint16)
    shape_after: int = scalar(np.uint16)
    direction: int = scalar(np.uint8)


class Ply(Struct):
    """A move that has been played, and what it changed."""

    move: int
    change_count: int
    changes: Array = array(Change, MOST_CHANGES)


class Board(Struct):
    threats: Array = array(np.int8, 2, ROWS, STRIDE)
    """It has each side's threat at each point. A row is one vector."""
    shapes: Array = array(np.int64, POINTS)
    """It has each point's four shapes, or zero under a stone."""
    patterns: Array = array(np.uint32, POINTS)
    """It has each point's four patterns for Black, and above them those for White."""
    stones: Stones
    windows: Array = array(np.int64, LINES)
    """Each line has two bits a point. Its spare bits read as the edge at both ends when rotated."""
    turn: int
    key: int
    empty_count: int
    reach: int
    """A stone changes patterns this far away: four points, or five where overlines matter."""
    window_mask: int
    ply: int
    plies: Array = array(Ply, MAX_PLY + 1)
    evaluated_ply: Array = array(np.int64, 2)
    """For each side's view, the network's sums are valid up to this ply."""
    threat_of: Array = array(np.int8, 2, PATTERN_SETS)
    patterns_of: Array = array(np.uint8, WINDOWS)
    """Black's pattern is in the low four bits, and White's in the high four."""


def choose_rule(board: Board, position: Position) -> None:
    """Fill the tables for a rule. It is slow, and only needed when the rule changes."""
    set_up(board.stones, position)
    stones, rule = board.stones, rule_named(position.rule)
    black, white = (
        patterns.pattern_table(stone, rule.winning_lengths(side), rule.restricts(side))
        for side, stone in zip(Side, (patterns.BLACK_STONE, patterns.WHITE_STONE), strict=True)
    )
    board.patterns_of[:] = black | white << 4
    board.threat_of[:] = patterns.threat_table(bool(stones.has_fouls)), patterns.threat_table(False)
    board.reach = 4 if rule.overline_wins_for == tuple(Side) else 5
    # Blanking the outer points, where they do not matter, keeps the table's hot part in the cache.
    board.window_mask = _INNER_POINTS if board.reach == 4 else WINDOWS - 1


def load_position(board: Board, position: Position) -> None:
    set_up(board.stones, position)
    refresh(board, int(position.turn))


@entry
def refresh(board: Board, turn: int) -> None:
    """Work out everything from `board.stones`, and make that ply zero."""
    refresh_shapes(board)
    board.turn, board.ply, board.key, board.empty_count = turn, 0, 0, 0
    board.evaluated_ply[0] = board.evaluated_ply[1] = -1
    for point in range(POINTS):
        y, x, found = point >> 5, point & 31, 0
        if empty_points(board.stones, y) >> x & 1:
            board.empty_count += 1
            for direction in range(4):
                found |= (
                    _both_patterns(board, window_at(board, point, direction))
                    << PATTERN_BITS * direction
                )
        for side in range(2):
            if board.stones.held[side, y] >> x & 1:
                board.key ^= _KEYS[side, point]
        _set_patterns(board, point, found)
    # A move changes both the count and the turn, so this holds for the whole search.
    if (board.stones.size**2 - board.empty_count) % 2 != turn:
        board.key ^= _OUT_OF_TURN_KEY


@compiled
def refresh_shapes(board: Board) -> None:
    stones = board.stones
    for line in range(LINES):
        blocked_for_white, blocked_for_black = stones.held[0, line], stones.held[1, line]
        board.windows[line] = (
            _spread((stones.on_board[line] ^ blocked_for_black) >> MARGIN)
            | _spread((stones.on_board[line] ^ blocked_for_white) >> MARGIN) << 1
        )
    for point in range(POINTS):
        board.shapes[point] = 0
    for y in range(MARGIN, MARGIN + stones.size):
        empty = empty_points(stones, y)
        while empty:
            point, shapes = y * STRIDE + trailing_zeros(empty), 0
            empty &= empty - 1
            for direction in range(4):
                shapes |= _shape(window_at(board, point, direction)) << SHAPE_BITS * direction
            board.shapes[point] = shapes


@inlined
def _spread(bits: int) -> int:
    """Put a zero after each of the low 32 bits."""
    bits = (bits | bits << 16) & 0x0000FFFF0000FFFF
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FF
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0F
    bits = (bits | bits << 2) & 0x3333333333333333
    return (bits | bits << 1) & 0x5555555555555555


@inlined
def _window(line: int, bit: int) -> int:
    around = rotate_right(line, 2 * (bit - MARGIN - 5))
    return around & 0x3FF | around >> 2 & 0xFFC00


@inlined
def window_at(board: Board, point: int, direction: int) -> int:
    return _window(board.windows[LINE[point, direction]], BIT[point, direction])


@inlined
def _shape(window: int) -> int:
    return as_int(SHAPE_OF[window >> 2 & INNER_WINDOWS - 1])


@inlined
def _both_patterns(board: Board, window: int) -> int:
    both = as_int(board.patterns_of[window & board.window_mask & WINDOWS - 1])
    return both & 7 | both >> 4 << _SIDE_BITS


@inlined
def _set_patterns(board: Board, point: int, both: int) -> None:
    board.patterns[point] = both
    for side in range(2):
        threat = board.threat_of[side, both >> _SIDE_BITS * side & PATTERN_SETS - 1]
        board.threats[side, point >> 5, point & 31] = threat


@inlined
def patterns_at(board: Board, side: int, point: int) -> int:
    return as_int(board.patterns[point]) >> _SIDE_BITS * side & PATTERN_SETS - 1


@inlined
def threat_at(board: Board, side: int, point: int) -> int:
    return as_int(board.threats[side, point >> 5, point & 31])


@inlined
def threats_in_row(board: Board, side: int, y: int, least: int) -> int:
    """Return one bit for each point of the row where a side's threat is `least` or more."""
    return as_int(lanes_above(load(board.threats[side & 1, y & 63]), least - 1))


@inlined
def has_threat(board: Board, side: int, least: int) -> bool:
    rows = board.threats[side & 1]
    strongest = load(rows[MARGIN])
    for y in range(MARGIN + 1, MARGIN + board.stones.size, 2):
        strongest = maximum(strongest, maximum(load(rows[y & 63]), load(rows[y + 1 & 63])))
    return bool(lanes_above(strongest, least - 1) != 0)


@compiled
def find_threat(board: Board, side: int, least: int) -> int:
    """Return a point with such a threat, or 0."""
    if has_threat(board, side, least):
        for y in range(MARGIN, MARGIN + board.stones.size):
            found = threats_in_row(board, side, y, least)
            if found:
                return y * STRIDE + trailing_zeros(found)
    return 0


@inlined
def is_empty(board: Board, point: int) -> bool:
    return empty_points(board.stones, point >> 5 & 63) >> (point & 31) & 1 != 0


@inlined
def may_be_foul(board: Board, point: int) -> bool:
    """Return whether a stone of Black's there needs Renju's full test."""
    return board.stones.has_fouls and MAY_BE_FOUL[patterns_at(board, BLACK, point)] != 0


@inlined
def is_legal(board: Board, point: int) -> bool:
    """Return whether the side to move may play at an empty point."""
    return not (may_be_foul(board, point) and is_forbidden(board.stones, board.turn, point))


@inlined
def recent_move(board: Board, plies_ago: int) -> int:
    """Return the move of so many plies ago, or 0 if it was played before ply zero."""
    return board.plies[board.ply - plies_ago & MAX_PLY].move & 2047 if board.ply >= plies_ago else 0


@inlined
def key_after(board: Board, point: int) -> int:
    return as_int(board.key ^ _KEYS[board.turn, point])


@inlined
def _toggle(board: Board, side: int, point: int) -> None:
    toggle(board.stones, side, point)
    board.key ^= _KEYS[side, point]
    for direction in range(4):
        place = 2 * (as_int(BIT[point, direction]) - MARGIN)
        board.windows[LINE[point, direction]] ^= (EMPTY ^ (side + 1)) << place


@inlined
def _change(board: Board, change: Change, point: int, shapes: int, both_patterns: int) -> None:
    change.point, change.patterns_before = point, board.patterns[point]
    change.shapes_before = board.shapes[point]
    board.shapes[point] = shapes
    _set_patterns(board, point, both_patterns)


@compiled
def play(board: Board, move: int) -> None:
    move &= 2047  # Tells the compiler that no index below is negative.
    ply = board.plies[board.ply & MAX_PLY]
    _toggle(board, board.turn & 1, move)
    _change(board, ply.changes[0], move, 0, 0)
    count, span = 1, (1 << 2 * board.reach + 1) - 1
    for direction in range(4):
        line, bit = LINE[move, direction], as_int(BIT[move, direction])
        points = board.windows[line]
        keep_shapes = ~(0xFFFF << SHAPE_BITS * direction)
        keep_patterns = ~((7 | 7 << _SIDE_BITS) << PATTERN_BITS * direction)
        affected = empty_points(board.stones, line) & span << (bit - board.reach)
        while affected:
            other = trailing_zeros(affected)
            affected &= affected - 1
            point, window = move + (other - bit) * STEPS[direction] & 2047, _window(points, other)
            change, shape = ply.changes[count & 63], _shape(window)
            change.shape_after, change.direction = shape, direction
            shapes = board.shapes[point] & keep_shapes | shape << SHAPE_BITS * direction
            both = (
                board.patterns[point] & keep_patterns
                | _both_patterns(board, window) << PATTERN_BITS * direction
            )
            _change(board, change, point, shapes, both)
            count += 1
    ply.move, ply.change_count = move, count
    board.ply += 1
    board.turn ^= 1
    board.empty_count -= 1


@compiled
def undo(board: Board) -> None:
    board.ply -= 1
    board.turn ^= 1
    board.empty_count += 1
    ply = board.plies[board.ply & MAX_PLY]
    _toggle(board, board.turn & 1, ply.move & 2047)
    for index in range(ply.change_count):
        change = ply.changes[index]
        board.shapes[change.point] = change.shapes_before
        _set_patterns(board, change.point, change.patterns_before)
    for side in range(2):
        board.evaluated_ply[side] = min(board.evaluated_ply[side], board.ply)


@inlined
def pass_turn(board: Board) -> None:
    """Make a null move, which a second one takes back. The network must not be asked in between."""
    board.turn ^= 1
    board.key ^= _OUT_OF_TURN_KEY
