"""The logistic function, for arrays."""

import numpy as np

from engines.search.compiler.struct import Array


def sigmoid(values: Array) -> Array:
    # Through tanh, which cannot overflow.
    return 0.5 + 0.5 * np.tanh(0.5 * values)
