"""Saves games as they change. What could not be written waits, and is tried again."""

from collections.abc import Callable

from engines.records import GameRecord
from engines.records.library import Entry, Library, LibraryError

_LARGE_TREE = 5000


class Autosave:
    def __init__(self, library: Library, on_failure: Callable[[LibraryError], object]) -> None:
        self.library, self._on_failure = library, on_failure
        self.unsaved: dict[Entry, GameRecord] = {}
        self._is_failing = False

    def save(self, entry: Entry, record: GameRecord) -> None:
        """After a failure it waits for `flush`, since a locked library would delay every move."""
        self.unsaved[entry] = record
        if not self._is_failing:
            self.flush()

    def save_study(self, entry: Entry, record: GameRecord) -> None:
        """A whole opening book is too slow to write at every key, so it waits for `flush`."""
        if len(record.root().subtree()) < _LARGE_TREE:
            self.save(entry, record)
        else:
            self.unsaved[entry] = record

    def flush(self) -> None:
        try:
            for entry, record in list(self.unsaved.items()):
                entry.save(record)
                del self.unsaved[entry]
        except LibraryError as error:
            self._on_failure(error)
        self._is_failing = bool(self.unsaved)
