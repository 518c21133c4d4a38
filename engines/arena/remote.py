"""What a tournament sends to a cluster's workers, besides a plain referee."""

import platform
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from engines.arena.referee import Fixture, PlayedGame, Referee
from engines.errors import BotFaultError, BotStartError
from engines.games import Position
from engines.search import StopSignal
from engines.system.pool import Worker


@dataclass
class Starter:
    """It starts a referee's bots on another machine. A task is an entrant and a position."""

    referee: Referee
    places: Mapping[str, Path] = field(default_factory=dict)

    def __call__(self, task: tuple[int, Position]) -> None:
        entrant, position = task
        try:
            frozen = self.referee.frozen[entrant].moved(self.places, position.game)
            with closing(frozen.make()) as bot:
                bot.prepare(position)
        except (BotFaultError, BotStartError) as error:
            spec = self.referee.specs[entrant]
            raise BotStartError(
                f"{spec} cannot start on the worker {platform.node()}: {error}"
            ) from None

    def packed(self) -> tuple[Self, dict[Path, bytes]]:
        return self, self.referee.packed()[1]

    def unpacked(self, places: Mapping[str, Path], stop: StopSignal) -> Self:
        return replace(self, places=places)


@dataclass
class IsolatedReferee:
    """It plays its games in a process of its own, as live bots need on a worker.

    They may draw on the global random generator. So do Dask's threads, at moments that no seed
    decides, and so would the worker's other games.
    """

    referee: Referee
    stop: StopSignal | None = None

    def __call__(self, fixture: Fixture) -> PlayedGame:
        return self._process.run(fixture, lambda: self.stop is not None and self.stop.is_set())

    def packed(self) -> tuple[Self, dict[Path, bytes]]:
        return self, self.referee.packed()[1]

    def unpacked(self, places: Mapping[str, Path], stop: StopSignal) -> Self:
        return replace(self, referee=self.referee.unpacked(places, None), stop=stop)

    def close(self) -> None:
        self._process.close(grace=2)

    @cached_property
    def _process(self) -> Worker[Fixture, PlayedGame]:
        return Worker(self.referee)
