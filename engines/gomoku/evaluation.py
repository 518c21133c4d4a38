"""Gomoku: weighted patterns in windows of five and six points."""

import functools
from collections import Counter

from engines.games import Move, Position, Side
from engines.games.grid import DIRECTIONS, cell_numbers
from engines.gomoku.kernel.terms import CAP, PATTERNS, SCALE
from engines.gomoku.position import Gomoku
from engines.textbook.evaluation import Evaluation, Term

_NAMES = {
    form: name
    for name, shapes, _, _ in PATTERNS
    for shape in shapes.split()
    for form in (shape, shape[::-1])
}
_NEAR = [(right, up) for right in range(-2, 3) for up in range(-2, 3)]


def terms(position: Position) -> list[Term]:
    mine, theirs = (_patterns(position, side) for side in (position.turn, position.turn.opponent))
    return [
        Term(name, to_move * mine[name], waiting * theirs[name])
        for name, _, to_move, waiting in PATTERNS
        if name in mine or name in theirs
    ]


def promising_moves(position: Position) -> list[Move]:
    """Return a win, or else the forced blocks, or else the points within two steps of a stone."""
    assert isinstance(position, Gomoku)
    size, legal = position.size, position.legal_moves()
    cells = enumerate(position.cells)
    stones = [Move.from_cell(cell, size) for cell, side in cells if side is not None]
    if not stones:
        return [Move(size // 2, size // 2)]
    around = {stone.shifted(*step) for stone in stones for step in _NEAR}
    near = [move for move in legal if move in around]

    def fives(side: Side) -> list[Move]:
        has_four = any("four" in name for name in _patterns(position, side))
        return [move for move in near if has_four and position.completes_line(move, side)]

    return fives(position.turn)[:1] or fives(position.turn.opponent) or near or legal


def _patterns(position: Position, side: Side) -> Counter[str]:
    symbols = {side: "X", side.opponent: "O", None: "."}
    board = "".join([symbols[holder] for holder in position.cells])
    lines = (board[line] for line in _lines(position.size))
    return Counter(name for line in lines if line.count("X") > 1 for name in _patterns_in(line))


@functools.lru_cache(maxsize=4096)
def _patterns_in(line: str) -> list[str]:
    windows = (line[end - n : end] for n in (5, 6) for end in range(n, len(line) + 1))
    return [_NAMES[window] for window in windows if window in _NAMES]


@functools.cache
def _lines(size: int) -> list[slice]:
    """Return every row, column and diagonal of five or more points, as a slice of the cells."""
    points = cell_numbers(size)
    lines = []
    for right, up in DIRECTIONS:
        for start in (point for point in points if point.shifted(-right, -up) not in points):
            run = (start.shifted(n * right, n * up) for n in range(size))
            cells = sorted(points[point] for point in run if point in points)
            if len(cells) >= 5:
                lines.append(slice(cells[0], cells[-1] + 1, cells[1] - cells[0]))
    return lines


EVALUATION = Evaluation(terms, cap=CAP, scale=SCALE, moves=promising_moves)
