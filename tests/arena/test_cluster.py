"""A real scheduler and real workers, on loopback."""

import json
import pickle
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

import engines
from commands import error_of, json_of
from engines import Limit, new_game
from engines.arena.openings import Openings
from engines.arena.tournament import Tournament
from engines.bench.cluster import local_cluster
from engines.system.cluster_worker import abandon, perform, stamp
from engines.system.processes import module_command, module_environment
from processes import write_bot


def games_in(path):
    records = map(json.loads, path.read_text().splitlines())
    return sorted(
        (one["arena"]["game"], one["players"], one["moves"], one["result"]) for one in records
    )


def test_a_cluster_gives_a_local_runs_results(tmp_path, monkeypatch):
    """One test, since a cluster is slow to start."""
    killer = "if os.environ.get('IS_DOOMED'): os.kill(os.getppid(), 9)\n"
    body = f"{killer}return random.choice(position.legal_moves()[: helper.CHOICES])"
    write_bot(tmp_path / "mine" / "bot.py", body, head="import os, random, helper")
    (tmp_path / "mine" / "helper.py").write_text("CHOICES = 3")
    with local_cluster() as cluster:
        cluster.add_worker()
        cluster.add_worker({"IS_DOOMED": "1"})
        cluster.wait_for_workers(2)
        monkeypatch.chdir(tmp_path)
        on_cluster = f"--scheduler {cluster.address}"

        training = "train ultimate --generations 1 --games 4 --nodes 200 --match-games 2 -j1 --out"
        here, there = json_of(f"{training} here"), json_of(f"{training} there {on_cluster}")
        assert Path("here/latest.npz").read_bytes() == Path("there/latest.npz").read_bytes()
        assert here["generations"][0]["score"] == there["generations"][0]["score"]

        bots = "mine/bot.py master:weights=here/latest.npz mcts"
        command = f"tournament ultimate {bots} --nodes 200 --games 6 --seed 1"
        json_of(f"{command} -j1 --out here.jsonl")
        assert json_of(f"{command} {on_cluster} --out there.jsonl")["games"] == 18
        assert games_in(tmp_path / "there.jsonl") == games_in(tmp_path / "here.jsonl")
        assert cluster.worker_count() == 1

        engine = "'gomocup:path=sh engine.sh'"
        Path("engine.sh").write_text("while read line; do echo OK; done")
        assert "cannot start on the worker" in error_of(
            f"match gomoku {engine} random {on_cluster}"
        )

        copy = shutil.copytree(Path(engines.__file__).parent, tmp_path / "other" / "engines")
        (copy / "news.py").write_text("IS_NEW = True")
        cluster.add_worker({"PYTHONPATH": str(copy.parent)})
        cluster.wait_for_workers(2)
        assert "runs another version" in error_of(f"match tictactoe random random {on_cluster}")


def test_a_bots_files_reach_a_worker_that_lacks_them(tmp_path):
    head = "import helper, pathlib"
    body = "raise ValueError(helper.WORD + pathlib.Path(self.book).read_text())"
    bot = write_bot(tmp_path / "mine" / "bot.py", body, head)
    bot.write_text(f"{bot.read_text()}    def __init__(self, book): self.book = book\n")
    (bot.parent / "helper.py").write_text("WORD = 'open'")
    (bot.parent / "book.txt").write_text("ing")
    tournament = Tournament(
        (f"{bot}:book={bot.parent}/book.txt", "random"),
        Openings(new_game("tictactoe")),
        1,
        Limit(),
        1,
    )
    referee, files = tournament.referee().packed()
    parcel = pickle.dumps((referee, {str(file): file.read_bytes() for file in files}))
    shutil.rmtree(bot.parent)
    game = pickle.loads(perform("run", stamp(), parcel, pickle.dumps(tournament.fixture(0))))
    assert "ValueError: opening" in game.forfeit_report
    abandon("run")
    game = pickle.loads(perform("run", stamp(), parcel, pickle.dumps(tournament.fixture(0))))
    assert game.record.outcome is None


@pytest.mark.parametrize(
    ("scheme", "listens"), [("tcp", False), ("tcp", True), ("nonsense", False)]
)
def test_an_address_that_does_not_answer(scheme, listens):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listens:
            ours.listen()
        address = f"{scheme}://127.0.0.1:{ours.getsockname()[1]}"
        assert address in error_of(f"match tictactoe random random --scheduler {address}")


def test_without_the_flag_dask_is_not_imported():
    command = module_command("tui", "match", "tictactoe", "random", "random", "-j1")
    done = subprocess.run(
        command,
        env=module_environment() | {"PYTHONPROFILEIMPORTTIME": "1"},
        capture_output=True,
        text=True,
    )
    assert (
        "engines.arena" in done.stderr,
        "dask" in done.stderr,
        "distributed" in done.stderr,
    ) == (True, False, False)
