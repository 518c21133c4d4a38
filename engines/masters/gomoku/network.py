"""The Gomoku master's network, which values a position and ranks its moves.

Each empty point adds up a vector for each of its four shapes, and keeps the positive part: its
*features*. Their sum over the board feeds two small layers, which give the value, and also the
weights by which a point's features become its move's score. A point with no stone near it adds
nothing, so one network serves every board size. The sum is an accumulator, as in NNUE: it is
updated move by move, in integers.
"""

from pathlib import Path

import numpy as np

from engines.compiler.jit import compiled, inlined
from engines.compiler.record import Array, Record, array
from engines.compiler.vectors import LANES, Vector, load, relu, store, to_floats, total, zeros_like
from engines.kernels.gomoku.stones import POINTS
from engines.masters.dense import Dense, forward
from engines.masters.gomoku.board import MAX_PLY, SHAPE_BITS, Board
from engines.masters.gomoku.patterns import SHAPES, VIEWS, VIEWS_OF_SHAPE

SHIPPED_WEIGHTS = Path(__file__).with_name("weights") / "master.npz"

SUM_SCALE = 0.125
"""Brings the sum over the board to the size of a layer's input."""
_FIXED_POINT = 128
_LARGEST_WEIGHT = 16.0
"""Keeps a point's sum of eight vectors and a bias within 16 bits."""


class Head(Record):
    point_bias: Array = array(np.float32, LANES)
    first: Dense
    second: Dense
    policy: Dense
    value: Array = array(np.float32, LANES)


class Weights(Record):
    """As they are trained and stored."""

    views: Array = array(np.float32, 2, VIEWS, LANES)
    """A shape's vector is that of the mover's view of it, plus that of the opponent's."""
    head: Head


class Layers(Record):
    """What the head worked out for one position."""

    inputs: Array = array(np.float32, LANES)
    first: Array = array(np.float32, LANES)
    second: Array = array(np.float32, LANES)


class Network(Record):
    """As it is searched with."""

    shape_vectors: Array = array(np.int16, 2, SHAPES, LANES)
    """For each side to move."""
    point_bias: Array = array(np.int16, LANES)
    head: Head
    sums: Array = array(np.float32, MAX_PLY + 1, 2, LANES)
    layers: Array = array(Layers, MAX_PLY + 1)


def build_network(weights: Weights) -> Network:
    def fixed(values: Array) -> Array:
        return np.rint(np.clip(values, -_LARGEST_WEIGHT, _LARGEST_WEIGHT) * _FIXED_POINT)

    network = Network.allocate()
    for side in range(2):
        own, other = VIEWS_OF_SHAPE[1:, side], VIEWS_OF_SHAPE[1:, 1 - side]
        network.shape_vectors[side, 1:] = fixed(weights.views[0, own] + weights.views[1, other])
    network.point_bias[:] = fixed(weights.head.point_bias)
    network.head = weights.head
    return network


@inlined
def shape_in(shapes: int, direction: int) -> int:
    return shapes >> SHAPE_BITS * direction & 0xFFFF


@inlined
def _features(network: Network, side: int, shapes: int) -> Vector:
    sum_of_shapes = load(network.point_bias)
    for direction in range(4):
        sum_of_shapes += load(network.shape_vectors[side, shape_in(shapes, direction)])
    return relu(sum_of_shapes)


@compiled
def start_sums(board: Board, network: Network) -> None:
    """Must be called at ply zero, before the first evaluation of a board that was just loaded."""
    for side in range(2):
        if board.evaluated_ply[side] < 0:
            blank = _features(network, side, 0)
            whole = zeros_like(to_floats(blank))
            for point in range(POINTS):
                if board.shapes[point]:
                    whole += to_floats(_features(network, side, board.shapes[point]) - blank)
            store(network.sums[0, side], whole)
            board.evaluated_ply[side] = 0


@inlined
def _catch_up(board: Board, network: Network, side: int) -> Vector:
    """Bring one side's sum from the last ply at which it was needed to this one."""
    blank = _features(network, side, 0)
    whole = load(network.sums[board.evaluated_ply[side], side])
    for number in range(board.evaluated_ply[side], board.ply):
        ply, difference = board.plies[number], zeros_like(blank)
        for index in range(ply.change_count):
            change = ply.changes[index]
            difference += _features(network, side, change.shapes_after)
            difference -= _features(network, side, change.shapes_before)
        whole += to_floats(difference)
        store(network.sums[number + 1, side], whole)
    board.evaluated_ply[side] = board.ply
    return whole


@inlined
def run_head(head: Head, layers: Layers, inputs: Vector) -> float:
    """The log of the odds that the side to move wins."""
    store(layers.inputs, inputs)
    store(layers.first, relu(forward(head.first, layers.inputs)))
    store(layers.second, relu(forward(head.second, layers.first)))
    return float(total(load(layers.second) * load(head.value)))


@compiled
def evaluate(board: Board, network: Network) -> float:
    whole = _catch_up(board, network, board.turn & 1)
    return run_head(network.head, network.layers[board.ply], whole * (SUM_SCALE / _FIXED_POINT))


@inlined
def policy_weights(board: Board, network: Network) -> Vector:
    """For a position that has just been evaluated."""
    return forward(network.head.policy, network.layers[board.ply].first) * (1 / _FIXED_POINT)


@inlined
def move_logit(board: Board, network: Network, weights: Vector, point: int) -> float:
    """A move is e times as likely to be the best as one whose logit is lower by 1."""
    return float(
        total(to_floats(_features(network, board.turn & 1, board.shapes[point])) * weights)
    )
