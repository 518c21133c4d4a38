"""Saves games as they change. What could not be written is kept, and tried again."""

from collections.abc import Callable

from engines.play.seats import anchored
from engines.records import GameRecord
from engines.records.store import GameStore


class Autosave:
    def __init__(self, store: GameStore, on_failure: Callable[[OSError], object]) -> None:
        self._store, self._on_failure = store, on_failure
        self.unsaved: dict[str, GameRecord] = {}
        self._to_put_away: set[str] = set()
        self._watched: set[str] = set()

    def save(self, key: str, record: GameRecord, *, is_watched: bool = False) -> None:
        (self._watched.add if is_watched else self._watched.discard)(key)
        self.unsaved[key] = anchored(record)
        self.flush()

    def put_away(self, key: str, record: GameRecord) -> None:
        """Move an unfinished game to the library. Another copy of the app may have its file."""
        self._to_put_away.add(key)
        self.save(key, record)

    def flush(self) -> None:
        for key, record in list(self.unsaved.items()):
            save = self._store.save_watched if key in self._watched else self._store.save
            try:
                save(key, record)
                if key in self._to_put_away:
                    self._store.shelve(key)
            except OSError as error:
                self._on_failure(error)
            else:
                del self.unsaved[key]
                self._to_put_away.discard(key)
                self._watched.discard(key)
