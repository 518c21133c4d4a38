"""Adds every game of some files and folders to the library, except those that it has."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from engines.errors import InputError, printable
from engines.games import GAMES, Move
from engines.records.formats import native, open_games
from engines.records.formats.reading import Assumptions, FoundGame, conventions_of
from engines.records.library import Library, Shelf, Summary
from engines.records.record import GameRecord, Remark
from engines.system.files import describe

RESCUE_FILES = "unsaved-*.jsonl"
"""The app writes these beside the library, with the games that it could not save there."""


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
    """How many files in a folder were not read, because of their ending."""
    unread: list[str] = field(default_factory=list)
    cut_short: list[str] = field(default_factory=list)
    assumed: Counter[str] = field(default_factory=Counter)
    last_id: int | None = None
    """The id of the latest game, whether it was added or known."""


def import_games(
    library: Library, paths: Iterable[Path], assumed: Assumptions
) -> Iterator[ImportReport]:
    """Yield the same report after each game. Raise a LibraryError if one cannot be stored."""
    report, known = ImportReport(), _KnownGames(library)
    files = [file for path in paths for file in _files(path, report)]
    yield report
    for done, file in enumerate(files):
        try:
            games = open_games(file, assumed)
        except InputError as error:
            report.unread.append(str(error))
            games = []
        before = len(report.unread)
        is_rescued = file.absolute().parent == library.folder and file.match(RESCUE_FILES)
        for number, found in enumerate(games, 1):
            which = f"game {number} of " if len(games) > 1 else ""
            try:
                record = found.load()
                if not is_rescued:
                    # It may be somebody else's game, so it must move no rating.
                    record = _unrated(record)
                _add(record, _shelf_for(found), known, report, f"{which}{file}")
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


def _unrated(record: GameRecord) -> GameRecord:
    ending = record.first_ending and _unrated(record.first_ending)
    return replace(record, helps=record.helps or None, first_ending=ending)


def _shelf_for(found: FoundGame) -> Shelf:
    return next((shelf for shelf in Shelf if shelf == found.shelf), Shelf.PAST)


def _add(
    record: GameRecord, shelf: Shelf, known: "_KnownGames", report: ImportReport, source: str
) -> None:
    report.last_id = known.id_of(record)
    if report.last_id is not None:
        report.known += 1
        return
    said = [remark.text for remark in record.remarks]
    comment = "\n".join(filter(None, [record.comment, *(f"On import: {text}." for text in said)]))
    report.last_id = known.add(replace(record, comment=comment), shelf)
    report.added += 1
    report.cut_short += [f"{source}: {one.text}" for one in record.remarks if one.is_fault]
    report.assumed.update(_told(one, source) for one in record.remarks if not one.is_fault)


def _told(remark: Remark, source: str) -> str:
    """Only a wrong encoding spoils what is stored, so only that remark names file and flag."""
    return f"{source}: {remark.with_advice}" if remark.option == "encoding" else remark.text


class _KnownGames:
    """A game is known if one of the same day, players and moves holds all that it does."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._unread: dict[tuple[Move, ...], dict[object, list[int]]] = {}
        """The ids of stored games that are not indexed yet, by their moves and their likeness."""
        self._holders: dict[int, set[int]] = defaultdict(set)
        """For each part of a game, the ids of the games that have it."""

    def id_of(self, record: GameRecord) -> int | None:
        moves = record.as_it_counts.position.moves
        if moves not in self._unread:
            self._unread[moves] = defaultdict(list)
            for game in self._library.with_moves(moves):
                self._unread[moves][_likeness(game)].append(game.id)
        for game_id in self._unread[moves].pop(_likeness(record.as_it_counts), []):
            with suppress(InputError):
                self._index(game_id, native.read(self._library.json_of(game_id) or ""))
        rarest, *others = sorted(
            (self._holders[part] for part in _parts(record.as_it_counts)), key=len
        )
        return next((one for one in rarest if all(one in ids for ids in others)), None)

    def add(self, record: GameRecord, shelf: Shelf) -> int:
        game_id = self._library.add(record, shelf)
        self._index(game_id, record)
        return game_id

    def _index(self, game_id: int, record: GameRecord) -> None:
        for part in _parts(record.as_it_counts):
            self._holders[part].add(game_id)


def _parts(record: GameRecord) -> set[int]:
    """Return a hash for the game itself, and for each variation's move, comment and label."""
    game = hash((_likeness(record), record.position.moves, record.position.key, _winner(record)))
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


def _likeness(game: Summary | GameRecord) -> object:
    return tuple(map(printable, game.shown_players)), game.date[:10]


def _winner(record: GameRecord) -> object:
    """Formats differ in how much of the reason they keep."""
    return record.outcome and (record.outcome.winner,)
