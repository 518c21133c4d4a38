"""Everything that a caller hands to a search."""

from collections.abc import Callable
from dataclasses import dataclass, field
from time import perf_counter
from typing import Protocol

from engines.errors import GameOverError, InputError, quote
from engines.games import Position
from engines.search.limit import Limit
from engines.search.result import SearchResult

ProgressCallback = Callable[[SearchResult], object]


class StopSignal(Protocol):
    """A flag that another thread sets, such as a `threading.Event`."""

    def is_set(self) -> bool: ...


@dataclass(frozen=True)
class SearchRequest:
    """The clock starts when the request is made."""

    position: Position
    limit: Limit
    stop: StopSignal | None = None
    on_progress: ProgressCallback | None = None
    started: float = field(default_factory=perf_counter)

    @property
    def elapsed(self) -> float:
        return perf_counter() - self.started

    @property
    def is_timed(self) -> bool:
        return self.limit.time is not None

    @property
    def is_stopped(self) -> bool:
        return self.stop is not None and self.stop.is_set()

    @property
    def time_left(self) -> float:
        return float("inf") if self.limit.time is None else self.limit.time - self.elapsed


def check_root(position: Position, searcher: str = "a search") -> None:
    if not isinstance(position, Position):
        raise InputError(f"{searcher} needs a position, as from new_game, not {quote(position)}")
    if position.outcome is not None:
        raise GameOverError("there is no move to choose: the game is over")
