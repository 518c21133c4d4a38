"""How a compiled search counts nodes and learns that it must stop.

Compiled code never reads the clock. It runs on a thread of its own, while the caller's thread
watches the time and the stop signal, reports progress, and can still be reached by Ctrl-C.
"""

import queue
import threading
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engines.search.compiler.intrinsics import atomic_load
from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.request import SearchRequest
from engines.search.result import SearchResult

UNLIMITED = 2**62

_POLL_SECONDS = 0.005
_HEARTBEAT_SECONDS = 0.1


class Budget(Struct):
    halt: Array = array(np.int64, 1)
    """Set from the watching thread."""
    nodes: int
    node_limit: int
    least_nodes: int
    """A halt waits for these few, so that even a search stopped at once sees a plain threat."""
    exhausted: bool
    """Once set, the values that the search returns mean nothing and must not be kept."""


@inlined
def spend_node(budget: Budget) -> bool:
    """Count a node, or return False if the search must unwind instead."""
    if budget.nodes >= budget.node_limit or (
        atomic_load(budget.halt) and budget.nodes >= budget.least_nodes
    ):
        budget.exhausted = True
        return False
    budget.nodes += 1
    return True


def supervise(
    results: Iterator[SearchResult], budget: Budget, request: SearchRequest
) -> SearchResult:
    """Run a search that yields ever better results, at least one, and return its last."""
    budget.halt[0] = request.is_stopped
    budget.nodes, budget.exhausted = 0, False
    budget.node_limit = min(request.limit.nodes or UNLIMITED, UNLIMITED)
    reports: queue.SimpleQueue[SearchResult | BaseException | None] = queue.SimpleQueue()

    def search() -> None:
        try:
            for result in results:
                reports.put(result)
            reports.put(None)
        except BaseException as error:
            reports.put(error)

    thread = threading.Thread(target=search, name="search", daemon=True)
    thread.start()
    try:
        return _watch(reports, budget, request)
    finally:
        budget.halt[0] = True
        thread.join()


def _watch(
    reports: "queue.SimpleQueue[SearchResult | BaseException | None]",
    budget: Budget,
    request: SearchRequest,
) -> SearchResult:
    latest: SearchResult | None = None
    heartbeat_due = _HEARTBEAT_SECONDS

    def stamped(result: SearchResult) -> SearchResult:
        return replace(result, nodes=int(budget.nodes), seconds=request.elapsed)

    while True:
        time_left = request.time_left
        if time_left <= 0 or request.is_stopped:
            budget.halt[0] = True
        try:
            report = reports.get(
                timeout=time_left if 0 < time_left < _POLL_SECONDS else _POLL_SECONDS
            )
        except queue.Empty:
            if request.elapsed < heartbeat_due:
                continue
        else:
            if isinstance(report, BaseException):
                raise report
            if report is None:
                assert latest is not None
                return stamped(latest)
            latest = report
        if latest is not None and request.on_progress is not None:
            request.on_progress(stamped(latest))
        heartbeat_due = request.elapsed + _HEARTBEAT_SECONDS
