"""How the library's speed depends on its size."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from engines import Outcome, Position, Side, new_game
from engines.bench import Figure
from engines.play.results import head_to_head, ratings_to_plot
from engines.records import HUMAN, GameRecord
from engines.records.formats import native
from engines.records.library import Library, Query, Shelf, tables

_SMALL, _LARGE = 500, 100_000
_MOVES, _PAGE, _ROUNDS = 60, 20, 101
_LEVELS = ("beginner", "easy", "medium", "hard")


def figures() -> Iterator[Figure]:
    """Each task opens the library afresh. The two sizes take turns, and medians are compared."""
    tasks: dict[str, Callable[[Library], object]] = {
        "first page": lambda library: library.find(Query()).between(0, _PAGE),
        "statistics": lambda library: (
            head_to_head(library, Query()),
            ratings_to_plot(library, "gomoku"),
        ),
        "search by player": lambda library: library.find(Query(players=("easy",))).between(
            0, _PAGE
        ),
    }
    game = _random_game()
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        _fill(Path(small), _SMALL, game)
        _fill(Path(large), _LARGE, game)
        for name, task in tasks.items():
            rounds = [[_seconds(Path(one), task) for one in (small, large)] for _ in range(_ROUNDS)]
            few, many = map(statistics.median, zip(*rounds, strict=True))
            note = f"{_LARGE:,} games to {_SMALL}, which take {1000 * few:.2f} ms"
            yield Figure(f"Library: {name}", many / few, "times", at_most=1.5, note=note)
        yield _saving_figure(Path(large), game)


def _random_game() -> Position:
    position, random = new_game("gomoku"), Random(1)
    while len(position.moves) < _MOVES:
        position = position.play(random.choice(position.legal_moves()))
    return position


def _fill(folder: Path, count: int, game: Position) -> None:
    """Half of the games are the user's rated ones, and half are among a growing crowd."""
    random = Random(1)
    data = native.to_json(GameRecord(game, verdict=Outcome(Side.FIRST, "resignation")))
    with closing(Library(folder)) as library:
        with library.database.transaction() as connection:
            for number in range(count):
                players = [f"Player {random.randrange(count // 20)}" for _ in Side]
                if number % 2:
                    players = [HUMAN, random.choice(_LEVELS)]
                result = random.choice(("first", "second"))
                terms = {"players": players, "result": result, "help": []}
                tables.write_game(connection, None, Shelf.PAST, data | terms)
        ratings_to_plot(library, "gomoku")


def _seconds(folder: Path, task: Callable[[Library], object]) -> float:
    with closing(Library(folder)) as library:
        started = time.perf_counter()
        task(library)
        return time.perf_counter() - started


def _saving_figure(folder: Path, game: Position) -> Figure:
    milliseconds, record = [], GameRecord(new_game("gomoku"), (HUMAN, "easy"))
    with closing(Library(folder)) as library:
        for _ in range(10):
            entry = library.new_entry(Shelf.PLAYING)
            for position in record.position.along(game.moves)[1:]:
                started = time.perf_counter()
                entry.save(replace(record, position=position))
                milliseconds.append(1000 * (time.perf_counter() - started))
    milliseconds.sort()
    note = f"median {statistics.median(milliseconds):.2f} ms, slowest {milliseconds[-1]:.1f} ms"
    typical_worst = milliseconds[len(milliseconds) * 99 // 100]
    return Figure("Library: saving a move, 99%", typical_worst, "ms", at_most=10, note=note)
