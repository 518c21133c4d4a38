"""The saved games: one JSON file each, under `playing/` until it ends and `past/` afterwards.

The most recent games between bots that were only watched are kept apart, under `watched/`, and
what was made on the analysis board under `studies/`.
"""

import contextlib
import json
import secrets
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from engines.errors import InputError, NewerRecordError
from engines.records.formats import native
from engines.records.record import GameRecord
from engines.records.summary import Summary
from engines.system.files import data_folder, describe, names_in, set_aside, write_atomically

Parsed = TypeVar("Parsed")

WATCHED_KEPT = 30


class GameStore:
    """Each running copy of the app writes only under keys that it made, so none overwrites another.

    Methods that write raise OSError when they cannot.
    """

    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or data_folder() / "games"
        self._playing = folder / "playing"
        self._past = folder / "past"
        self._watched = folder / "watched"
        self._studies = folder / "studies"
        self._problems: list[str] = []

    @staticmethod
    def new_key() -> str:
        """Keys sort by age."""
        return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(3)}"

    def save(self, key: str, record: GameRecord) -> None:
        """A game that ended and was undone is in both folders: among the past ones, as it ended."""
        ended = record.first_ending or (record if record.outcome else None)
        going_on = None if record.outcome else record
        kept = {
            folder: one
            for folder, one in ((self._past, ended), (self._playing, going_on))
            # A game without moves is not worth a file.
            if one and (one.position.moves or one.undone)
        }
        for folder, one in kept.items():
            write_atomically(folder / f"{key}.json", native.write(one).encode())
        for folder in {self._playing, self._past, self._watched} - kept.keys():
            _remove(folder / f"{key}.json")

    def save_watched(self, key: str, record: GameRecord) -> None:
        """It takes the place of the oldest, if there are too many."""
        content = native.write(record.first_ending or record).encode()
        write_atomically(self._watched / f"{key}.json", content)
        names = sorted(name for name in names_in(self._watched) if name.endswith(".json"))
        for name in names[:-WATCHED_KEPT]:
            _remove(self._watched / name)

    def save_study(self, key: str, record: GameRecord) -> None:
        """Over the past or watched game of this key, if there is one."""
        paths = [folder / f"{key}.json" for folder in (self._past, self._watched, self._studies)]
        write_atomically(next(filter(Path.exists, paths), paths[-1]), native.write(record).encode())

    def keep(self, key: str) -> None:
        """Move a watched game in among the past ones."""
        self._past.mkdir(exist_ok=True)
        (self._watched / f"{key}.json").replace(self._past / f"{key}.json")

    def claim(self, key: str) -> str:
        """Take over an unfinished game under a new key: another copy may still be playing it."""
        claimed = self.new_key()
        with contextlib.suppress(OSError):
            for folder in (self._playing, self._past):
                (folder / f"{key}.json").rename(folder / f"{claimed}.json")
        return claimed

    def shelve(self, key: str) -> None:
        """Stop offering an unfinished game, but keep it among the past ones."""
        source, target = self._playing / f"{key}.json", self._past / f"{key}.json"
        if target.exists():
            # Its first ending is there, with all that followed as variations.
            _remove(source)
        elif source.exists():
            self._past.mkdir(exist_ok=True)
            source.replace(target)

    def delete(self, key: str) -> None:
        """A study, or a past or watched game and whatever went on from it."""
        for folder in (self._playing, self._past, self._watched, self._studies):
            _remove(folder / f"{key}.json")

    def add_past(self, record: GameRecord) -> str:
        """Keep an imported game, under a new key. It is never offered as one to continue."""
        key = self.new_key()
        write_atomically(self._past / f"{key}.json", native.write(record).encode())
        return key

    def has_ending_of(self, record: GameRecord) -> bool:
        """Before help was recorded, a game whose end was undone went on under another key."""
        wanted = record.date, record.position.game, record.players
        return any(
            one.outcome and (one.date, one.game, one.players) == wanted for one in self.past()
        )

    def unfinished(self) -> Iterator[Summary]:
        return self._summaries(self._playing)

    def past(self) -> Iterator[Summary]:
        return self._summaries(self._past)

    def watched(self) -> Iterator[Summary]:
        return self._summaries(self._watched)

    def studies(self) -> Iterator[Summary]:
        return self._summaries(self._studies)

    def load_study(self, key: str) -> GameRecord | None:
        return self._read(self._studies, key, native.read)

    def load_watched(self, key: str) -> GameRecord | None:
        return self._read(self._watched, key, native.read)

    def load_unfinished(self, key: str) -> GameRecord | None:
        return self._read(self._playing, key, native.read)

    def load_past(self, key: str) -> GameRecord | None:
        return self._read(self._past, key, native.read)

    def take_problems(self) -> list[str]:
        """What went wrong with reading since the last call."""
        problems, self._problems = self._problems, []
        return problems

    def _summaries(self, folder: Path) -> Iterator[Summary]:
        """The newest first, read one by one."""
        try:
            names = names_in(folder)
        except OSError as error:
            self._problems.append(f"Cannot read the saved games. {describe(error)}")
            return
        for key in sorted((name[:-5] for name in names if name.endswith(".json")), reverse=True):
            if summary := self._read(folder, key, partial(native.summarise, key)):
                yield summary

    def _read(self, folder: Path, key: str, parse: Callable[[str], Parsed]) -> Parsed | None:
        path = folder / f"{key}.json"
        try:
            content = path.read_bytes()
            return parse(content.decode(json.detect_encoding(content), errors="replace"))
        except FileNotFoundError:
            pass
        except OSError as error:
            self._problems.append(f"Cannot read a saved game. {describe(error)}")
        except NewerRecordError as error:
            self._problems.append(f"The saved game {path.name} is left alone: {error}")
        except InputError as error:
            with contextlib.suppress(OSError):
                path = set_aside(path)
            self._problems.append(f"A saved game is damaged ({error}). It is kept as {path}")
        return None


def _remove(path: Path) -> None:
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        path.unlink()
