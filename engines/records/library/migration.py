"""Copies what earlier releases stored as files into a new library. The files stay as a backup.

They kept each game as a JSON record in `games/SHELF/KEY.json`, where keys sort by age, and the
progress in puzzles in `puzzles.json`.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from engines.errors import InputError, NewerRecordError
from engines.records.formats import native
from engines.records.library import merging, tables
from engines.records.library.summary import Shelf
from engines.records.record import GameRecord, Help
from engines.system.files import names_in
from engines.system.validation import validated

_GAMES, _PUZZLES = "games", "puzzles.json"
_PUZZLES_VERSION = 1


def migrate(folder: Path, problems: list[str], connection: Connection) -> None:
    """Run inside one transaction, so that a kill leaves all of it to be done again."""
    problems.clear()
    stored_ids, endings = {}, set()
    for shelf in (Shelf.PAST, Shelf.WATCHED, Shelf.STUDIES):
        for path in _files(folder, shelf):
            with _reporting(path, problems):
                game_id, data = _copy(connection, shelf, _text_of(path))
                if shelf is Shelf.PAST and data.get("result"):
                    stored_ids[path.name] = game_id
                    endings.add(_identity(data))
    for path in _files(folder, Shelf.PLAYING):
        with _reporting(path, problems):
            record, same_id = native.read(_text_of(path)), stored_ids.get(path.name)
            if same_id is not None:
                record = _with_ending(record, folder / _GAMES / Shelf.PAST / path.name)
            elif record.helps is None and _identity(native.to_json(record)) in endings:
                # The first release let a game whose end was undone go on under another key.
                record = replace(record, helps=frozenset([Help.RETRY]))
            tables.write_game(connection, same_id, Shelf.PLAYING, native.to_json(record))
    _migrate_puzzles(folder / _PUZZLES, problems, connection)


def _files(folder: Path, shelf: Shelf) -> list[Path]:
    folder = folder / _GAMES / shelf
    return [folder / name for name in sorted(names_in(folder)) if name.endswith(".json")]


def _text_of(path: Path) -> str:
    content = path.read_bytes()
    return content.decode(json.detect_encoding(content), errors="replace")


def _copy(connection: Connection, shelf: Shelf, text: str) -> tuple[int, dict[str, Any]]:
    """Replaying the moves is slow, so it is left to the files that were edited by hand."""
    try:
        data = json.loads(text)
        return tables.write_game(connection, None, shelf, data), data
    except (ValueError, RecursionError):
        data = native.to_json(native.read(text))
        return tables.write_game(connection, None, shelf, data), data


def _with_ending(record: GameRecord, past_file: Path) -> GameRecord:
    """A game that ended and was undone had two files, and each may have notes of its own."""
    ending, root = native.read(_text_of(past_file)), record.root()
    merging.add_tree(ending.root(), root)
    return replace(record, first_ending=replace(ending, tree=root), tree=root)


def _identity(data: dict[str, Any]) -> str:
    return str([data.get(key) for key in ("date", "game", "players")])


@contextmanager
def _reporting(path: Path, problems: list[str]) -> Iterator[None]:
    left_out = f"The saved game {path} is not in the library"
    try:
        yield
    except OSError as error:
        problems.append(f"{left_out}: {error.strerror}")
    except NewerRecordError as error:
        problems.append(f"{left_out}: {error}")
    except InputError as error:
        problems.append(f"{left_out}, since it is damaged: {error}")


def _migrate_puzzles(path: Path, problems: list[str], connection: Connection) -> None:
    try:
        data = validated(json.loads(path.read_bytes()), dict[str, Any], "it")
        if validated(data.get("version"), int, "its version") > _PUZZLES_VERSION:
            raise InputError("it is from a newer inarow")
        games = validated(data.get("games"), dict[str, Any], "its games")
    except FileNotFoundError:
        return
    except (OSError, ValueError, RecursionError) as error:
        problems.append(f"The puzzle progress in {path} is not in the library: {error}")
        return
    connection.executemany(
        "INSERT INTO puzzle_progress VALUES (?, ?)",
        [(game, json.dumps(progress)) for game, progress in games.items()],
    )
