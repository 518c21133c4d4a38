"""Tic-tac-toe solved in plain Python, so that the very first game needs no compiling.

A board is a pair of nine-bit masks: the cells of the side to move, and the opponent's.
"""

import functools

from engines.games import Move, Position
from engines.search.result import Candidate
from engines.search.values import WIN, plies_to_win
from engines.tictactoe.position import LINES

_FULL = 0b111_111_111
_LINE_MASKS = tuple(sum(1 << cell for cell in line) for line in LINES)


def solve(position: Position) -> list[Candidate]:
    """Return every move with its exact result, in reading order."""
    mine, theirs = _masks(position)
    candidates = []
    for cell in _empty_cells(mine, theirs):
        value = _move_value(mine, theirs, cell)
        line = tuple(Move.from_cell(step, 3) for step in _best_line(mine, theirs, cell))
        candidates.append(Candidate(line[0], float(_sign(value)), 1, plies_to_win(value), line))
    return candidates


def ways_to_go_wrong(position: Position, move: Move) -> int:
    """Return how many of the opponent's replies to a move would worsen the opponent's result."""
    mine, theirs = _masks(position)
    mine |= 1 << move.cell(3)
    if _has_line(mine):
        return 0
    results = [_sign(_move_value(theirs, mine, cell)) for cell in _empty_cells(theirs, mine)]
    return sum(result < max(results) for result in results)


def _masks(position: Position) -> tuple[int, int]:
    mine, theirs = (
        sum(1 << cell for cell, holder in enumerate(position.cells) if holder is side)
        for side in (position.turn, position.turn.opponent)
    )
    return mine, theirs


def _sign(value: int) -> int:
    return (value > 0) - (value < 0)


@functools.cache
def _has_line(cells: int) -> bool:
    return any(cells & line == line for line in _LINE_MASKS)


def _empty_cells(mine: int, theirs: int) -> list[int]:
    return [cell for cell in range(9) if not (mine | theirs) >> cell & 1]


def _move_value(mine: int, theirs: int, cell: int) -> int:
    value = -_value(theirs, mine | 1 << cell)
    return value - _sign(value)


@functools.cache
def _value(mine: int, theirs: int) -> int:
    if _has_line(theirs):
        return -WIN
    return max((_move_value(mine, theirs, cell) for cell in _empty_cells(mine, theirs)), default=0)


def _best_line(mine: int, theirs: int, cell: int) -> list[int]:
    mine, theirs = theirs, mine | 1 << cell
    if _has_line(theirs) or mine | theirs == _FULL:
        return [cell]
    reply = max(_empty_cells(mine, theirs), key=lambda reply: _move_value(mine, theirs, reply))
    return [cell, *_best_line(mine, theirs, reply)]
