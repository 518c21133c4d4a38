"""What a Dask cluster costs for each game, on a scheduler and workers of this machine."""

import json
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from engines.arena.openings import Openings
from engines.arena.standings import Standings
from engines.arena.tournament import Tournament
from engines.bench import Figure
from engines.games import new_game
from engines.search import Limit
from engines.system.child import Child
from engines.system.cluster import Cluster, connect
from engines.system.log import Log
from engines.system.processes import module_command, module_environment

_GAMES = 1000
_STARTING_SECONDS = 60


class LocalCluster:
    """It listens on loopback only, and has no dashboard."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self._folder, self._stack = folder, stack
        file = folder / "scheduler.json"
        self._start(
            "scheduler",
            "--port",
            "0",
            "--dashboard-address",
            "127.0.0.1:0",
            "--scheduler-file",
            str(file),
        )
        due = time.monotonic() + _STARTING_SECONDS
        while time.monotonic() < due:
            with suppress(OSError, ValueError):
                self.address: str = json.loads(file.read_bytes())["address"]
                return
            time.sleep(0.05)
        raise OSError("the scheduler did not start")

    def add_worker(self, environment: Mapping[str, str] | None = None) -> Child:
        own = ("--nthreads", "1", "--no-nanny", "--dashboard-address", "127.0.0.1:0")
        return self._start("worker", self.address, *own, environment=environment)

    def wait_for_workers(self, count: int) -> None:
        with self.client() as client:
            client.wait_for_workers(count, timeout=_STARTING_SECONDS)

    def worker_count(self) -> int:
        with self.client() as client:
            return len(client.nthreads())

    def client(self) -> Any:
        from distributed import Client

        return Client(self.address, set_as_default=False)

    def _start(
        self, role: str, *arguments: str, environment: Mapping[str, str] | None = None
    ) -> Child:
        command = module_command(
            f"distributed.cli.dask_{role}", "--host", "127.0.0.1", "--no-dashboard", *arguments
        )
        settings = {"DASK_TEMPORARY_DIRECTORY": str(self._folder), **(environment or {})}
        child = Child(
            command,
            log=Log(self._folder / f"{role}.log"),
            environment=module_environment() | settings,
        )
        return self._stack.enter_context(closing(child))


@contextmanager
def local_cluster() -> Iterator[LocalCluster]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as stack:
        yield LocalCluster(Path(folder), stack)


def figures() -> Iterator[Figure]:
    if find_spec("distributed") is None:
        yield Figure("Cluster overhead", None, note="needs the cluster extra")
        return
    tournament = Tournament(
        ("random", "random"), Openings(new_game("ultimate")), _GAMES, Limit(), 1
    )
    alone = _seconds_a_game(tournament, 1)
    with local_cluster() as local:
        local.add_worker()
        with connect(local.address) as cluster, local.client() as probe:
            before = probe.run_on_scheduler(time.process_time), time.process_time()
            sent = _seconds_a_game(tournament, cluster)
            scheduler = (probe.run_on_scheduler(time.process_time) - before[0]) / _GAMES
            client = (time.process_time() - before[1]) / _GAMES
    yield Figure("Cluster overhead for each game", 1000 * (sent - alone), "ms", note="one worker")
    yield Figure("The scheduler's processor time for each game", 1000 * scheduler, "ms")
    yield Figure("The command's processor time for each game", 1000 * client, "ms")
    yield Figure("Workers fed, for each second that a game lasts", 1 / max(scheduler, client))


def _seconds_a_game(tournament: Tournament, jobs: int | Cluster) -> float:
    standings, started = Standings(tournament), time.perf_counter()
    for game in tournament.play(jobs):
        standings.add(game)
    return (time.perf_counter() - started) / standings.games
