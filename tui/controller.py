"""The owner of a screen's searches: their threads, ids, stopping, pacing and late results."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random

from textual.message import Message

from engines import Bot, Limit, Position, SearchResult, make_bot
from engines.bots.compiling import job_for
from tui.screens.base import AppScreen

_PROGRESS_INTERVAL = 0.08
_COMPILE_POLL = 0.05


class Phase(Enum):
    COMPILING = auto()
    THINKING = auto()
    FINISHED = auto()
    FAILED = auto()


@dataclass
class SearchReported(Message):
    """News of a search. It may be late: ask `SearchController.is_current` before acting on it."""

    search: "Search"
    phase: Phase
    result: SearchResult | None = None
    error: Exception | None = None


@dataclass(eq=False)
class Search:
    """One request for a move. Its identity is its id."""

    seat: Hashable
    """Whose search it is. A seat keeps its bot, and so the bot's tables, from move to move."""
    spec: str
    position: Position
    limit: Limit = field(default_factory=Limit)
    least_seconds: float = 0.0
    started: float = field(default_factory=time.monotonic)
    stop: threading.Event = field(default_factory=threading.Event)
    is_cancelled: bool = False


class SearchController:
    """Runs one search at a time in a thread worker, and posts its news to a screen."""

    def __init__(self, screen: AppScreen) -> None:
        self._screen = screen
        self._compiler = screen.app.compiler
        self._seeds = Random(screen.app.seed)
        self.current: Search | None = None
        self._bots: dict[tuple[Hashable, str], Bot] = {}
        # A cancelled search may still be unwinding when the next one wants the same bot.
        self._one_at_a_time = threading.Lock()

    def start(self, search: Search) -> None:
        self.cancel()
        self.current = search
        self._run_in_thread(lambda: self._work(search))

    def is_current(self, report: SearchReported) -> bool:
        return report.search is self.current

    def hurry(self) -> None:
        """Have the search finish now, with the best move that it has."""
        if self.current is not None:
            self.current.stop.set()

    def cancel(self) -> None:
        """End the search, and disown whatever it still reports."""
        if self.current is not None:
            self.current.is_cancelled = True
            self.current.stop.set()
            self.current = None

    def dismiss_bots(self) -> None:
        """Cancel, and close the bots. The next search starts with fresh ones."""
        self.cancel()
        bots, self._bots = self._bots, {}

        def close() -> None:
            with self._one_at_a_time:
                for bot in bots.values():
                    bot.close()

        # Not a worker: those of a screen that is being removed would never start.
        threading.Thread(target=close, name="close-bots").start()

    def _run_in_thread(self, work: Callable[[], None]) -> None:
        self._screen.run_worker(work, name="search", group="searches", thread=True)

    def _work(self, search: Search) -> None:
        try:
            self._wait_for_compile(search)
            with self._one_at_a_time:
                if search.is_cancelled:
                    return
                result = self._think(search)
            self._report(search, Phase.THINKING, result)
            search.stop.wait(search.started + search.least_seconds - time.monotonic())
            self._report(search, Phase.FINISHED, result)
        except Exception as error:
            self._screen.post_message(SearchReported(search, Phase.FAILED, error=error))

    def _wait_for_compile(self, search: Search) -> None:
        job = job_for(search.spec, search.position.game)
        if job is None:
            return
        self._compiler.prioritise(job)
        while not (search.is_cancelled or self._compiler.wait(job, _COMPILE_POLL)):
            self._report(search, Phase.COMPILING)

    def _think(self, search: Search) -> SearchResult:
        self._report(search, Phase.THINKING)
        bots, key = self._bots, (search.seat, search.spec)
        if key not in bots:
            bots[key] = make_bot(search.spec, self._seeds.getrandbits(32))
        last_report = 0.0

        def on_progress(result: SearchResult) -> None:
            nonlocal last_report
            if time.monotonic() - last_report >= _PROGRESS_INTERVAL:
                last_report = time.monotonic()
                self._report(search, Phase.THINKING, result)

        return bots[key].choose(search.position, search.limit, search.stop, on_progress)

    def _report(self, search: Search, phase: Phase, result: SearchResult | None = None) -> None:
        self._screen.post_message(SearchReported(search, phase, result))
