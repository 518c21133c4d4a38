"""The 15x15 board as its *windows*, which are its runs of five points.

Points are numbered in reading order.
"""

import numpy as np

from engines.games import Move, notation

SIZE = 15
POINTS = SIZE * SIZE
CENTRE = POINTS // 2
OFF_BOARD = POINTS
PASS = OFF_BOARD
"""White may pass in Renju. The checker also lets a pass stand for any distant reply."""
NO_POINT = -1
EMPTY, BLACK, WHITE = 0, 1, 8
"""The sum of a window's stones tells how many it has of each colour."""


def _point(column: int, row: int) -> int:
    return row * SIZE + column if 0 <= column < SIZE and 0 <= row < SIZE else OFF_BOARD


_LINES = [
    [_point(column + step * across, row + step * down) for step in (0, 1, 2, 3, 4, -1, 5)]
    for row in range(SIZE)
    for column in range(SIZE)
    for across, down in ((1, 0), (0, 1), (1, 1), (1, -1))
]
WINDOWS = np.array([line for line in _LINES if OFF_BOARD not in line[:5]])
"""Each has its five points, and then the two points that adjoin it."""
WINDOW_COUNT = len(WINDOWS)

_GRID = np.arange(POINTS).reshape(SIZE, SIZE)
SYMMETRIES: list[list[int]] = [
    [*np.rot90(grid, turns).ravel().tolist(), PASS]
    for grid in (_GRID, _GRID.T)
    for turns in range(4)
]
"""Each has every point's image. The rules are the same however the board is turned."""


def point_of(move: Move) -> int:
    return PASS if move == notation.PASS else move.cell(SIZE)


def move_at(point: int) -> Move:
    return notation.PASS if point == PASS else Move.from_cell(point, SIZE)
