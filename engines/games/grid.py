"""A square board's geometry, worked out once for each size. Cells are numbered in reading order."""

import functools
from collections.abc import Mapping

from engines.games.notation import Move

DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))
"""Each as its steps right and up."""

Ray = tuple[int, ...]
"""Neighbouring cells along a line."""


@functools.cache
def cell_numbers(size: int) -> Mapping[Move, int]:
    """Every move on the board, in reading order."""
    return {Move.from_cell(cell, size): cell for cell in range(size * size)}


@functools.cache
def rays(move: Move, size: int) -> tuple[tuple[Ray, Ray, Ray], ...]:
    """For each direction, the move's own cell, then those behind and those ahead of it."""
    numbers = cell_numbers(size)

    def ray(right: int, up: int) -> Ray:
        cells, point = [], move
        while (point := point.shifted(right, up)) in numbers:
            cells.append(numbers[point])
        return tuple(cells)

    return tuple(((numbers[move],), ray(-right, -up), ray(right, up)) for right, up in DIRECTIONS)
