"""A training run goes on only under the settings that it has, unless it is told otherwise."""

import pytest

from commands import error_of, json_of, notes_of
from engines.search.masters.weights import save_arrays
from engines.training.resuming import sole_use
from engines.ultimate.neural.network import ValueNetwork

MASTER = "train ultimate --games 2 --nodes 200 --match-games 0 -j1 --out run --generations"
NEURAL = "train neural --out mine.npz --games"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_masters_run_refuses_other_settings_by_name(tmp_path):
    json_of(f"{MASTER} 1")
    assert "--learning-rate 0.003, not 0.001" in error_of(f"{MASTER} 1 --learning-rate 0.001")
    assert "--seed 0, not 2" in error_of(f"{MASTER} 2 --seed 2")
    assert "--from-nothing" in error_of(f"{MASTER} 2 --from-nothing --change-settings")
    assert "nothing was trained" in notes_of(f"{MASTER} 1")
    assert len(json_of(f"{MASTER} 2 --window 1 --change-settings")["generations"]) == 2
    assert "--window 1, not 4" in error_of(f"{MASTER} 3")
    (tmp_path / "run" / "notes.txt").write_text("mine")
    assert len(json_of(f"{MASTER} 1 --from-nothing --force")["generations"]) == 1
    assert (tmp_path / "run" / "notes.txt").read_text() == "mine"


def test_one_generation_never_mixes_games_of_two_settings(tmp_path):
    json_of(f"{MASTER} 1")
    (tmp_path / "run" / "generations.json").unlink()
    assert "begun with --nodes 200" in error_of(f"{MASTER} 1 --nodes 300 --change-settings")


def test_the_small_networks_run_refuses_other_settings_by_name():
    json_of(f"{NEURAL} 3")
    assert "--opponent random, not self" in error_of(f"{NEURAL} 6 --opponent self")
    assert "--learning-rate 0.0002, not 0.1" in error_of(f"{NEURAL} 3 --learning-rate 0.1")
    assert "nothing was trained" in notes_of(f"{NEURAL} 3")
    assert json_of(f"{NEURAL} 6 --opponent self --change-settings")["games"] == 6
    assert json_of(f"{NEURAL} 2 --force")["games"] == 2


def test_weights_that_are_no_checkpoint_are_not_trained_over_unasked(tmp_path):
    save_arrays(tmp_path / "mine.npz", ValueNetwork.untrained((3,), 1).to_arrays())
    assert "no run to resume" in error_of(f"{NEURAL} 1")
    assert json_of(f"{NEURAL} 1 --change-settings")["games"] == 1


def test_two_runs_cannot_share_a_place(tmp_path):
    with sole_use(tmp_path / "run"):
        assert "another run" in error_of(f"{MASTER} 1")


@pytest.mark.parametrize("command", [f"{MASTER} 1", "train proof --out run"])
def test_a_file_in_place_of_the_folder_is_refused_and_kept(tmp_path, command):
    (tmp_path / "run").write_text("mine")
    assert "is a file, and --out takes a folder" in error_of(command)
    assert (tmp_path / "run").read_text() == "mine"
