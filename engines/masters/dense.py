"""A fully connected layer of 32 by 32 floats: the brick that the masters' networks are built of."""

import numpy as np

from engines.compiler.jit import inlined
from engines.compiler.record import Array, Record, array
from engines.compiler.vectors import LANES, Vector, load, store, to_floats, total, weigh_pair

_FIXED_POINT = 2048
_LARGEST_WEIGHT = 15.0


class Dense(Record):
    weights: Array = array(np.float32, LANES, LANES)
    biases: Array = array(np.float32, LANES)


@inlined
def forward(layer: Dense, inputs: Array) -> Vector:
    # Two sums, so that each addition need not wait for the one before.
    even, odd = (
        load(layer.biases) + load(layer.weights[0]) * inputs[0],
        load(layer.weights[1]) * inputs[1],
    )
    for index in range(2, LANES, 2):
        even += load(layer.weights[index]) * inputs[index]
        odd += load(layer.weights[index + 1]) * inputs[index + 1]
    return even + odd


class FixedDense(Record):
    """The same in 16-bit integers, which is three times as quick."""

    pairs: Array = array(np.int16, LANES // 2, 2 * LANES)
    """For each two inputs, each output's two weights."""
    biases: Array = array(np.float32, LANES)


def fix(layer: Dense, fixed: FixedDense) -> None:
    weights = np.rint(np.clip(layer.weights, -_LARGEST_WEIGHT, _LARGEST_WEIGHT) * _FIXED_POINT)
    fixed.pairs[:] = weights.reshape(-1, 2, LANES).transpose(0, 2, 1).reshape(fixed.pairs.shape)
    fixed.biases[:] = layer.biases


@inlined
def forward_fixed(layer: FixedDense, inputs: Array, unit: float) -> Vector:
    """`inputs` count in steps of `unit`."""
    whole = weigh_pair(layer.pairs[0], inputs, 0)
    for pair in range(1, LANES // 2):
        whole += weigh_pair(layer.pairs[pair], inputs, pair)
    return to_floats(whole) * (unit / _FIXED_POINT) + load(layer.biases)


@inlined
def add_to(row: Array, vector: Vector) -> None:
    store(row, load(row) + vector)


@inlined
def backward(
    layer: Dense, gradient: Dense, inputs: Array, error: Vector, input_error: Array
) -> None:
    """Given the loss's slope at the outputs, add its slopes at the weights and at the inputs."""
    add_to(gradient.biases, error)
    for index in range(LANES):
        add_to(gradient.weights[index], error * inputs[index])
        input_error[index] += total(error * load(layer.weights[index]))
