"""The job that reads the past games."""

from dataclasses import dataclass
from itertools import islice

from engines.records.store import GameStore
from engines.records.summary import Summary
from tui.jobs.job import Bots, Job, JobMessage, Post

_BATCH = 100
_PAINT_SECONDS = 0.05


@dataclass
class GamesListed(JobMessage):
    games: list[Summary]
    is_complete: bool


class ListingJob(Job):
    """The newest games come at once, and the rest when they have been read."""

    def __init__(self, store: GameStore) -> None:
        super().__init__()
        self._store = store

    def run(self, bots: Bots, post: Post) -> None:
        unread = self._store.past()
        games = list(islice(unread, _BATCH))
        if len(games) == _BATCH:
            post(GamesListed(games.copy(), is_complete=False))
            self.stop.wait(_PAINT_SECONDS)
        while not self.is_cancelled and (batch := list(islice(unread, _BATCH))):
            games += batch
        post(GamesListed(games, is_complete=True))
