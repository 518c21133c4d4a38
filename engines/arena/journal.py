"""The file that a run adds its games to, and takes them from again when it is resumed."""

import hashlib
import json
import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from engines.arena.referee import Effort, PlayedGame
from engines.arena.tournament import Tournament
from engines.bots import portable
from engines.errors import InputError
from engines.records.formats import native


class Run(NamedTuple):
    seed: int
    planned: int
    """Its number of games."""


class Journal:
    """Each line is a record, with an `arena` key that says which game of which run it is."""

    def __init__(self, path: Path, tournament: Tournament) -> None:
        self._path, self._tournament = path, tournament
        self._terms = _digest(tournament)

    def latest_run(self) -> Run | None:
        """On these same terms, with any seed."""
        runs = (Run(data["arena"]["seed"], data["arena"]["of"]) for data in self._lines())
        return next(iter(deque(runs, maxlen=1)), None)

    def games(self, seed: int) -> Iterator[PlayedGame]:
        """Each once. One whose line was cut off or spoiled is left to be played again."""
        tournament, seen = replace(self._tournament, seed=seed), set()
        for data in self._lines():
            place, number = data["arena"], data["arena"]["game"] - 1
            if place["seed"] == seed and 0 <= number < tournament.game_count and number not in seen:
                with suppress(InputError, TypeError, ValueError, KeyError):
                    first, second = (Effort(**effort) for effort in place["efforts"])
                    if (record := native.from_json(data)).outcome is not None:
                        seen.add(number)
                        yield PlayedGame(tournament.fixture(number), record, (first, second))

    @contextmanager
    def writing(self, seed: int) -> Iterator[Callable[[PlayedGame], object]]:
        def write(game: PlayedGame) -> None:
            place = {
                "terms": self._terms,
                "seed": seed,
                "game": game.fixture.number + 1,
                "of": self._tournament.game_count,
                "efforts": list(map(vars, game.efforts)),
            }
            line = memoryview(
                (json.dumps(native.to_json(game.record) | {"arena": place}) + "\n").encode()
            )
            while line:
                line = line[file.write(line) :]

        with self._path.open("a+b", buffering=0) as file:
            # An earlier run may have been cut off in the middle of a line.
            if file.seekable() and file.tell() > 0:
                file.seek(-1, os.SEEK_END)
                if file.read(1) != b"\n":
                    file.write(b"\n")
            yield write

    def _lines(self) -> Iterator[dict[str, Any]]:
        if not self._path.is_file():
            return
        with self._path.open("rb") as file:
            for line in file:
                with suppress(ValueError, RecursionError):
                    match data := json.loads(line) if self._terms.encode() in line else {}:
                        case {
                            "arena": {
                                "terms": self._terms,
                                "seed": int(),
                                "game": int(),
                                "of": int(),
                            }
                        }:
                            yield data


def _digest(tournament: Tournament) -> str:
    """Of all that decides a game but the seed. A bot whose files have changed is another bot."""
    openings = tournament.openings
    starts = [
        (one.game, one.size, one.rule, one.marks, one.board, one.turn, one.moves)
        for one in (openings.start, *openings.listed)
    ]
    rules = openings.random_plies(), openings.rule, openings.are_even
    terms = (
        tournament.specs,
        tournament.is_gauntlet,
        str(tournament.limit),
        tournament.clock,
        tournament.margin,
    )
    digest = hashlib.sha256(repr((starts, rules, terms)).encode())
    for spec in map(portable.spelled_out, tournament.specs):
        for file in (*portable.files_of(spec), *portable.programs_of(spec)):
            with suppress(OSError), file.open("rb") as content:
                digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()[:16]
