"""The file that a run writes its games to, and takes them from again when it is resumed."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import filelock
import msgspec

from engines.arena.referee import PlayedGame, SearchStats
from engines.arena.tournament import Tournament
from engines.bots import portable
from engines.bots.protocol import Seating
from engines.bots.snapshot import digest_of
from engines.errors import InputError
from engines.records.formats import native

LONGEST_LINE = 1_000_000
"""The longest game, with a forfeit's report, takes a tenth of this many bytes."""


class _Place(msgspec.Struct):
    """It says which game of which run a line holds."""

    terms: str
    """This is a hash of all that decides a game but the seed."""
    seed: int
    game: int
    of: int
    efforts: tuple[SearchStats, SearchStats]
    parts: dict[str, str] = {}
    """This is a hash of each of those terms, by which a refusal can name the one that differs."""


class _Line(msgspec.Struct):
    arena: _Place


class Journal:
    """Each line is a record, with an `arena` key that says which game of which run it is."""

    def __init__(self, path: Path, file: BinaryIO, tournament: Tournament) -> None:
        self._path, self._file, self._tournament = path, file, tournament
        self._terms, self._parts = _digest(tournament), _parts(tournament)

    @property
    def is_empty(self) -> bool:
        return not self._path.is_file() or self._path.stat().st_size == 0

    def clear(self) -> None:
        if not self.is_empty:
            self._file.truncate(0)

    def seed_to_resume(self, wanted: int | None) -> int:
        """Return the seed of the latest run on these terms, or raise an InputError."""
        seed, latest = None, None
        for _, latest in self._lines():
            if latest.terms == self._terms and wanted in (None, latest.seed):
                seed = latest.seed
        if seed is not None:
            return seed
        if latest is None:
            raise InputError(f"{self._path} holds no games of a match or a tournament to resume")
        differing = [name for name, part in latest.parts.items() if self._parts.get(name) != part]
        if latest.terms == self._terms:
            differing = [f"the seed, which was {latest.seed}"]
        cause = " and ".join(differing) or "its bots, their files, or the openings or limits"
        raise InputError(
            f"the run in {self._path} differs in {cause}: "
            "resume it with the command that began it, or name another file"
        )

    def games(self, seed: int) -> Iterator[PlayedGame]:
        """Yield each game once. One whose line was cut off is left to be played again."""
        tournament, seen = replace(self._tournament, seed=seed), set()
        for line, place in self._lines():
            number = place.game - 1
            is_wanted = 0 <= number < tournament.game_count and number not in seen
            if (place.terms, place.seed) == (self._terms, seed) and is_wanted:
                with suppress(InputError):
                    record = native.read(line.decode())
                    if record.outcome is not None:
                        seen.add(number)
                        yield PlayedGame(tournament.fixture(number), record, place.efforts)

    def add(self, game: PlayedGame, seed: int) -> None:
        number, planned = game.fixture.number + 1, self._tournament.game_count
        place = _Place(self._terms, seed, number, planned, game.efforts, self._parts)
        text = json.dumps(native.to_json(game.record) | {"arena": msgspec.to_builtins(place)})
        unwritten = memoryview(f"{text}\n".encode())
        while unwritten:
            unwritten = unwritten[self._file.write(unwritten) :]

    def drop_cut_off_line(self) -> None:
        """A run that is killed while it writes leaves half a line, whose game is played again."""
        if self.is_empty:
            return
        start = self._file.seek(max(0, self._file.seek(0, os.SEEK_END) - LONGEST_LINE))
        whole, line_end, rest = self._file.read().rpartition(b"\n")
        if rest.startswith(b"{") and not _is_json(rest):
            self._file.truncate(start + len(whole) + len(line_end))
        elif rest:
            self._file.write(b"\n")

    def _lines(self) -> Iterator[tuple[bytes, _Place]]:
        if self.is_empty:
            return
        # Through the same descriptor, since on Windows the lock keeps out every other.
        with open(self._file.fileno(), "rb", closefd=False) as file:
            file.seek(0)
            while line := file.readline(LONGEST_LINE + 1):
                if len(line) > LONGEST_LINE:
                    raise InputError(f"{self._path} has a line of over {LONGEST_LINE:,} bytes")
                with suppress(ValueError, RecursionError):
                    yield line, msgspec.json.decode(line, type=_Line).arena


@contextmanager
def open_journal(path: Path, tournament: Tournament) -> Iterator[Journal]:
    """Hold the file for one run. The system releases it however that run ends."""
    # A pipe or a device cannot be read back, and may well be shared.
    is_stream = path.exists() and not path.is_file()
    with path.open("ab" if is_stream else "a+b", buffering=0) as file:
        if not (is_stream or filelock.lock_descriptor(file.fileno(), blocking=False)):
            raise InputError(f"another run is writing to {path}")
        yield Journal(path, file, tournament)


def _is_json(line: bytes) -> bool:
    try:
        msgspec.json.decode(line)
    except (ValueError, RecursionError):
        return False
    return True


def _starts(tournament: Tournament) -> list[Any]:
    openings = tournament.openings
    return [
        (one.game, one.size, one.rule, one.marks, one.board, one.turn, one.moves)
        for one in (openings.start, *openings.listed)
    ]


def _opening_terms(tournament: Tournament) -> tuple[Any, ...]:
    openings = tournament.openings
    plies = "default" if openings.are_even_by_default else openings.random_plies()
    return plies, openings.rule, openings.are_even


def _file_digests(tournament: Tournament) -> list[tuple[Path, str]]:
    return [
        (file, digest_of(file))
        for spec in map(portable.spelled_out, tournament.specs)
        for file in (*portable.files_of(spec), *portable.programs_of(spec))
    ]


def _digest(tournament: Tournament) -> str:
    """Stored files are recognised by this, so what goes into it, and how, must not change."""
    margin = Seating.margin if tournament.margin is None else tournament.margin
    terms = (
        tournament.specs,
        tournament.is_gauntlet,
        str(tournament.limit),
        tournament.clock,
        margin,
    )
    digest = hashlib.sha256(repr((_starts(tournament), _opening_terms(tournament), terms)).encode())
    for _, content in _file_digests(tournament):
        digest.update(bytes.fromhex(content))
    return digest.hexdigest()[:16]


def _parts(tournament: Tournament) -> dict[str, str]:
    start, *listed = _starts(tournament)
    parts = {
        "the game": start,
        "the bots": (tournament.specs, tournament.is_gauntlet),
        "the bots' files": [digest for _, digest in _file_digests(tournament)],
        "the openings": (listed, _opening_terms(tournament)),
        "the limit": str(tournament.limit),
        "the clock": tournament.clock,
        "the margin": tournament.margin,
    }
    return {
        name: hashlib.sha256(repr(part).encode()).hexdigest()[:6] for name, part in parts.items()
    }
