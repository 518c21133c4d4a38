"""Fills the compile cache from a child process, since compiling holds the GIL."""

import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from engines.bots.catalog import built_in_bots
from engines.bots.profile import profile_of
from engines.bots.registry import resolve
from engines.search.compiler import cache
from engines.system.processes import module_command, module_environment


@dataclass(frozen=True)
class CompileJob:
    """One engine, and a bot that compiles it by playing a game."""

    engine: str
    game: str = field(compare=False)
    bot: str = field(compare=False)

    @property
    def is_done(self) -> bool:
        return cache.is_ready(self.engine)

    def start(self, folder: Path | None = None) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            module_command("engines.bots.compile_child", self.engine, self.game, self.bot),
            env=module_environment() | {cache.FOLDER_VARIABLE: str(folder or cache.folder())},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def run(self, on_progress: Callable[[float], object] = lambda share: None) -> None:
        if not self.is_done:
            follow(self.start(), on_progress)


def follow(child: "subprocess.Popen[bytes]", on_progress: Callable[[float], object]) -> None:
    """Pass on the share of the work that the child has done, until it ends."""
    assert child.stdout is not None
    with child:
        for line in child.stdout:
            with suppress(ValueError):
                on_progress(float(line))


def job_for(spec: str, game: str) -> CompileJob | None:
    """Return what a bot needs compiled for a game, if anything."""
    choice = resolve(spec)
    if (rating := choice.options.get("rating")) is not None:
        uses_master = profile_of(game).ladder.skill_at(rating).master_share > 0
        return job_for("master", game) if uses_master else None
    engine = choice.implementation(game).engine
    return None if engine is None else CompileJob(engine, game, choice.info.name)


def all_jobs() -> list[CompileJob]:
    """Return every engine once, in the order of the menu."""
    pairs = [(info.name, game) for info in built_in_bots() for game in info.games]
    return list(dict.fromkeys(filter(None, (job_for(bot, game) for bot, game in pairs))))


class BackgroundCompiler:
    """It works through the jobs one at a time.

    A job that somebody waits for goes first.

    A job that fails is not tried again: its bot then compiles for itself, and shows any error.
    """

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._pending = all_jobs()
        self._child: subprocess.Popen[bytes] | None = None
        self._shares: dict[CompileJob, float] = {}
        self._awaited: CompileJob | None = None
        self._thread = threading.Thread(target=self._work, name="compiler", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def share_done(self, job: CompileJob) -> float:
        return self._shares.get(job, 0)

    def expect(self, job: CompileJob) -> None:
        """It is likely to be needed, and goes ahead of all but a job that somebody waits for."""
        with self._changed:
            if job in self._pending[1:]:
                self._pending.remove(job)
                is_awaited = self._pending[0] == self._awaited
                self._pending.insert(1 if is_awaited else 0, job)
                if not is_awaited:
                    self._kill_child()

    def prioritise(self, job: CompileJob) -> None:
        if job.is_done:
            return
        with self._changed:
            self._awaited = job
            if job in self._pending[1:]:
                self._pending.remove(job)
                self._pending.insert(0, job)
                self._kill_child()

    def wait(self, job: CompileJob, seconds: float) -> bool:
        """Return whether a job is out of the way, after waiting this long at most."""
        if job.is_done:
            return True
        with self._changed:
            return self._changed.wait_for(lambda: job not in self._pending, seconds)

    def close(self) -> None:
        with self._changed:
            self._pending.clear()
            self._kill_child()
            self._changed.notify_all()
        if self._thread.is_alive():
            self._thread.join()

    def _kill_child(self) -> None:
        if self._child is not None:
            self._child.kill()
            self._child = None

    def _work(self) -> None:
        while self._pending:
            with self._changed:
                if not self._pending:
                    return
                job = self._pending[0]
                child = self._child = self._start(job)
            if child is not None:
                self._shares[job] = 0
                follow(child, partial(self._shares.__setitem__, job))
            with self._changed:
                was_interrupted = self._child is not child
                self._child = None
                if job in self._pending and not was_interrupted:
                    self._pending.remove(job)
                self._changed.notify_all()

    @staticmethod
    def _start(job: CompileJob) -> "subprocess.Popen[bytes] | None":
        try:
            return None if job.is_done else job.start()
        except OSError:
            return None
