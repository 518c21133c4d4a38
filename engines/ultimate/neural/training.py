"""Trains the `neural` bot: it plays a game, then learns that game's result for each position."""

from collections.abc import Generator
from contextlib import closing, nullcontext
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from engines.bots import Bot
from engines.bots.frozen import freeze
from engines.errors import WeightsError
from engines.games import Move, Position, Side
from engines.search import Limit
from engines.search.masters.weights import check_trained, load_arrays, save_arrays, take
from engines.training import resuming
from engines.training.adam import Adam
from engines.ultimate.neural.network import INPUTS, ValueNetwork
from engines.ultimate.neural.strategy import values_after

SELF = "self"
"""This is the opponent that is the network itself."""

_EXPLORATION = 0.1
"""This share of its moves are random, so that it goes on meeting new positions."""
_GAMES_PER_CHECKPOINT = 500


@dataclass(frozen=True)
class NeuralPlan:
    start: Position
    hidden_sizes: tuple[int, ...] | None
    """None means those of the checkpoint, or else the usual ones."""
    learning_rate: float
    opponent: str
    limit: Limit
    seed: int


class CurvePoint(NamedTuple):
    """It holds the means over the games since the point before."""

    games: int
    score: float
    loss: float


class NeuralTrainer:
    """The checkpoint is also a weights file. Resuming gives what an unbroken run would have."""

    USUAL_HIDDEN_SIZES = (27, 9)

    def __init__(
        self,
        checkpoint: Path,
        plan: NeuralPlan,
        *,
        may_change: bool = False,
        is_afresh: bool = False,
    ) -> None:
        """Take up the checkpoint's run, unless there is none or `is_afresh` is set."""
        self._checkpoint, self._plan = checkpoint, plan
        self.curve: list[CurvePoint] = []
        is_resumed = checkpoint.exists() and not is_afresh
        if is_resumed:
            self.network = ValueNetwork.load(checkpoint)
        else:
            sizes = plan.hidden_sizes or self.USUAL_HIDDEN_SIZES
            self.network = ValueNetwork.untrained(sizes, plan.seed)
        self._optimiser = Adam(self.network.parameters)
        if is_resumed:
            self._resume(may_change)

    @property
    def games_played(self) -> int:
        return self._optimiser.steps

    def train(self, total_games: int) -> Generator[None, None, None]:
        """Yield after each game. What was learned is saved however the loop ends."""
        plan = self._plan
        if self.games_played >= total_games:
            return
        scores, losses = [], []
        with (
            nullcontext()
            if plan.opponent == SELF
            else closing(freeze(plan.opponent, plan.start.game).make()) as opponent
        ):
            self._save()
            try:
                while self.games_played < total_games:
                    side = Side(self.games_played % 2)
                    end = self._play(side, opponent)
                    scores.append(_result_for(side, end))
                    losses.append(self._learn(end))
                    if (
                        self.games_played % _GAMES_PER_CHECKPOINT == 0
                        or self.games_played == total_games
                    ):
                        means = float(np.mean(scores)), float(np.mean(losses))
                        self.curve.append(CurvePoint(self.games_played, *means))
                        scores, losses = [], []
                        self._save()
                    yield
            finally:
                self._save()

    def _play(self, side: Side, opponent: Bot | None) -> Position:
        random = Random(f"{self._plan.seed}/{self.games_played}")
        if opponent is not None:
            opponent.new_game(random.getrandbits(32))
        position = self._plan.start
        while position.outcome is None:
            if opponent is None or position.turn is side:
                position = position.play(self._choose(position, random))
            else:
                position = position.play(opponent.choose(position, self._plan.limit).move)
        return position

    def _choose(self, position: Position, random: Random) -> Move:
        moves = position.legal_moves()
        if random.random() < _EXPLORATION:
            return random.choice(moves)
        return moves[int(values_after(self.network, position, moves).argmax())]

    def _learn(self, end: Position) -> float:
        """Each position is seen by the side that moved into it, and labelled with its result."""
        plies = np.arange(len(end.moves))
        signs = np.where(plies % 2 == 0, 1.0, -1.0)
        placed = np.zeros((len(plies), INPUTS))
        placed[plies, [move.cell(end.size) for move in end.moves]] = signs
        inputs = placed.cumsum(axis=0) * signs[:, None]
        results = 0.5 + signs * (_result_for(Side.FIRST, end) - 0.5)
        loss = self.network.loss(inputs, results)
        self._optimiser.step(self.network.gradients(inputs, results), self._plan.learning_rate)
        return loss

    def _optimiser_arrays(self) -> dict[str, np.ndarray]:
        moments = (("mean", self._optimiser.means), ("square", self._optimiser.squares))
        return {
            f"{name}{index}": array
            for name, arrays in moments
            for index, array in enumerate(arrays)
        }

    def _settings(self) -> resuming.Settings:
        plan = self._plan
        return {
            "--opponent": plan.opponent,
            "--learning-rate": plan.learning_rate,
            "--rule": plan.start.rule,
            "--time": plan.limit.time,
            "--nodes": plan.limit.nodes,
            "--depth": plan.limit.depth,
            "--seed": plan.seed,
        }

    def _save(self) -> None:
        check_trained(self.network.to_arrays(), self._checkpoint)
        progress = {
            "games": np.array(self.games_played),
            "curve": np.array(self.curve).reshape(-1, 3),
            # A weights file holds numbers only, so the text goes in as its bytes.
            "settings": np.frombuffer(resuming.encode_settings(self._settings()), np.uint8),
        }
        save_arrays(
            self._checkpoint, {**self.network.to_arrays(), **self._optimiser_arrays(), **progress}
        )

    def _resume(self, may_change: bool) -> None:
        path, wanted = self._checkpoint, self._plan.hidden_sizes
        if wanted not in (None, self.network.hidden_sizes):
            raise WeightsError(
                f"{path} holds hidden --layers of {self.network.hidden_sizes}, not {wanted}: "
                "start again with --force, or name another --out"
            )
        arrays = load_arrays(path)
        if "games" not in arrays and not may_change:
            raise WeightsError(
                f"{path} holds weights, but no run to resume. Train on from them with "
                "--change-settings, replace them with --force, or name another --out"
            )
        if "settings" in arrays and not may_change:
            stored = resuming.decode_settings(arrays["settings"].tobytes(), path)
            resuming.refuse_changes(stored, self._settings(), path)
        if "games" in arrays:
            self._optimiser.steps = int(take(arrays, "games", (), path))
            for name, moment in self._optimiser_arrays().items():
                moment[...] = take(arrays, name, moment.shape, path)
            curve = take(arrays, "curve", (np.size(arrays.get("curve", ())) // 3, 3), path)
            self.curve = [
                CurvePoint(int(games), score, loss) for games, score, loss in curve.tolist()
            ]


def _result_for(side: Side, end: Position) -> float:
    assert end.outcome is not None
    return 0.5 if end.outcome.winner is None else float(end.outcome.winner is side)
