"""Adds every game of some files and folders to the library, except those that it has."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from engines.errors import InputError
from engines.games import GAMES
from engines.records.formats import native, open_games
from engines.records.formats.reading import Assumptions, conventions_of
from engines.records.record import GameRecord, Remark
from engines.records.store import GameStore
from engines.records.summary import Summary
from engines.system.files import describe


def endings() -> list[str]:
    """Return the endings of the files that are read in a folder. A named file may have any."""
    return [
        ".json",
        ".jsonl",
        ".txt",
        *(one for game in GAMES for one in conventions_of(game).endings),
    ]


@dataclass
class ImportReport:
    share_done: float = 0.0
    added: int = 0
    known: int = 0
    passed_over: int = 0
    """Files in a folder, for their ending."""
    unread: list[str] = field(default_factory=list)
    cut_short: list[str] = field(default_factory=list)
    assumed: Counter[str] = field(default_factory=Counter)
    last_key: str | None = None
    """Of the latest game, whether it was added or known."""


def import_games(
    store: GameStore, paths: Iterable[Path], assumed: Assumptions
) -> Iterator[ImportReport]:
    """Yields the same report after each game. Raises OSError if the library cannot be written."""
    report, library = ImportReport(), _Library(store)
    files = [file for path in paths for file in _files(path, report)]
    yield report
    for done, file in enumerate(files):
        try:
            games = open_games(file, assumed)
        except InputError as error:
            report.unread.append(str(error))
            games = []
        before = len(report.unread)
        for number, found in enumerate(games, 1):
            which = f"game {number} of " * (len(games) > 1)
            try:
                _add(found.load(), library, report, f"{which}{file}")
            except InputError as error:
                report.unread.append(f"{which}{error}")
            report.share_done = (done + number / len(games)) / len(files)
            yield report
        if len(report.unread) - before == len(games) > 1:
            report.unread[before:] = [f"{report.unread[before]}; so too its other games"]
    yield report


def _files(path: Path, report: ImportReport) -> list[Path]:
    if not path.is_dir():
        return [path]

    def complain(error: OSError) -> None:
        report.unread.append(f"cannot read {describe(error)}")

    found = []
    for folder, inner, names in os.walk(path, onerror=complain):
        inner[:] = [name for name in inner if not name.startswith(".")]
        found += [Path(folder, name) for name in names if not name.startswith(".")]
    known = endings()
    games = [file for file in found if file.suffix.lower() in known and file.is_file()]
    report.passed_over += len(found) - len(games)
    return sorted(games)


def _add(record: GameRecord, library: "_Library", report: ImportReport, source: str) -> None:
    report.last_key = library.key_of(record)
    if report.last_key is not None:
        report.known += 1
        return
    said = [remark.text for remark in record.remarks]
    comment = "\n".join(filter(None, [record.comment, *(f"On import: {text}." for text in said)]))
    # It may be a copy of one of the user's own games, so it moves no rating.
    report.last_key = library.add(replace(record, comment=comment, helps=record.helps or None))
    report.added += 1
    report.cut_short += [f"{source}: {one.text}" for one in record.remarks if one.is_fault]
    report.assumed.update(_told(one, source) for one in record.remarks if not one.is_fault)


def _told(remark: Remark, source: str) -> str:
    """Only a wrong encoding spoils what is stored, so only that remark names file and flag."""
    return f"{source}: {remark.with_advice}" if remark.option == "encoding" else remark.text


class _Library:
    """A game is there if one of the same day, players and moves holds all that it does."""

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._unread: dict[object, list[str]] = defaultdict(list)
        for game in store.past():
            self._unread[_likeness(game)].append(game.key)
        self._holders: dict[int, set[str]] = defaultdict(set)
        """For each part of a game, the keys of the games that have it."""

    def key_of(self, record: GameRecord) -> str | None:
        for key in self._unread.pop(_likeness_of(record), []):
            if (kept := self._store.load_past(key)) is not None:
                self._index(key, kept)
        rarest, *others = sorted((self._holders[part] for part in _parts(record)), key=len)
        return next((key for key in rarest if all(key in keys for keys in others)), None)

    def add(self, record: GameRecord) -> str:
        key = self._store.add_past(record)
        self._index(key, record)
        return key

    def _index(self, key: str, record: GameRecord) -> None:
        for part in _parts(record):
            self._holders[part].add(key)


def _parts(record: GameRecord) -> set[int]:
    """Return a hash for the game itself, and for each variation's move, comment and label."""
    game = hash((_likeness_of(record), record.position.key, _winner(record)))
    parts = {game, *(hash((game, line)) for line in record.comment.splitlines())}
    line = record.cursor().path()
    main_line, places = set(line), {line[0]: game}
    for node in line[0].subtree():
        if node.parent is not None:
            places[node] = hash((places[node.parent], str(node.move)))
        texts = [node.note.comment, *(node.note.labels or ())]
        parts.update(hash((places[node], text)) for text in texts if text)
        if node not in main_line:
            parts.add(places[node])
    return parts


def _likeness_of(record: GameRecord) -> object:
    return _likeness(native.summarise("", native.write(replace(record, tree=None))))


def _likeness(game: Summary) -> object:
    return game.shown_players, game.date[:10], game.moves_hash


def _winner(record: GameRecord) -> object:
    """Formats differ in how much of the reason they keep."""
    return record.outcome and (record.outcome.winner,)
