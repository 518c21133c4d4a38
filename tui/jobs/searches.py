"""The jobs that search one position: for a bot's move, a hint, or analysis."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from engines import BotFaultError, Limit, Position, SearchResult
from engines.bots.proofs import SEARCHING_MASTER
from engines.errors import NoAnswerError
from engines.play.answers import Answer, answer
from engines.play.snapshot import Task
from engines.search import ProgressCallback
from tui.jobs.job import Bots, Job, JobMessage, Post

_PROGRESS_SECONDS = 0.08
_ANALYSIS_LIMIT = Limit(time=120)
_HINTER, _HINT_LIMIT = "master", Limit(time=0.5)


@dataclass
class SearchProgressed(JobMessage):
    result: SearchResult


class BotLoaded(JobMessage):
    """From here on, the time is the bot's own."""


@dataclass
class BotAnswered(JobMessage):
    answer: Answer


class BotStoppedEarly(JobMessage):
    """The bot was hurried before it had a move of its own."""


@dataclass
class BotFaulted(JobMessage):
    fault: BotFaultError


@dataclass
class HintFound(JobMessage):
    answer: Answer


class MoveJob(Job):
    def __init__(self, task: Task, find_spec: Callable[[], str], random: Random) -> None:
        """`find_spec` is called on the worker's thread, since it may have to read the library."""
        super().__init__()
        self._task, self._find_spec, self._random = task, find_spec, random

    def needs(self) -> list[tuple[str, str]]:
        self._spec = self._find_spec()
        return [(self._spec, self._task.position.game)]

    def run(self, bots: Bots, post: Post) -> None:
        bot, task = bots(self._spec, self._task.place), self._task
        try:
            bot.prepare(task.position, self.stop)
            post(BotLoaded())
            post(BotAnswered(answer(bot, task, Limit(), self._random, self.stop, _reporter(post))))
        except NoAnswerError:
            post(BotStoppedEarly())
        except BotFaultError as fault:
            post(BotFaulted(fault))


class HintJob(Job):
    def __init__(self, task: Task) -> None:
        super().__init__()
        self._task = replace(task, clock=Limit())

    def needs(self) -> list[tuple[str, str]]:
        return [(_HINTER, self._task.position.game)]

    def run(self, bots: Bots, post: Post) -> None:
        post(HintFound(answer(bots(_HINTER), self._task, _HINT_LIMIT, Random(), self.stop)))


class AnalysisJob(Job):
    def __init__(self, position: Position, lines: int, *, uses_proof: bool) -> None:
        super().__init__()
        self._position = position
        self._spec = f"master:lines={lines}" if uses_proof else f"{SEARCHING_MASTER},lines={lines}"

    def needs(self) -> list[tuple[str, str]]:
        return [(self._spec, self._position.game)]

    def run(self, bots: Bots, post: Post) -> None:
        result = bots(self._spec).choose(
            self._position, _ANALYSIS_LIMIT, self.stop, _reporter(post)
        )
        post(SearchProgressed(result))


def _reporter(post: Post) -> ProgressCallback:
    """Return a reporter that drops reports that come faster than anybody could read them."""
    last_report = 0.0

    def report(result: SearchResult) -> None:
        nonlocal last_report
        if time.monotonic() - last_report >= _PROGRESS_SECONDS:
            last_report = time.monotonic()
            post(SearchProgressed(result))

    return report
