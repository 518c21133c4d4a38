"""The jobs that read the past games, and add to them."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from engines.games import GAMES
from engines.play.rating import Rating
from engines.play.results import ratings_after
from engines.records.formats.reading import Assumptions
from engines.records.importing import ImportReport, import_games
from engines.records.store import GameStore
from engines.records.summary import Summary
from tui.jobs.job import Bots, Job, JobMessage, Post

_BATCH = 100
_PAINT_SECONDS = 0.05
_PROGRESS_SECONDS = 0.2


@dataclass
class GamesListed(JobMessage):
    """Perhaps only the newest so far."""

    games: list[Summary]


@dataclass
class GamesRated(JobMessage):
    games: list[Summary]
    ratings: dict[str, dict[str, Rating]]
    """For each game, by the key of each rated one."""


class ListingJob(Job):
    """The newest games come at once, and the rest when they have been read."""

    def __init__(self, read: Callable[[], Iterator[Summary]]) -> None:
        super().__init__()
        self._read = read

    def run(self, bots: Bots, post: Post) -> None:
        unread = self._read()
        games = list(islice(unread, _BATCH))
        if len(games) == _BATCH:
            post(GamesListed(games.copy()))
            self.stop.wait(_PAINT_SECONDS)
        while not self.is_cancelled and (batch := list(islice(unread, _BATCH))):
            games += batch
        post(GamesListed(games))
        if not self.is_cancelled:
            post(GamesRated(games, {game: ratings_after(games, game) for game in GAMES}))


@dataclass
class ImportProgressed(JobMessage):
    report: ImportReport


class ImportJob(Job):
    def __init__(self, store: GameStore, path: Path, assumed: Assumptions) -> None:
        super().__init__()
        self._games = import_games(store, [path], assumed)

    def run(self, bots: Bots, post: Post) -> None:
        due = 0.0
        for report in self._games:
            if time.monotonic() > due:
                post(ImportProgressed(report))
                due = time.monotonic() + _PROGRESS_SECONDS
            if self.stop.is_set():
                break
        post(ImportProgressed(report))
