"""The bot behind a protocol. Every answer is its own, even if that makes the answer late."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

from engines.bots import Bot, BotSpec, resolve
from engines.bots.frozen import freeze
from engines.errors import NoAnswerError
from engines.games import Position
from engines.protocols.inbox import Inbox
from engines.search import Limit, ProgressCallback, SearchResult, StopSignal

Reply = TypeVar("Reply")

_INSTANT_NODES = 1000
_END_GRACE_SECONDS = 0.25


@dataclass(frozen=True)
class Deadline:
    """A stop signal that goes off at a moment of `perf_counter`, at a stop, or soon after END."""

    moment: float
    stop: StopSignal
    inbox: Inbox
    began: float = field(default_factory=time.perf_counter)

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.moment - time.perf_counter())

    def is_set(self) -> bool:
        return self.stop.is_set() or not self.seconds_left or self._is_past_the_end()

    def bound(self, limit: Limit) -> Limit:
        """Return the limit with no more time than is left. With none left, it is a glance."""
        if not (left := self.seconds_left):
            return Limit(nodes=_INSTANT_NODES)
        return replace(limit, time=left if limit.time is None else min(left, limit.time))

    def _is_past_the_end(self) -> bool:
        """END does not cut a search short at once, since a script sends it behind its question."""
        ended_at = self.inbox.ended_at
        return (
            ended_at is not None
            and time.perf_counter() > max(ended_at, self.began) + _END_GRACE_SECONDS
        )


@dataclass(frozen=True)
class _Dismissal:
    """A stop signal that goes off only if END comes while the bot thinks."""

    deadline: Deadline

    def is_set(self) -> bool:
        ended_at = self.deadline.inbox.ended_at
        return ended_at is not None and ended_at > self.deadline.began


class Player:
    def __init__(self, spec: str, game: str, seed: int | None) -> None:
        self.spec, self._game, self._seed = spec, game, seed
        self._info, self._frozen = resolve(spec).info, freeze(spec, game)
        self._bot = self._frozen.make(seed)
        self._variant: tuple[BotSpec, Bot] | None = None
        """This is the same bot with other options.

        Only the latest is kept, since each has a table.
        """
        self._is_loaded = False

    @property
    def is_compiled_code(self) -> bool:
        return self._frozen.compile_job is not None

    def start_game(self, start: Position, tell: Callable[[str], object]) -> None:
        """Load the bot, and compile it if need be. `tell` hears of whatever may take a while."""
        job = self._frozen.compile_job
        if not self._is_loaded:
            if job is not None and not job.is_done:
                tell(f"compiling {self.spec}, once only; inarow warmup does that ahead of a game")
                job.run()
            elif job is not None or not self._frozen.implementation.is_ours:
                tell(f"loading {self.spec}")
        self.forget()
        self._bot.prepare(start)
        self._is_loaded = True

    def ask(
        self,
        question: Callable[[Bot, StopSignal], Reply],
        deadline: Deadline,
        **options: int,
    ) -> Reply:
        """Put a question, which raises NoAnswerError if the signal leaves the bot without one.

        The options are counts, such as `lines`, for a bot that has them.
        """
        bot = self._with(options)
        if self._info.can_be_hurried:
            with suppress(NoAnswerError):
                return question(bot, deadline)
        return question(bot, _Dismissal(deadline))

    def choose(
        self,
        position: Position,
        limit: Limit,
        deadline: Deadline,
        on_progress: ProgressCallback | None = None,
        **options: int,
    ) -> SearchResult:
        def search(bot: Bot, stop: StopSignal) -> SearchResult:
            result = bot.choose(position, deadline.bound(limit), stop, on_progress)
            if result.is_fallback:
                raise NoAnswerError
            return result

        return self.ask(search, deadline, **options)

    def forget(self) -> None:
        for bot in self._bots():
            bot.new_game()

    def close(self) -> None:
        for bot in self._bots():
            bot.close()

    def _bots(self) -> list[Bot]:
        return [self._bot] if self._variant is None else [self._bot, self._variant[1]]

    def _with(self, options: dict[str, int]) -> Bot:
        spec = usual = BotSpec.parse(self.spec)
        for key, count in options.items():
            if count > 1 and key in self._info.options:
                spec = spec.with_option(key, count)
        if spec == usual:
            return self._bot
        if self._variant is None or self._variant[0] != spec:
            self._variant = spec, resolve(str(spec)).make(self._seed)
        return self._variant[1]
