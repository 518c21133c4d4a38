import pickle

import numpy as np
import pytest

from commands import error_of, json_of
from engines.ultimate.neural.network import ValueNetwork


@pytest.mark.parametrize("hidden_sizes", [(27, 9), (4,)])
def test_gradients_agree_with_finite_differences(hidden_sizes):
    random, network = np.random.default_rng(1), ValueNetwork.untrained(hidden_sizes, seed=1)
    inputs, results = random.integers(-1, 2, (8, 81)).astype(float), random.integers(0, 3, 8) / 2
    for parameter, gradient in zip(
        network.parameters, network.gradients(inputs, results), strict=True
    ):
        measured = np.zeros_like(parameter)
        for index in np.ndindex(parameter.shape):
            for sign in (1, -1):
                parameter[index] += sign * 1e-5
                measured[index] += sign * network.loss(inputs, results) / 2e-5
                parameter[index] -= sign * 1e-5
        assert gradient == pytest.approx(measured, abs=1e-8)


def test_the_shipped_network_beats_random_play():
    assert json_of("match ultimate neural random --games 200 --seed 1 -j1")["score"] > 0.75


@pytest.mark.parametrize("opponent", ["random", "self"])
def test_resuming_gives_what_an_unbroken_run_gives(tmp_path, opponent):
    for name, games in (("whole", 20), ("parts", 8), ("parts", 20)):
        flags = f"--opponent {opponent} --layers 81-5-1 --seed 3 --out {tmp_path / name}.npz"
        assert json_of(f"train neural --games {games} {flags}")["curve"][-1]["games"] == games
    whole, parts = (ValueNetwork.load(tmp_path / f"{name}.npz") for name in ("whole", "parts"))
    assert whole.hidden_sizes == (5,)
    assert all(map(np.array_equal, whole.parameters, parts.parameters))
    assert not np.array_equal(whole.weights[0], ValueNetwork.untrained((5,), 3).weights[0])
    assert json_of(f"move ultimate --bot neural:weights={tmp_path}/whole.npz")["nodes"] == 81
    assert "not (6,)" in error_of(f"train neural --layers 6 --out {tmp_path}/whole.npz")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not an .npz file"),
        (pickle.dumps([1]), "not an .npz file"),
        ({"weights0": np.array([{}])}, "plain arrays"),
        ({"other": np.zeros(3)}, "no array biases0"),
        ({"weights0": np.zeros((80, 1)), "biases0": np.zeros(1)}, "not (81, 1)"),
        ({"weights0": np.zeros((81, 2)), "biases0": np.zeros(2)}, "2 outputs"),
        ({"weights0": np.full((81, 1), np.nan), "biases0": np.zeros(1)}, "finite"),
    ],
)
def test_a_wrong_file_gets_a_clear_error_and_is_left_alone(tmp_path, content, cause):
    path = tmp_path / "weights.npz"
    path.write_bytes(content) if isinstance(content, bytes) else np.savez(path, **content)
    before = path.read_bytes()
    assert cause in error_of(f"move ultimate --bot neural:weights={path}")
    assert cause in error_of(f"train neural --out {path}")
    assert path.read_bytes() == before
