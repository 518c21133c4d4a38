"""The saved games: one JSON file each, under `playing/` until it ends and `past/` afterwards."""

import contextlib
import os
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from engines.errors import InputError
from engines.records.formats import native
from engines.records.record import GameRecord
from engines.records.summary import Summary
from engines.system.files import data_folder, decode, describe, set_aside, write_atomically

Parsed = TypeVar("Parsed")


@dataclass(frozen=True)
class SavedGame:
    key: str
    record: GameRecord


class GameStore:
    """Each running copy of the app writes only under keys that it made, so none overwrites another.

    Methods that write raise OSError when they cannot.
    """

    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or data_folder() / "games"
        self._playing = folder / "playing"
        self._past = folder / "past"
        self._problems: list[str] = []

    @staticmethod
    def new_key() -> str:
        """Keys sort by age."""
        return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(3)}"

    def save(self, key: str, record: GameRecord) -> None:
        """A game without moves is not worth a file."""
        target = None
        if record.position.moves or record.undone:
            target = self._past if record.outcome else self._playing
            write_atomically(target / f"{key}.json", native.write(record).encode())
        self.discard(key, but_in=target)

    def discard(self, key: str, but_in: Path | None = None) -> None:
        for folder in {self._playing, self._past} - {but_in}:
            with contextlib.suppress(FileNotFoundError, NotADirectoryError):
                (folder / f"{key}.json").unlink()

    def claim(self, key: str) -> str:
        """Take over an unfinished game under a new key: another copy may still be playing it."""
        claimed = self.new_key()
        with contextlib.suppress(OSError):
            (self._playing / f"{key}.json").rename(self._playing / f"{claimed}.json")
        return claimed

    def shelve(self, key: str) -> None:
        """Stop offering an unfinished game, but keep it among the past ones."""
        source = self._playing / f"{key}.json"
        if source.exists():
            self._past.mkdir(exist_ok=True)
            source.replace(self._past / source.name)

    def add_past(self, record: GameRecord) -> None:
        """Keep an imported game. Even unfinished, it is never offered as one to continue."""
        write_atomically(self._past / f"{self.new_key()}.json", native.write(record).encode())

    def unfinished(self) -> list[SavedGame]:
        """The newest first."""
        records = (
            (key, self._read(self._playing, key, native.read)) for key in _keys(self._playing)
        )
        return [SavedGame(key, record) for key, record in records if record is not None]

    def reread(self, saved: SavedGame) -> SavedGame:
        """As its file now stands, if that is still there."""
        record = self._read(self._playing, saved.key, native.read)
        return saved if record is None else SavedGame(saved.key, record)

    def past(self) -> Iterator[Summary]:
        """The newest first, read one by one."""
        summaries = (
            self._read(self._past, key, partial(native.summarise, key)) for key in _keys(self._past)
        )
        return filter(None, summaries)

    def load_past(self, key: str) -> GameRecord | None:
        return self._read(self._past, key, native.read)

    def take_problems(self) -> list[str]:
        """What went wrong with reading since the last call."""
        problems, self._problems = self._problems, []
        return problems

    def _read(self, folder: Path, key: str, parse: Callable[[str], Parsed]) -> Parsed | None:
        path = folder / f"{key}.json"
        try:
            return parse(decode(path.read_bytes()))
        except FileNotFoundError:
            pass
        except OSError as error:
            self._problems.append(f"Cannot read a saved game. {describe(error)}")
        except native.NewerRecordError as error:
            self._problems.append(f"Skipped {path.name}: {error}")
        except InputError as error:
            with contextlib.suppress(OSError):
                path = set_aside(path)
            self._problems.append(f"A saved game is damaged ({error}). It is kept as {path}")
        return None


def _keys(folder: Path) -> list[str]:
    try:
        names = os.listdir(folder)  # noqa: PTH208 - many times faster than making paths
    except OSError:
        return []
    return sorted((name[:-5] for name in names if name.endswith(".json")), reverse=True)
