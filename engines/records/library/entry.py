"""One holder's handle on a stored game, through which their changes are saved."""

import json
from sqlite3 import Connection
from typing import Any

from engines.records.library import merging, tables
from engines.records.library.database import Database
from engines.records.library.summary import Shelf
from engines.records.record import GameRecord


class Entry:
    """It remembers what its holder last saw, so that a save stores only what they changed.

    Any number of entries, in any number of processes, may be open on one game.
    """

    def __init__(
        self, database: Database, shelf: Shelf, game_id: int | None = None, base: str = ""
    ) -> None:
        self._database = database
        self.shelf = shelf
        """Where the holder wants the game. After setting it, save."""
        self.id = game_id
        """None until the first save."""
        self._base, self._base_shelf = base, shelf

    def save(self, record: GameRecord) -> None:
        """Store the holder's changes. After a LibraryError, it can be called again."""
        from engines.records.formats import native

        data = native.to_json(record)
        text = json.dumps(data)
        if (text, self.shelf) == (self._base, self._base_shelf):
            return
        with self._database.transaction() as connection:
            game_id = self._write(connection, data)
            if self.shelf is Shelf.WATCHED and game_id != self.id:
                tables.drop_old_watched_games(connection)
        self.id, self._base, self._base_shelf = game_id, text, self.shelf

    def _write(self, connection: Connection, data: dict[str, Any]) -> int:
        from engines.records.formats import native

        row = connection.execute("SELECT home, record FROM games WHERE id = ?", (self.id,))
        home, stored = row.fetchone() or (self.shelf, None)
        if stored is None:
            # It is new, or it was deleted while this holder was still adding to it.
            return tables.write_game(connection, None, self.shelf, data)
        if stored == self._base and home == self._base_shelf:
            return tables.write_game(connection, self.id, self.shelf, data)

        base, mine, theirs = native.read(self._base), native.from_json(data), native.read(stored)
        is_undecided = self.shelf is not Shelf.STUDIES and not (base.outcome or base.first_ending)
        if is_undecided and merging.have_diverged(base, mine, theirs):
            # Each of the two may reach a result of its own, so they become two games.
            return tables.write_game(connection, None, self.shelf, data)
        # It stays on the shelf where the others left it, unless this holder moves it or plays on.
        has_moved_it = self.shelf is not self._base_shelf
        has_played_on = merging.course_of(mine) != merging.course_of(base)
        is_in_play_again = self.shelf is Shelf.PLAYING and has_played_on
        shelf = self.shelf if has_moved_it or is_in_play_again else Shelf(home)
        record = merging.merged(base, mine, theirs)
        return tables.write_game(connection, self.id, shelf, native.to_json(record))
