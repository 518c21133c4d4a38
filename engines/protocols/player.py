"""A bot that always has a move in time: until it is compiled and loaded, a plain one stands in."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from engines.bots import Bot, BotSpec, make_bot, resolve
from engines.bots.compiling import job_for
from engines.games import new_game
from engines.search import Limit, StopSignal

STAND_IN = "medium"
LATE = "the bot did not answer in time, so this move is not its own"

_POLL_SECONDS = 0.005
_STAND_INS_SECONDS = 0.25
"""What is kept back for the stand-in, which shares the interpreter with the loading."""
_INSTANT_NODES = 1000


@dataclass(frozen=True)
class Deadline:
    """A stop signal that also goes off at a moment of `perf_counter`."""

    moment: float
    stop: StopSignal

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.moment - time.perf_counter())

    def is_set(self) -> bool:
        return self.stop.is_set() or not self.seconds_left

    def bound(self, limit: Limit) -> Limit:
        if not (left := self.seconds_left):
            return Limit(nodes=_INSTANT_NODES)
        return replace(limit, time=left if limit.time is None else min(left, limit.time))


class Player:
    def __init__(self, spec: str, game: str, seed: int | None) -> None:
        self.spec, self._seed, self._job = spec, seed, job_for(spec, game)
        self._bot = make_bot(spec, seed)
        self._variant: tuple[str, Bot] | None = None
        """The same with other options. Only the latest is kept, since each has a table."""
        self._options = resolve(spec).info.options
        self._stand_in = make_bot(STAND_IN, seed)
        self._is_compiled, self._is_loaded = threading.Event(), threading.Event()
        if self._job is None or self._job.is_done:
            self._is_compiled.set()
        if self._job is None:
            self._is_loaded.set()
        else:
            self._stand_in.prepare(new_game(game))
            threading.Thread(target=self._load, args=(game,), daemon=True).start()

    @property
    def is_compiled_code(self) -> bool:
        return self._job is not None

    def wait(self, is_in_a_hurry: Callable[[], bool]) -> bool:
        """Whether it got ready first."""
        while not (self._is_loaded.wait(_POLL_SECONDS) or is_in_a_hurry()):
            pass
        return self._is_loaded.is_set()

    def bot_by(self, deadline: Deadline, has_ended: StopSignal, **options: int) -> tuple[Bot, str]:
        """Whoever can answer in time, and a remark if that is the stand-in.

        The options are counts, such as `lines`, for a bot that has them.
        """

        def is_in_a_hurry() -> bool:
            # A script's END comes right behind its question, which deserves the second to load.
            is_patient = has_ended.is_set() and self._is_compiled.is_set()
            return deadline.seconds_left < _STAND_INS_SECONDS or (
                deadline.is_set() and not is_patient
            )

        if self.wait(is_in_a_hurry):
            return self._with(options), ""
        state = (
            "loading" if self._is_compiled.is_set() else "compiling, which inarow warmup does ahead"
        )
        return self._stand_in, f"{STAND_IN} plays this move: {self.spec} is still {state}"

    def new_game(self) -> None:
        for bot in self._ready_bots():
            bot.new_game()

    def close(self) -> None:
        for bot in self._ready_bots():
            bot.close()

    def _ready_bots(self) -> list[Bot]:
        return [self._bot, *(self._variant or ())[1:]] if self._is_loaded.is_set() else []

    def _with(self, options: dict[str, int]) -> Bot:
        spec = usual = BotSpec.parse(self.spec)
        for key, count in options.items():
            if count > 1 and key in self._options:
                spec = spec.with_option(key, count)
        if spec == usual:
            return self._bot
        if self._variant is None or self._variant[0] != str(spec):
            self._variant = str(spec), make_bot(str(spec), self._seed)
        return self._variant[1]

    def _load(self, game: str) -> None:
        """If this fails, so will the bot's first move, which then tells why."""
        assert self._job is not None
        with suppress(Exception):
            self._job.run()
            self._is_compiled.set()
            self._bot.prepare(new_game(game))
        self._is_loaded.set()
