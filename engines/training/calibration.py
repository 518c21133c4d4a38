"""Fits winning chances to the results of games, and checks them on other games."""

import math
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from random import Random

import numpy as np

from engines.bots import make_bot
from engines.errors import InputError
from engines.games import history
from engines.records import GameRecord
from engines.search import Limit
from engines.search.compiler.struct import Array
from engines.search.masters.context import NO_MOVE, VALUE_PER_LOGIT
from engines.search.masters.trainer import Trainer
from engines.search.masters.weights import load_record
from engines.search.values import PROVEN
from engines.study.review import REVIEWER
from engines.training.logistic import sigmoid

_BANDS = 5


@dataclass(frozen=True)
class Calibration:
    slope: float
    positions: int
    bands: list[tuple[float, float]]
    """For each fifth of the positions, worst first, it has the chances given and the score made."""


Samples = tuple[Array, Array]
"""For each position, it has the log-odds that the search gave, and the score made, from 0 to 1."""


def from_self_play(
    trainer: Trainer, games: int, nodes: int, seed: int, on_game: Callable[[], object]
) -> Samples:
    weights = load_record(trainer.shipped_weights, trainer.weights_type)
    play = trainer.player(weights, nodes, errs=False)
    random, played = Random(seed), []
    for _ in range(games):
        played.append(play(random))
        on_game()
    turns = np.concatenate(played)
    turns = turns[(turns["best"] != NO_MOVE) & (abs(turns["value"]) < PROVEN)]
    return turns["value"] / VALUE_PER_LOGIT, (turns["result"] + 1) / 2


def from_records(records: Iterable[GameRecord], nodes: int) -> Samples:
    """Take samples from other players' finished games."""
    logits, results = [], []
    with closing(make_bot(REVIEWER, 0)) as master:
        for record in records:
            winner = record.outcome and record.outcome.winner
            for position in history(record.position)[:-1]:
                found = master.choose(position, Limit(nodes=nodes))
                if found.score is not None and found.win_in is None and not found.is_forced:
                    logits.append(2 * math.atanh(found.score))
                    results.append(0.5 if winner is None else float(winner is position.turn))
    if len(logits) < _BANDS:
        raise InputError("there are too few positions from finished games")
    return np.array(logits), np.array(results)


def calibrate(samples: Samples, slope: float | None = None) -> Calibration:
    """Without a slope to check, a logistic regression through the origin finds the best."""
    logits, results = samples
    if slope is None:
        slopes = np.arange(0.05, 4, 0.01)
        losses = [np.mean(np.logaddexp(0, one * logits) - results * one * logits) for one in slopes]
        slope = round(float(slopes[np.argmin(losses)]), 2)
    bands = [
        (float(sigmoid(slope * logits[band]).mean()), float(results[band].mean()))
        for band in np.array_split(logits.argsort(), _BANDS)
    ]
    return Calibration(slope, len(logits), bands)
