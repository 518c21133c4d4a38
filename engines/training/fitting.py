"""Fits a master's network to self-play games, by Adam on all cores."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from engines.search.compiler.struct import Array
from engines.search.masters.context import NO_MOVE
from engines.search.masters.trainer import LAMBDA, Losses, Trainer, label_turns
from engines.training.adam import Adam

BATCH_SIZE = 1024

_WEIGHT_DECAY = 0.01
_WARM_UP_STEPS = 50
_EPSILON = 3e-5
"""This is larger than is usual, or one sight of a rare shape would throw its weights far."""


def fit(
    trainer: Trainer,
    start: Any,
    turns: Array,
    *,
    steps: int,
    learning_rate: float,
    random: np.random.Generator,
    threads: int,
    on_step: Callable[[], object],
) -> tuple[Any, tuple[float, float]]:
    """Return new weights, and the value's and the policy's mean loss over the last tenth."""
    label_turns(turns, LAMBDA)
    kind = trainer.weights_type
    weights, gradients = kind.allocate_many(1), kind.allocate_many(threads)
    weights[0] = start
    parameters, thread_gradients = (
        weights.view(np.float32),
        gradients.view(np.float32).reshape(threads, -1),
    )
    losses, learners = Losses.allocate_many(threads), [trainer.learner() for _ in range(threads)]
    instructive = np.flatnonzero(turns["best"] != NO_MOVE)
    optimiser, measured_steps = Adam([parameters], _EPSILON), max(1, steps // 10)
    paces = trainer.paces().view(np.float32)

    def learn(thread: int, picks: Array) -> None:
        thread_gradients[thread] = 0
        learners[thread](weights[0], gradients[thread], turns, picks, losses[thread])

    with ThreadPoolExecutor(threads) as pool:
        for step in range(steps):
            if step == steps - measured_steps:
                losses.fill(0)
            picks = instructive[random.integers(len(instructive), size=BATCH_SIZE)]
            list(pool.map(learn, range(threads), np.array_split(picks, threads)))
            rate = learning_rate * min((step + 1) / _WARM_UP_STEPS, 1 - step / steps)
            optimiser.step([thread_gradients.sum(axis=0) / BATCH_SIZE], rate * paces)
            parameters *= 1 - rate * _WEIGHT_DECAY
            on_step()
    samples = measured_steps * BATCH_SIZE
    return weights[0], (
        float(losses["value"].sum() / samples),
        float(losses["policy"].sum() / samples),
    )
