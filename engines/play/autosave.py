"""Saves games as they change. What could not be written is kept, and tried again."""

from collections.abc import Callable

from engines.play.seats import anchored
from engines.records import GameRecord
from engines.records.store import GameStore

_LARGE_TREE = 5000


class Autosave:
    def __init__(self, store: GameStore, on_failure: Callable[[OSError], object]) -> None:
        self._store, self._on_failure = store, on_failure
        self.unsaved: dict[str, GameRecord] = {}
        self._to_put_away: set[str] = set()
        self._writers: dict[str, Callable[[str, GameRecord], None]] = {}

    def save(self, key: str, record: GameRecord, *, is_watched: bool = False) -> None:
        self._writers[key] = self._store.save_watched if is_watched else self._store.save
        self.unsaved[key] = anchored(record)
        self.flush()

    def save_study(self, key: str, record: GameRecord) -> None:
        """A whole opening book is too slow to write at every key, and waits for the next flush."""
        self._writers[key], self.unsaved[key] = self._store.save_study, record
        if record.tree is None or len(record.tree.subtree()) < _LARGE_TREE:
            self.flush()

    def put_away(self, key: str, record: GameRecord) -> None:
        """Move an unfinished game to the library. Another copy of the app may have its file."""
        self._to_put_away.add(key)
        self.save(key, record)

    def flush(self) -> None:
        for key, record in list(self.unsaved.items()):
            try:
                self._writers[key](key, record)
                if key in self._to_put_away:
                    self._store.shelve(key)
            except OSError as error:
                self._on_failure(error)
            else:
                del self.unsaved[key], self._writers[key]
                self._to_put_away.discard(key)
