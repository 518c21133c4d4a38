"""Runs tasks on the workers of a Dask scheduler. Dask is imported only when one is named."""

import logging
import pickle
import queue
import secrets
import threading
import time
import warnings
from collections.abc import Generator, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from engines.errors import InputError, printable, quote
from engines.system import cluster_worker, pool

Task_contra = TypeVar("Task_contra", contravariant=True)
Result_co = TypeVar("Result_co", covariant=True)

_CONNECTING_SECONDS, _WORKER_SECONDS = 3, 10
_POLL_SECONDS, _RECOUNT_SECONDS = 0.05, 5
_TASKS_A_THREAD = 2
"""One runs while the next waits, so that no worker idles for a round trip."""
_MOST_FATAL_TRIES = 3


class PortableWork(Protocol[Task_contra, Result_co]):
    def __call__(self, task: Task_contra, /) -> Result_co: ...

    def packed(self) -> tuple[Self, dict[Path, bytes]]:
        """Return it as it is to be sent, and the content of each file that must go with it."""

    def unpacked(self, places: Mapping[str, Path], stop: threading.Event) -> Self:
        """Return a copy for one thread of a worker.

        `stop` is set once its results are not wanted.
        """


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address

    def run_tasks(
        self, work: PortableWork[Task_contra, Result_co], tasks: Iterable[Task_contra]
    ) -> Generator[Result_co, None, None]:
        """Yield results as they finish. The task of a worker that dies goes to another."""
        from distributed import KilledWorker

        work, files = work.packed()
        contents = {str(file): content for file, content in files.items()}
        # As a task's result, unlike scattered data, it is made again if its worker dies.
        parcel = self._client.submit(bytes, pickle.dumps((work, contents)), pure=False)
        run, stamp = secrets.token_hex(8), cluster_worker.stamp()
        finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        pending, running = iter(tasks), dict[Any, tuple[bytes, int]]()

        def submit(task: bytes, tries: int = 1) -> None:
            future = self._client.submit(
                cluster_worker.perform, run, stamp, parcel, task, pure=False
            )
            running[future] = task, tries
            future.add_done_callback(finished.put)

        threads, recount_due = 1, 0.0
        try:
            while True:
                if time.monotonic() > recount_due:
                    threads, recount_due = self._threads(), time.monotonic() + _RECOUNT_SECONDS
                for task in islice(pending, max(0, _TASKS_A_THREAD * threads - len(running))):
                    submit(pickle.dumps(task))
                if not running:
                    return
                with suppress(queue.Empty):
                    future = finished.get(timeout=_POLL_SECONDS)
                    sent, tries = running.pop(future)
                    if future.cancelled():
                        raise self._lost()
                    try:
                        yield pickle.loads(future.result())
                    except KilledWorker:
                        if tries == _MOST_FATAL_TRIES:
                            raise OSError("one game kills every worker that plays it") from None
                        submit(sent, tries + 1)
        finally:
            with suppress(Exception):
                self._client.cancel([*running, parcel])
                if self._client.status == "running":
                    self._client.run(
                        cluster_worker.abandon, run, callback_timeout=_CONNECTING_SECONDS
                    )

    def check_workers(self) -> None:
        def stamp() -> str:
            """This is nested, and so is sent whole: the worker may have no such function."""
            try:
                from engines.system.cluster_worker import stamp
            except ImportError:
                return "no inarow, or an older one"
            return stamp()

        try:
            self._client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise InputError(f"the scheduler at {self._address} has no workers") from None
        try:
            stamps = {"the scheduler": self._client.run_on_scheduler(stamp)}
            stamps |= {f"the worker at {at}": one for at, one in self._client.run(stamp).items()}
        except Exception as error:
            cause = printable(f"{type(error).__name__}: {error}")[:200]
            raise InputError(
                f"the cluster may run another version of Python or Dask ({cause})"
            ) from None
        for who, theirs in stamps.items():
            cluster_worker.check_stamp(who, theirs, cluster_worker.stamp())

    def _threads(self) -> int:
        if self._client.status != "running":
            raise self._lost()
        return max(1, sum(self._client.nthreads().values()))

    def _lost(self) -> OSError:
        return OSError(f"the scheduler at {self._address} was lost")


def run_anywhere(
    work: PortableWork[Task_contra, Result_co], tasks: Iterable[Task_contra], workers: Cluster | int
) -> Generator[Result_co, None, None]:
    """Run tasks on a cluster, or in so many processes of this machine."""
    if isinstance(workers, Cluster):
        return workers.run_tasks(work, tasks)
    return pool.run_tasks(work, tasks, workers)


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    """Connect, or raise an InputError unless it answers and its workers run this very version."""
    import asyncio

    try:
        from distributed import Client
    except ImportError:
        raise InputError("a scheduler needs Dask: install inarow with its cluster extra") from None
    with ExitStack() as stack:
        # Dask would tell each failure again, with a traceback.
        logging.disable(logging.CRITICAL)
        stack.callback(logging.disable, logging.NOTSET)
        try:
            with warnings.catch_warnings(action="ignore"):
                # A notebook's own thread has an event loop running already.
                with ThreadPoolExecutor(1) as thread:
                    thread.submit(asyncio.run, _greet(address)).result()
                client = Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
        except OSError:
            advice = ", or it refuses our certificate" if address.startswith("tls:") else ""
            raise InputError(f"no scheduler answers at {quote(address, 100)}{advice}") from None
        except RuntimeError as error:
            raise InputError(
                f"Dask refuses {quote(address, 100)}: {printable(str(error))[:200]}"
            ) from None
        except (ValueError, TypeError) as error:
            raise InputError(
                f"{quote(address, 100)} is not a scheduler's address: {error}"
            ) from None
        stack.callback(_close, client)
        cluster = Cluster(client, address)
        cluster.check_workers()
        yield cluster


async def _greet(address: str) -> None:
    """A client's own time-out does not cover a port that accepts and then says nothing."""
    import asyncio

    from distributed import Security, rpc

    # Dask's own configuration names the certificates for a tls:// address.
    arguments = Security().get_connection_args("client")
    async with (
        asyncio.timeout(_CONNECTING_SECONDS),
        rpc(address, connection_args=arguments) as scheduler,
    ):
        await scheduler.identity()


def _close(client: Any) -> None:
    with suppress(Exception):
        client.close(timeout=_CONNECTING_SECONDS)
