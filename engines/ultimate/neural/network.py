"""The `neural` bot's network: fully connected, with sigmoid activations, in plain NumPy.

Its input is the 81 cells in reading order: +1 for the side that has just moved, -1 for the other.
Its output is that side's expected result, from 0 (a loss) to 1 (a win).
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from engines.errors import WeightsError
from engines.games import Position, Side
from engines.search.compiler.struct import Array
from engines.search.masters.weights import load_arrays, take_weights
from engines.training.logistic import sigmoid

INPUTS = 81
SHIPPED_WEIGHTS = Path(__file__).with_name("weights") / "neural.npz"


def encode(position: Position, side: Side) -> Array:
    signs = {None: 0.0, side: 1.0, side.opponent: -1.0}
    return np.array([signs[holder] for holder in position.cells])


@dataclass
class ValueNetwork:
    weights: list[Array]
    biases: list[Array]

    @classmethod
    def untrained(cls, hidden_sizes: Sequence[int], seed: int) -> "ValueNetwork":
        random, layers = np.random.default_rng(seed), list(pairwise((INPUTS, *hidden_sizes, 1)))
        return cls(
            [random.normal(0, inputs**-0.5, (inputs, outputs)) for inputs, outputs in layers],
            [np.zeros(outputs) for _, outputs in layers],
        )

    @classmethod
    def load(cls, path: Path) -> "ValueNetwork":
        arrays, network, inputs = load_arrays(path), cls([], []), INPUTS
        while not network.weights or f"weights{len(network.weights)}" in arrays:
            layer = len(network.weights)
            outputs = np.size(arrays.get(f"biases{layer}", ()))
            network.biases.append(take_weights(arrays, f"biases{layer}", (outputs,), path))
            network.weights.append(take_weights(arrays, f"weights{layer}", (inputs, outputs), path))
            inputs = outputs
        if inputs != 1:
            raise WeightsError(f"the network in {path} has {inputs} outputs, not 1")
        return network

    @property
    def hidden_sizes(self) -> tuple[int, ...]:
        return tuple(len(biases) for biases in self.biases[:-1])

    @property
    def parameters(self) -> list[Array]:
        return self.weights + self.biases

    def to_arrays(self) -> Mapping[str, Array]:
        return {
            f"{name}{layer}": array
            for name, arrays in (("weights", self.weights), ("biases", self.biases))
            for layer, array in enumerate(arrays)
        }

    def values(self, inputs: Array) -> Array:
        """Return one value for each row of inputs."""
        return self._activations(inputs)[-1][:, 0]

    def loss(self, inputs: Array, results: Array) -> float:
        """Return the mean cross-entropy between the values and the results."""
        values = np.clip(self.values(inputs), 1e-12, 1 - 1e-12)
        return float(-np.mean(results * np.log(values) + (1 - results) * np.log(1 - values)))

    def gradients(self, inputs: Array, results: Array) -> list[Array]:
        """Return the gradients of `loss`, by backpropagation, in the order of `parameters`."""
        *activations, outputs = self._activations(inputs)
        error = (outputs - results[:, None]) / len(results)
        of_weights: list[Array] = []
        of_biases: list[Array] = []
        for weights, incoming in zip(self.weights[::-1], activations[::-1], strict=True):
            of_weights.insert(0, incoming.T @ error)
            of_biases.insert(0, error.sum(axis=0))
            error = error @ weights.T * incoming * (1 - incoming)
        return of_weights + of_biases

    def _activations(self, inputs: Array) -> list[Array]:
        layers = [inputs]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            layers.append(sigmoid(layers[-1] @ weights + biases))
        return layers
