"""Fixed point: a network's numbers as 16-bit integers, which are three times as quick as floats.

A number is stored times a *scale*, which is a power of two. The scale is halved as often as it
takes for the largest number to fit, so large numbers cost precision, but never wrap around.
"""

import numpy as np

from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.compiler.vectors import (
    LANES,
    Vector,
    absolute,
    lanes_above,
    load,
    store,
    to_floats,
    to_shorts,
    weigh_pair,
)
from engines.search.masters.dense import Dense

LARGEST_SHORT = 32_767
_ROOM = 32_700
"""A bound may come to this much. The rest is for the rounding of up to 128 terms."""
_WEIGHT_SCALE = 2048


def scale_to_fit(bound: float, usual: float, room: int = _ROOM) -> float:
    """Return the usual scale, halved until a number as large as `bound` fits in `room`."""
    scale = float(usual)
    while bound * scale > room:
        scale /= 2
    return scale


@inlined
def scale_for_lanes(magnitudes: Vector, usual: float) -> float:
    """Return the usual scale, halved until every lane fits in 16 bits."""
    scale = float(usual)
    while lanes_above(magnitudes * scale, LARGEST_SHORT):
        scale *= 0.5
    return scale


@inlined
def quantise(row: Array, vector: Vector, usual_scale: float) -> float:
    """Store floats in a row of 16-bit integers, and return what 1 stands for there."""
    scale = scale_for_lanes(absolute(vector), usual_scale)
    store(row, to_shorts(vector * scale))
    return 1 / scale


class FixedDense(Struct):
    """A `Dense` layer in fixed point."""

    pairs: Array = array(np.int16, LANES // 2, 2 * LANES)
    """For each two inputs, it has each output's two weights."""
    units: Array = array(np.float32, LANES)
    """This is what 1 stands for in each output's weights."""
    biases: Array = array(np.float32, LANES)


def fix(layer: Dense, fixed: FixedDense) -> None:
    """Round a layer's weights, so that no 16-bit inputs can take an output beyond 32 bits.

    That holds if the magnitudes of the output's weights add up to less than 2**16.
    """
    magnitudes = np.abs(layer.weights)
    bounds = np.maximum(magnitudes.max(axis=0), magnitudes.sum(axis=0) / 2)
    scales = np.array([scale_to_fit(bound, _WEIGHT_SCALE) for bound in bounds])
    weights = np.rint(layer.weights * scales)
    fixed.pairs[:] = weights.reshape(-1, 2, LANES).transpose(0, 2, 1).reshape(fixed.pairs.shape)
    fixed.units[:] = 1 / scales
    fixed.biases[:] = layer.biases


@inlined
def forward_fixed(layer: FixedDense, inputs: Array, unit: float) -> Vector:
    """Return the layer's outputs, for inputs in which 1 stands for `unit`."""
    whole = weigh_pair(layer.pairs[0], inputs, 0)
    for pair in range(1, LANES // 2):
        whole += weigh_pair(layer.pairs[pair], inputs, pair)
    return to_floats(whole) * (load(layer.units) * unit) + load(layer.biases)
