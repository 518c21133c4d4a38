"""Fits winning chances to the results of the master's own games."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np

from engines.bots.neural.network import sigmoid
from engines.masters.context import NO_MOVE, VALUE_PER_LOGIT
from engines.masters.trainer import Trainer
from engines.masters.weights import load_record
from engines.search.values import PROVEN

_BANDS = 5


@dataclass(frozen=True)
class Calibration:
    slope: float
    positions: int
    bands: list[tuple[float, float]]
    """For each fifth of the positions, worst first: the chances given, and the score made."""


def calibrate(
    trainer: Trainer, games: int, nodes: int, seed: int, on_game: Callable[[], object]
) -> Calibration:
    """A logistic regression of the result on the search's value, through the origin."""
    play, random = (
        trainer.player(load_record(trainer.shipped_weights, trainer.weights_type), nodes),
        Random(seed),
    )
    played = []
    for _ in range(games):
        played.append(play(random))
        on_game()
    turns = np.concatenate(played)
    turns = turns[(turns["best"] != NO_MOVE) & (abs(turns["value"]) < PROVEN)]
    logits, results = turns["value"] / VALUE_PER_LOGIT, (turns["result"] + 1) / 2
    slopes = np.arange(0.05, 4, 0.01)
    losses = [
        np.mean(np.logaddexp(0, slope * logits) - results * slope * logits) for slope in slopes
    ]
    slope = round(float(slopes[np.argmin(losses)]), 2)
    bands = [
        (float(sigmoid(slope * logits[band]).mean()), float(results[band].mean()))
        for band in np.array_split(logits.argsort(), _BANDS)
    ]
    return Calibration(slope, len(turns), bands)
