"""A solver's rating, streak and own puzzles in each game, and which puzzle comes next."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Any

from msgspec import Meta, Struct

from engines.errors import InputError
from engines.play.rating import Rating
from engines.study.puzzles.own import OWN
from engines.study.puzzles.puzzle import Puzzle, shipped
from engines.system.files import data_folder, describe, set_aside, write_atomically
from engines.system.validation import validated

VERSION = 1

_FIRST_RATING = Rating(800, 350)
_NEAREST = 8
"""The next puzzle is drawn from so many that are closest to the solver's rating."""
_OWN_EVERY = 3


@dataclass
class Standing:
    rating: Rating = _FIRST_RATING
    streak: int = 0
    best_streak: int = 0
    solved: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    own: list[Puzzle] = field(default_factory=list)
    """Those that are still unsolved, the next first."""

    def next_puzzle(
        self, game: str, fits: Callable[[Puzzle], bool], shown: list[str], random: Random
    ) -> Puzzle | None:
        """New ones, then failed ones, then solved ones. Those just `shown` go last."""
        seen, solved, recent = {*self.solved, *self.failed}, set(self.solved), set(shown)
        own, others = list(filter(fits, self.own)), list(filter(fits, shipped(game)))
        waiting = [one for one in own if one.id not in shown[-2 * _OWN_EVERY :]]
        if (waiting and len(shown) % _OWN_EVERY == 0) or not others:
            return next(
                iter(waiting or [one for one in own if [one.id] != shown[-1:]] or own), None
            )

        def staleness(one: Puzzle) -> tuple[bool, bool, bool]:
            return one.id in recent, one.id in solved, one.id in seen

        freshest = min(map(staleness, others))
        others = [one for one in others if staleness(one) == freshest]
        random.shuffle(others)
        others.sort(key=lambda one: abs(one.rating - self.rating.value))
        return random.choice(others[:_NEAREST])

    def count(self, puzzle: Puzzle, score: float) -> None:
        """Only the first try at a shipped puzzle is rated."""
        if OWN in puzzle.themes:
            self.own = [one for one in self.own if one.id != puzzle.id] + [puzzle] * (score < 1)
        elif puzzle.id not in self.solved + self.failed:
            self.rating = self.rating.after(puzzle.rating, score)
        self.streak = self.streak + 1 if score == 1 else self.streak if score else 0
        self.best_streak = max(self.best_streak, self.streak)
        if puzzle.id not in self.solved:
            self.failed = [one for one in self.failed if one != puzzle.id]
            (self.solved if score == 1 else self.failed).append(puzzle.id)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "rating": vars(self.rating),
            "own": [one.to_json() for one in self.own],
        }

    @classmethod
    def from_json(cls, game: str, data: object, faults: list[str]) -> "Standing":
        """Leave out a puzzle that cannot be played, and add the reason to `faults`."""
        stored, own = validated(data, _StandingJson, game), []
        for one in stored.own:
            try:
                puzzle = Puzzle.from_json(game, one)
                puzzle.check()
                own.append(puzzle)
            except InputError as error:
                faults.append(str(error))
        rating = Rating(stored.rating.value, stored.rating.deviation)
        return cls(rating, stored.streak, stored.best_streak, stored.solved, stored.failed, own)


class _RatingJson(Struct):
    value: Annotated[float, Meta(ge=-1e6, le=1e6)]
    deviation: Annotated[float, Meta(ge=0, le=1e6)]


class _StandingJson(Struct):
    rating: _RatingJson
    streak: int
    best_streak: int
    solved: list[str]
    failed: list[str]
    own: list[Any]


class Progress:
    """The file is read before each change, since another copy of the app may have written it."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self._path, self._warn = data_folder() / "puzzles.json", warn
        self._unsaved: dict[str, Standing] = {}

    def standing(self, game: str) -> Standing:
        return self._unsaved.get(game) or (self._read() or {}).get(game) or Standing()

    def count(self, puzzle: Puzzle, score: float) -> None:
        standing = self.standing(puzzle.game)
        standing.count(puzzle, score)
        self._write(puzzle.game, standing)

    def adopt(self, game: str, puzzles: Iterable[Puzzle]) -> int:
        """Returns how many of them are new."""
        standing = self.standing(game)
        known = {*standing.solved, *(one.id for one in standing.own)}
        if new := [one for one in puzzles if one.id not in known]:
            standing.own += new
            self._write(game, standing)
        return len(new)

    def _write(self, game: str, standing: Standing) -> None:
        self._unsaved[game] = standing
        if (kept := self._read()) is None:
            return
        games = {name: one.to_json() for name, one in (kept | self._unsaved).items()}
        try:
            write_atomically(self._path, json.dumps({"version": VERSION, "games": games}).encode())
            self._unsaved = {}
        except OSError as error:
            self._warn(f"Your puzzle progress cannot be saved. {describe(error)}")

    def _standings_in(self, games: dict[str, object]) -> dict[str, Standing]:
        faults: list[str] = []
        standings = {game: Standing.from_json(game, one, faults) for game, one in games.items()}
        if faults:
            self._warn(f"One of your own puzzles cannot be played, and is left out: {faults[0]}")
        return standings

    def _read(self) -> dict[str, Standing] | None:
        """None if there is a file that must be left alone."""
        try:
            data = json.loads(self._path.read_bytes())
            if data["version"] <= VERSION:
                return self._standings_in(data["games"])
            self._warn("Your puzzle progress is from a newer inarow, and is left alone.")
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            self._warn(f"Your puzzle progress cannot be read. {describe(error)}")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            with suppress(OSError):
                self._warn(
                    f"Your puzzle progress is damaged. It is kept as {set_aside(self._path)}"
                )
                return {}
        return None
