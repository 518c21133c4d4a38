"""The Adam optimiser (Kingma and Ba, 2015), for lists of NumPy arrays."""

import numpy as np

from engines.search.compiler.struct import Array

_MOMENTUM, _SMOOTHING = 0.9, 0.999


class Adam:
    def __init__(self, parameters: list[Array], epsilon: float = 1e-8) -> None:
        self._parameters, self._epsilon = parameters, epsilon
        self.means = [np.zeros_like(parameter) for parameter in parameters]
        self.squares = [np.zeros_like(parameter) for parameter in parameters]
        self.steps = 0

    def step(self, gradients: list[Array], learning_rate: float | Array) -> None:
        """Change the parameters in place. An array gives each element a rate of its own."""
        self.steps += 1
        rate = learning_rate * (1 - _SMOOTHING**self.steps) ** 0.5 / (1 - _MOMENTUM**self.steps)
        for parameter, gradient, mean, square in zip(
            self._parameters, gradients, self.means, self.squares, strict=True
        ):
            mean += (1 - _MOMENTUM) * (gradient - mean)
            square += (1 - _SMOOTHING) * (gradient * gradient - square)
            parameter -= rate * mean / (np.sqrt(square) + self._epsilon)
