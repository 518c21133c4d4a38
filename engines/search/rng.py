"""Seeded random numbers for compiled code."""

import numpy as np

from engines.search.compiler.intrinsics import as_int
from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Struct, scalar

# Knuth's 64-bit linear congruential generator. Only its upper half is random enough to use.
_MULTIPLIER = np.uint64(6364136223846793005)
_INCREMENT = np.uint64(1442695040888963407)
_HALF = np.uint64(32)


class Rng(Struct):
    state: np.uint64 = scalar(np.uint64)


@inlined
def roll(dice: Rng, sides: int) -> int:
    """Return a number from 0 to `sides` - 1."""
    dice.state = dice.state * _MULTIPLIER + _INCREMENT
    return as_int(dice.state >> _HALF) * sides >> 32
