"""A real scheduler and real workers, on loopback."""

import json
import os
import pickle
import random
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path

import psutil
import pytest

import engines
from commands import error_of, json_of
from engines import Limit, new_game
from engines.arena import play_match
from engines.arena.openings import Openings
from engines.arena.tournament import Tournament
from engines.bench.cluster import local_cluster
from engines.system.child import Child
from engines.system.cluster_worker import abandon, perform, stamp
from engines.system.log import Log
from engines.system.processes import module_command, module_environment
from processes import wait_until, write_bot


def games_in(path):
    records = map(json.loads, path.read_text().splitlines())
    return sorted(
        (one["arena"]["game"], one["players"], one["moves"], one["result"]) for one in records
    )


def positions_of_a_live_bot(scheduler):
    def mine(position, limit):
        return random.choice(position.legal_moves())

    terms = {"games": 4, "seed": 1, "limit": Limit(nodes=1), "scheduler": scheduler}
    return [one.position for one in play_match("ultimate", mine, "random", **terms).records]


def disturb_the_workers_generators(cluster):
    """Dask's own threads draw on the global generator now and then. This one does so often."""

    def keep_drawing():
        while True:
            time.sleep(random.random() / 1000)

    with cluster.client() as client:
        client.run(lambda: threading.Thread(target=keep_drawing, daemon=True).start())


def test_a_cluster_gives_a_local_runs_results(tmp_path, monkeypatch):
    """One test, since a cluster is slow to start."""
    killer = "if os.environ.get('IS_DOOMED'): os.kill(os.getppid(), 9)\n"
    body = f"{killer}return random.choice(position.legal_moves()[: helper.CHOICES])"
    write_bot(tmp_path / "mine" / "bot.py", body, head="import os, random, helper")
    (tmp_path / "mine" / "helper.py").write_text("CHOICES = 3")
    # Later, the threads of Dask's client would draw on the global generator too.
    local_positions = positions_of_a_live_bot(None)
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

        disturb_the_workers_generators(cluster)
        assert positions_of_a_live_bot(cluster.address) == local_positions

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
    parcel = pickle.dumps((referee, {str(file): content for file, content in files.items()}))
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


@pytest.mark.skipif(shutil.which("openssl") is None, reason="the recipe needs openssl")
def test_the_documented_recipe_listens_only_where_it_says_and_needs_the_key(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "cluster.md").read_text()
    keys, commands = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    commands = re.sub(r"10\.0\.0\.\d", "127.0.0.1", commands).replace("workers 8", "workers 1")
    scheduler, worker, _ = commands.replace("--port 8786", "--port 0").splitlines()
    folder = {"HOME": str(tmp_path), "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    keyed = module_environment() | folder
    subprocess.run(["sh", "-c", keys], env=keyed, check=True, capture_output=True)

    def play(address, environment):
        match = f"match tictactoe random random --games 2 --seed 1 --json --scheduler {address}"
        command = module_command("tui", *match.split())
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    with ExitStack() as stack:

        def start(line, awaited):
            log = tmp_path / f"{line.split()[1]}.log"
            child = Child([sys.executable, "-m", *line.split()], log=Log(log), environment=keyed)
            stack.enter_context(closing(child))
            wait_until(lambda: log.exists() and re.search(awaited, log.read_text()))
            return re.search(awaited, log.read_text())[1]

        address = start(scheduler, r"Scheduler at: +(\S+)\n")
        start(worker.replace("tls://127.0.0.1:8786", address), r"(Registered to)")
        listening = [
            connection.laddr.ip
            for process in psutil.Process().children(recursive=True)
            for connection in process.net_connections("inet")
            if connection.status == psutil.CONN_LISTEN
        ]
        assert (set(listening), len(listening) >= 4) == ({"127.0.0.1"}, True)
        assert json.loads(play(address, keyed).stdout)["games"] == 2
        stranger = play(address, keyed | {"HOME": os.fspath(tmp_path / "stranger")})
        assert (stranger.returncode, len(stranger.stderr.splitlines())) == (2, 1)
