"""Work for a thread, and the messages that every job sends."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Protocol

from textual.message import Message

from engines import Bot


class JobMessage(Message, bubble=False, no_dispatch=None):
    """It goes to the widget that started the job, unless the job was cancelled meanwhile."""

    job: "Job"

    def __init_subclass__(cls) -> None:
        # Textual would give each subclass its own defaults.
        super().__init_subclass__(bubble=False, no_dispatch=None)

    @property
    def no_dispatch(self) -> bool:  # type: ignore[override]
        return self.job.is_cancelled


@dataclass
class CompileProgressed(JobMessage):
    share: float


class JobStarted(JobMessage):
    pass


class JobFinished(JobMessage):
    pass


@dataclass
class JobFailed(JobMessage):
    error: Exception


Post = Callable[[JobMessage], None]


class Bots(Protocol):
    def __call__(self, spec: str, seat: Hashable = None) -> Bot:
        """A seat keeps its bot, and its tables, from job to job."""


class Job(ABC):
    """It must end soon after `stop` is set."""

    def __init__(self) -> None:
        self.started = time.monotonic()
        self.stop = threading.Event()
        self.is_cancelled = False

    def needs(self) -> list[tuple[str, str]]:
        """Return the spec and the game of each bot that `run` will ask for."""
        return []

    @abstractmethod
    def run(self, bots: Bots, post: Post) -> None: ...
