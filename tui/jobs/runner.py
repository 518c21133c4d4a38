"""The owner of a screen's searches: their threads, ids, stopping, pacing and late results."""

import threading
import time
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import Any

from textual.message import Message

from engines import Bot, Limit, Position, SearchResult, make_bot
from engines.bots.compiling import job_for
from tui.screens.base import AppScreen

_PROGRESS_INTERVAL = 0.08
_COMPILE_POLL = 0.05

BotAtSeat = Callable[[Hashable, str], Bot]
"""Gives the bot for a seat and a spec. A seat keeps its bot, and its tables, from job to job."""


class Job:
    """Work for a thread, which must end soon after `stop` is set. Its identity is its id."""

    def __init__(self, game: str, specs: Iterable[str]) -> None:
        self.game, self.specs = game, tuple(specs)
        """The bots that must be compiled first."""
        self.started = time.monotonic()
        self.stop = threading.Event()
        self.is_cancelled = False

    def run(self, bot_at: BotAtSeat, report: Callable[[Any], None]) -> Any:
        raise NotImplementedError


class Search(Job):
    """One request for a move."""

    def __init__(
        self, seat: Hashable, spec: str, position: Position, limit: Limit, least_seconds: float = 0
    ) -> None:
        super().__init__(position.game, [spec])
        self.spec, self.position = spec, position
        self._seat, self._limit, self._least_seconds = seat, limit, least_seconds

    def run(self, bot_at: BotAtSeat, report: Callable[[Any], None]) -> SearchResult:
        last_report = 0.0

        def on_progress(result: SearchResult) -> None:
            nonlocal last_report
            if time.monotonic() - last_report >= _PROGRESS_INTERVAL:
                last_report = time.monotonic()
                report(result)

        bot = bot_at(self._seat, self.spec)
        result = bot.choose(self.position, self._limit, self.stop, on_progress)
        report(result)
        self.stop.wait(self.started + self._least_seconds - time.monotonic())
        return result


class Phase(Enum):
    COMPILING = auto()
    THINKING = auto()
    FINISHED = auto()
    FAILED = auto()


@dataclass
class JobReported(Message):
    """It may be late: ask `SearchController.is_current` before acting on it."""

    job: Job
    phase: Phase
    news: Any = None
    """What the job reported, returned or raised."""


class SearchController:
    """Runs one job at a time in a thread worker, and posts its news to a screen."""

    def __init__(self, screen: AppScreen) -> None:
        self._screen = screen
        self._compiler = screen.app.compiler
        self._seeds = Random(screen.app.seed)
        self.current: Job | None = None
        self._bots: dict[tuple[Hashable, str], Bot] = {}
        # A cancelled job may still be unwinding when the next one wants the same bot.
        self._one_at_a_time = threading.Lock()

    def start(self, job: Job) -> None:
        self.cancel()
        self.current, bots = job, self._bots
        self._screen.run_worker(lambda: self._work(job, bots), "job", "searches", thread=True)

    def is_current(self, report: JobReported) -> bool:
        return report.job is self.current

    def hurry(self) -> None:
        """Have the job finish now, with the best that it has."""
        if self.current is not None:
            self.current.stop.set()

    def cancel(self) -> None:
        """End the job, and disown whatever it still reports."""
        if self.current is not None:
            self.current.is_cancelled = True
            self.current.stop.set()
            self.current = None

    def dismiss_bots(self) -> None:
        """Cancel, and close the bots. The next job starts with fresh ones."""
        self.cancel()
        bots, self._bots = self._bots, {}

        def close() -> None:
            with self._one_at_a_time:
                for bot in bots.values():
                    bot.close()

        # Not a worker: those of a screen that is being removed would never start.
        threading.Thread(target=close, name="close-bots").start()

    def _work(self, job: Job, bots: dict[tuple[Hashable, str], Bot]) -> None:
        def post(phase: Phase, news: object = None) -> None:
            self._screen.post_message(JobReported(job, phase, news))

        def bot_at(seat: Hashable, spec: str) -> Bot:
            if (seat, spec) not in bots:
                bots[seat, spec] = make_bot(spec, self._seeds.getrandbits(32))
            return bots[seat, spec]

        try:
            for needed in filter(None, (job_for(spec, job.game) for spec in job.specs)):
                self._compiler.prioritise(needed)
                while not (job.is_cancelled or self._compiler.wait(needed, _COMPILE_POLL)):
                    post(Phase.COMPILING)
            with self._one_at_a_time:
                if not job.is_cancelled:
                    post(Phase.THINKING)
                    post(Phase.FINISHED, job.run(bot_at, lambda news: post(Phase.THINKING, news)))
        except Exception as error:
            post(Phase.FAILED, error)
