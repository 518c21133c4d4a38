"""A fully connected layer of 32 by 32 floats: the brick that the masters' networks are built of."""

import numpy as np

from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.compiler.vectors import LANES, Vector, load, store, total


class Dense(Struct):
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


@inlined
def add_to(row: Array, vector: Vector) -> None:
    store(row, load(row) + vector)


@inlined
def backward(
    layer: Dense, gradient: Dense, inputs: Array, error: Vector, input_error: Array
) -> None:
    """Given the loss's gradient at the outputs, add those at the weights and at the inputs."""
    add_to(gradient.biases, error)
    for index in range(LANES):
        add_to(gradient.weights[index], error * inputs[index])
        input_error[index] += total(error * load(layer.weights[index]))
