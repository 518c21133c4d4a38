"""The saved games: one JSON file each, under `playing/` until it ends and `past/` afterwards."""

import contextlib
import secrets
import time
from dataclasses import dataclass
from pathlib import Path

from engines.errors import RecordError
from engines.files import data_folder, describe, set_aside, write_atomically
from engines.records import native
from engines.records.record import GameRecord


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
        return f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}"

    def save(self, key: str, record: GameRecord) -> None:
        """A game without moves is not worth a file."""
        target = None
        if record.position.moves:
            target = self._past if record.outcome else self._playing
            write_atomically(target / f"{key}.json", native.write(record).encode())
        for folder in {self._playing, self._past} - {target}:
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

    def unfinished(self) -> list[SavedGame]:
        """The newest first."""
        games = map(self._load, sorted(self._playing.glob("*.json"), reverse=True))
        return [game for game in games if game is not None]

    def take_problems(self) -> list[str]:
        """What went wrong with reading since the last call."""
        problems, self._problems = self._problems, []
        return problems

    def _load(self, path: Path) -> SavedGame | None:
        try:
            return SavedGame(path.stem, native.read(path.read_text("utf-8-sig", "replace")))
        except FileNotFoundError:
            pass
        except OSError as error:
            self._problems.append(f"Cannot read a saved game. {describe(error)}")
        except native.NewerRecordError as error:
            self._problems.append(f"Skipped {path.name}: {error}")
        except RecordError as error:
            with contextlib.suppress(OSError):
                path = set_aside(path)
            self._problems.append(f"A saved game is damaged ({error}). It is kept as {path}")
        return None
