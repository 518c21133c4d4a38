"""The Gomoku master's reranker in floats, forward and backward."""

import numpy as np

from engines.gomoku.kernel.stones import POINTS, STEPS
from engines.gomoku.master.board import Board
from engines.gomoku.master.parameters import REACH, Reranker, compiled_role_of
from engines.gomoku.master.reranker import halves_at, views_at
from engines.search.compiler.jit import compiled, inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.compiler.vectors import (
    LANES,
    Vector,
    load,
    relu,
    store,
    where_positive,
    zeros_like,
)
from engines.search.masters.dense import add_to


class RerankerSpace(Struct):
    signals: Array = array(np.float32, POINTS, LANES)
    """They are zero but at the points that have a stone in sight."""
    signal_errors: Array = array(np.float32, POINTS, LANES)
    lines: Array = array(np.float32, POINTS, 4, LANES)
    """It has the features of each line of the moves that were reranked."""


@inlined
def surroundings_of(space: RerankerSpace, point: int) -> Vector:
    lines = space.lines[point]
    return load(lines[0]) + load(lines[1]) + load(lines[2]) + load(lines[3])


@compiled
def forward_lines(
    board: Board, space: RerankerSpace, weights: Reranker, side: int, point: int
) -> None:
    biases = weights.biases[compiled_role_of(board.stones, side)]
    own = load(space.signals[point]) * (load(weights.own) + 1)
    for direction in range(4):
        movers, opponents = views_at(board, side, point, direction)
        sums = own + load(biases[direction >> 1])
        sums += load(weights.views[0, movers]) + load(weights.views[1, opponents])
        for end, half in enumerate(halves_at(board, side, point, direction)):
            for place in range(REACH):
                weight = load(weights.distances[place]) + load(weights.neighbours[half, place])
                sums += load(space.signals[_neighbour(point, direction, end, place)]) * weight
        store(space.lines[point, direction], relu(sums))


@compiled
def backward_lines(
    board: Board,
    space: RerankerSpace,
    weights: Reranker,
    gradient: Reranker,
    side: int,
    point: int,
    error: Vector,
) -> None:
    """Given the gradient at a move's surroundings, add those at the weights and the signals."""
    biases, own_error = gradient.biases[compiled_role_of(board.stones, side)], zeros_like(error)
    for direction in range(4):
        line_error = where_positive(load(space.lines[point, direction]), error)
        movers, opponents = views_at(board, side, point, direction)
        own_error += line_error
        add_to(biases[direction >> 1], line_error)
        add_to(gradient.views[0, movers], line_error)
        add_to(gradient.views[1, opponents], line_error)
        for end, half in enumerate(halves_at(board, side, point, direction)):
            for place in range(REACH):
                neighbour = _neighbour(point, direction, end, place)
                weight = load(weights.distances[place]) + load(weights.neighbours[half, place])
                weight_error = line_error * load(space.signals[neighbour])
                add_to(gradient.distances[place], weight_error)
                add_to(gradient.neighbours[half, place], weight_error)
                add_to(space.signal_errors[neighbour], line_error * weight)
    add_to(gradient.own, own_error * load(space.signals[point]))
    add_to(space.signal_errors[point], own_error * (load(weights.own) + 1))


@inlined
def _neighbour(point: int, direction: int, end: int, place: int) -> int:
    return int(point + (2 * end - 1) * (place + 1) * STEPS[direction] & 2047)
