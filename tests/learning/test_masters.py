from random import Random

import numpy as np
import pytest

from commands import error_of, json_of
from engines.gomoku.master.training import GomokuTrainer
from engines.search.masters.context import NO_MOVE, VALUE_PER_LOGIT
from engines.search.masters.selfplay import load_turns, turns_of
from engines.search.masters.trainer import POLICY_WEIGHT, Losses, label_turns
from engines.search.masters.weights import load_record
from engines.ultimate.master.training import UltimateTrainer
from engines.ultimate.neural.network import SHIPPED_WEIGHTS as NEURAL_WEIGHTS

TRAINERS = [GomokuTrainer(), UltimateTrainer()]
every_trainer = pytest.mark.parametrize("trainer", TRAINERS, ids=lambda trainer: trainer.game)


@every_trainer
def test_gradients_agree_with_finite_differences(trainer):
    kind = trainer.weights_type
    weights = kind.allocate_many(1)
    weights[0] = load_record(trainer.shipped_weights, kind)
    turns = trainer.player(weights[0], 300)(Random(1))
    # The uncertainty's target depends on the value, which the gradient takes as fixed.
    (weights[0].refinements if trainer.game == "gomoku" else weights[0]).uncertainty[:] = 0
    label_turns(turns, 0.5)
    picks = np.flatnonzero(turns["best"] >= 0)[:12]

    def loss_and_gradient():
        gradient, losses = kind.allocate_many(1), Losses.allocate()
        trainer.learner()(weights[0], gradient[0], turns, picks, losses)
        return losses.value + POLICY_WEIGHT * losses.policy, gradient.view(np.float32)

    parameters, (_, gradient) = weights.view(np.float32), loss_and_gradient()
    # The steepest parameter in each stretch of the record, so that every layer is tried.
    stretches = np.array_split(np.arange(len(gradient)), len(gradient) // 300)
    errors = []
    for index in (stretch[abs(gradient[stretch]).argmax()] for stretch in stretches):
        if abs(gradient[index]) > 0.05:
            losses, original = [], parameters[index]
            for step in (5e-4, -5e-4):
                parameters[index] = original + step
                losses.append(loss_and_gradient()[0])
            parameters[index] = original
            errors.append(abs((losses[0] - losses[1]) / 1e-3 / gradient[index] - 1))
    # A step can cross a kink of the ReLU, so a few may be off.
    assert len(errors) > 10
    assert np.quantile(errors, 0.9) < 0.05


@every_trainer
def test_training_learns_resumes_and_gives_weights_that_play(trainer, tmp_path):
    command = (
        f"train {trainer.game} --from-nothing --games 20 --nodes 200 --passes 100 "
        f"-j1 --out {tmp_path}"
    )
    first = json_of(f"{command} --generations 1 --match-games 0")["generations"]
    result = json_of(f"{command} --generations 2 --match-games 2 --change-settings")
    *earlier, second = result["generations"]
    assert earlier == first
    assert second["positions"] > first[0]["positions"]
    assert second["value_loss"] < np.log(2)
    assert second["is_kept"] == (second["score"] >= 0.5)
    assert (
        json_of(f"move {trainer.game} --bot master:weights={result['weights']} --depth 2")["depth"]
        == 2
    )


@pytest.mark.parametrize(
    ("trainer", "rule", "numbers"),
    [
        (GomokuTrainer, "renju", {2}),
        (GomokuTrainer, "freestyle", {0, 3}),
        (UltimateTrainer, "most-boards", {1}),
    ],
)
def test_training_keeps_to_a_rule(trainer, rule, numbers, tmp_path):
    flags = "--generations 1 --games 20 --nodes 200 --passes 1 --match-games 0 -j1"
    json_of(f"train {trainer.game} --rule {rule} {flags} --out {tmp_path}")
    (games,) = tmp_path.glob("games/*.npz")
    assert set(load_turns(games, trainer().is_move)["rule"]) == numbers


def test_training_under_an_unknown_rule_is_refused(tmp_path):
    assert "renju" in error_of(f"train gomoku --rule caro --out {tmp_path / 'new'}")
    assert not (tmp_path / "new").exists()


@every_trainer
def test_another_networks_weights_are_refused(trainer):
    assert "not the right kind of network" in error_of(
        f"move {trainer.game} --bot master:weights={NEURAL_WEIGHTS}"
    )


def test_a_label_blends_in_later_searches_up_to_a_move_that_was_not_the_best():
    even, ahead = 0, 10 * VALUE_PER_LOGIT
    won = turns_of([(1, 2, even), (2, 2, even), (3, NO_MOVE, even), (4, 4, even)], -1)
    turns = np.concatenate([won, turns_of([(1, 1, ahead)], 0)])
    label_turns(turns, 0.5)
    assert turns["label"] == pytest.approx([0.5, 0.625, 0.25, 0.75, 0.75], abs=1e-4)
