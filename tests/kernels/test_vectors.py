import os
import subprocess
import sys

import numpy as np

from engines.search.compiler.jit import entry
from engines.search.compiler.vectors import dot, high_product, load, store, weigh_pair


@entry
def probe_products(weights, inputs, sums, highs):
    store(highs, high_product(load(weights), load(inputs)))
    store(sums, weigh_pair(weights, inputs, 3))
    return dot(load(weights), load(inputs))


def test_integer_products_are_exact():
    weights, inputs = np.random.default_rng(1).integers(-8000, 8000, (2, 64), np.int16)
    sums, wide = np.zeros(32, np.int32), weights.astype(int)
    highs = np.zeros(32, np.int16)
    assert probe_products(weights, inputs, sums, highs) == wide[:32] @ inputs[:32]
    assert highs.tolist() == ((wide * inputs)[:32] // 2**16).tolist()
    assert sums.tolist() == (wide.reshape(32, 2) @ inputs[6:8]).tolist()


def test_they_are_exact_on_a_processor_without_avx2():
    plain = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    assert subprocess.run([sys.executable, __file__], env=plain, check=False).returncode == 0


if __name__ == "__main__":
    test_integer_products_are_exact()
