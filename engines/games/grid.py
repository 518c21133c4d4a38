"""A square board's geometry, worked out once for each size. Cells are numbered in reading order."""

import functools
from collections.abc import Mapping, Sequence
from typing import TypeVar

from engines.games.notation import PASS, Move

Held = TypeVar("Held")

DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))
"""Each direction is given as its steps right and up."""

Ray = tuple[int, ...]
"""It lists neighbouring cells along a line."""


@functools.cache
def cell_numbers(size: int) -> Mapping[Move, int]:
    """Return the number of each cell's move, in reading order."""
    return {Move.from_cell(cell, size): cell for cell in range(size * size)}


@functools.cache
def symmetries(size: int) -> tuple[Mapping[Move, Move], ...]:
    """Return where each of the board's eight symmetries takes every move."""
    images = {move: move.symmetries(size) for move in (*cell_numbers(size), PASS)}
    return tuple({move: images[move][index] for move in images} for index in range(8))


def moved(cells: Sequence[Held], size: int, symmetry: Mapping[Move, Move]) -> tuple[Held, ...]:
    """Return what the cells hold once the board has been turned or mirrored."""
    numbers, image = cell_numbers(size), list(cells)
    for move, cell in numbers.items():
        image[numbers[symmetry[move]]] = cells[cell]
    return tuple(image)


@functools.cache
def rays(move: Move, size: int) -> tuple[tuple[Ray, Ray, Ray], ...]:
    """Return, for each direction, the move's own cell, those behind it and those ahead of it."""
    numbers = cell_numbers(size)

    def ray(right: int, up: int) -> Ray:
        cells, point = [], move
        while (point := point.shifted(right, up)) in numbers:
            cells.append(numbers[point])
        return tuple(cells)

    return tuple(((numbers[move],), ray(-right, -up), ray(right, up)) for right, up in DIRECTIONS)
