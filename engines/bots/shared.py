"""The bot that callers hold. It hands each position to the strategy for its game."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import Random

from engines.bots.protocol import Strategy
from engines.errors import LimitError, quote
from engines.games import Move, Position
from engines.search import Limit, ProgressCallback, SearchRequest, SearchResult, StopSignal
from engines.search.request import check_root


class SharedBot:
    """Calls take turns, since a compiled search works in memory that the next would overwrite."""

    def __init__(
        self,
        name: str,
        make_strategy: Callable[[str, Random], Strategy],
        own_limit: Limit,
        seed: int | None,
    ) -> None:
        self._name, self._make_strategy, self._own_limit = name, make_strategy, own_limit
        self._random = Random(seed)
        self._strategies: dict[str, Strategy] = {}
        self._lock = threading.RLock()
        self._is_busy = False

    def __repr__(self) -> str:
        return f"<Bot {self._name}>"

    def choose(
        self,
        position: Position,
        limit: Limit | None = None,
        stop: StopSignal | None = None,
        on_progress: ProgressCallback | None = None,
    ) -> SearchResult:
        if not isinstance(limit, Limit | None):
            raise LimitError(
                f"the limit must be a Limit, such as Limit(time=1), not {quote(limit)}"
            )
        with self._turn():
            strategy = self._prepared(position)
            if self._own_limit:
                limit = self._own_limit.under_clock_of(limit or Limit())
            limit = limit or strategy.default_limit(position)
            request = SearchRequest(position, limit, stop, on_progress)
            result = strategy.search(request)
            return replace(result, line=result.line or (result.move,), seconds=request.elapsed)

    def assess(
        self, position: Position, limit: Limit, stop: StopSignal | None = None
    ) -> float | None:
        with self._turn():
            return self._prepared(position).assess(SearchRequest(position, limit, stop))

    def prepare(self, position: Position) -> None:
        with self._turn():
            self._prepared(position)

    def follow(self, position: Position, move: Move) -> Move:
        with self._turn():
            return self._prepared(position).follow(position, move)

    def new_game(self, seed: int | None = None) -> None:
        with self._turn():
            if seed is not None:
                self._random.seed(seed)
            for strategy in self._strategies.values():
                strategy.new_game()

    def close(self) -> None:
        with self._turn():
            while self._strategies:
                self._strategies.popitem()[1].close()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._lock:
            if self._is_busy:
                raise RuntimeError("a bot cannot be called from its own on_progress")
            self._is_busy = True
            try:
                yield
            finally:
                self._is_busy = False

    def _prepared(self, position: Position) -> Strategy:
        check_root(position, "a bot")
        if position.game not in self._strategies:
            self._strategies[position.game] = self._make_strategy(position.game, self._random)
        self._strategies[position.game].prepare(position)
        return self._strategies[position.game]
