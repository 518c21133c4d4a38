"""What the training loop needs to know about one game's master."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, ClassVar

import numpy as np

from engines.search.compiler.jit import compiled, entry, inlined
from engines.search.compiler.struct import Array, Struct
from engines.search.compiler.vectors import load, store, total
from engines.search.masters.context import NO_MOVE, VALUE_PER_LOGIT
from engines.search.masters.dense import add_to
from engines.search.masters.selfplay import Turn
from engines.search.values import PROVEN

POLICY_WEIGHT = 0.25
"""It says how much a wrong move counts beside a wrong value."""

LAMBDA = 0.7
"""It says how much of a position's label comes from the next one's, rather than from its own
search.
"""


_UNCERTAINTY_WEIGHT = 0.06
_CLEAR_LOGIT, _LARGEST_SURPRISE = 4.0, 3.0
"""A proof is no great surprise where the game was as good as decided."""


class Losses(Struct):
    value: float
    policy: float


@dataclass(frozen=True)
class Trainer(ABC):
    game: ClassVar[str]
    weights_type: ClassVar[type[Struct]]

    rule: str | None = None
    """It plays every game under this rule. Without one, it plays under them all."""

    @property
    @abstractmethod
    def shipped_weights(self) -> Path: ...

    @abstractmethod
    def untrained(self, random: np.random.Generator) -> Any:
        """Return weights to start from nothing."""

    @abstractmethod
    def player(self, weights: Any, nodes: int, *, errs: bool = True) -> Callable[[Random], Array]:
        """Return a function that plays one game against itself, and returns its turns.

        One that `errs` makes mistakes on purpose, so its results say little about its values.
        """

    @abstractmethod
    def learner(self) -> Callable[[Any, Any, Array, Array, Losses], None]:
        """Return a function of weights, gradient, turns, picks and losses, for one thread's use.

        It adds the picked turns' gradients and losses, and releases the GIL.
        """

    @abstractmethod
    def is_move(self, codes: Array) -> Array: ...

    def paces(self) -> Array:
        """Return an array of one set of weights, each of which multiplies its learning rate."""
        paces = self.weights_type.allocate_many(1)
        paces.view(np.float32).fill(1)
        return paces


@inlined
def sigmoid(logit: float) -> float:
    return 1 / (1 + float(np.exp(-logit)))


@entry
def label_turns(turns: Array, share: float) -> None:
    """Label turns by TD(lambda): later searches saw farther, and the result is the last word."""
    for index in range(len(turns) - 1, -1, -1):
        turn = turns[index]
        label = sigmoid(turn.value / VALUE_PER_LOGIT)
        is_last = index + 1 == len(turns) or turns[index + 1].ply == 0
        later = (turn.result + 1) / 2 if is_last else 1 - turns[index + 1].label
        if turn.best == NO_MOVE:
            label = later
        elif turn.best == turn.played and abs(turn.value) < PROVEN:
            label += share * (later - label)
        turn.label = label


@inlined
def value_error(turn: Turn, logit: float, losses: Losses) -> float:
    """Return the gradient of the cross-entropy between the network's chances and a turn's label."""
    label = turn.label
    losses.value += max(logit, 0) - logit * label + np.log1p(np.exp(-abs(logit)))
    return sigmoid(logit) - label


@inlined
def learn_uncertainty(
    turn: Turn,
    logit: float,
    usual_surprise: float,
    scale: float,
    rows: Array,
    gradients: Array,
    layers: Any,
    errors: Any,
) -> None:
    """Learn how far the search moved the network's value, from the head's two layers.

    This starts the `errors` of those layers. The value is held fixed, lest it learn to be
    predictable.
    """
    first, second = load(layers.first), load(layers.second)
    expected = usual_surprise + scale * total(first * load(rows[0]) + second * load(rows[1]))
    searched = max(-_CLEAR_LOGIT, min(_CLEAR_LOGIT, turn.value / VALUE_PER_LOGIT))
    surprise = min(_LARGEST_SURPRISE, abs(searched - max(-_CLEAR_LOGIT, min(_CLEAR_LOGIT, logit))))
    error = _UNCERTAINTY_WEIGHT * (expected - surprise) * scale
    add_to(gradients[0], first * error)
    add_to(gradients[1], second * error)
    store(errors.first, load(rows[0]) * error)
    store(errors.second, load(rows[1]) * error)


@compiled
def policy_errors(
    turn: Turn, best: int, moves: Array, logits: Array, count: int, share: float, losses: Losses
) -> None:
    """Replace each move's logit by the gradient of the softmax's cross-entropy with the best.

    That makes up this share of the policy's loss.
    """
    highest, best_index = np.float32(-1e30), -1
    for index in range(count):
        highest = max(highest, logits[index])
        # In a lost position, the best move is only the slowest way to lose.
        if moves[index] == best and turn.value > -PROVEN:
            best_index = index
    weight_of_all = 0.0
    for index in range(count):
        logits[index] = np.exp(max(np.float32(-30), logits[index] - highest))
        weight_of_all += logits[index]
    if best_index >= 0:
        losses.policy -= share * np.log(logits[best_index] / weight_of_all)
        logits[best_index] -= weight_of_all
    for index in range(count):
        logits[index] *= share * POLICY_WEIGHT / weight_of_all if best_index >= 0 else 0


def randomise(random: np.random.Generator, array: Array, spread: float) -> None:
    array[...] = random.normal(0, spread, array.shape)
