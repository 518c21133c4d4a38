"""A contest's results for programs and spreadsheets."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from engines.arena.journal import LONGEST_LINE
from engines.arena.referee import PlayedGame
from engines.arena.standings import Standing
from engines.arena.tournament import Tournament
from engines.games import format_moves
from tui.text.spreadsheet import csv_line

_GAME_COLUMNS = (
    "game",
    "pair",
    "first",
    "second",
    "first_points",
    "reason",
    "plies",
    "first_seconds",
    "second_seconds",
    "opening",
    "moves",
)


def standing_json(standing: Standing) -> dict[str, Any]:
    effort, moves = standing.effort, max(1, standing.effort.moves)
    return {
        "bot": standing.name,
        "spec": standing.spec,
        **standing.tally.to_json(),
        "forfeits": standing.forfeits,
        "seconds_per_move": effort.seconds / moves,
        "nodes_per_move": effort.nodes / moves,
        "slowest_move": effort.slowest_move,
        "overruns": effort.overruns,
        "startup_seconds": effort.slowest_start,
    }


def print_csv(rows: list[dict[str, Any]]) -> None:
    sys.stdout.writelines(map(csv_line, [rows[0], *(row.values() for row in rows)]))


def standing_row(standing: Standing) -> dict[str, Any]:
    low, high = standing.elo_interval
    return standing_json(standing) | {
        "score": standing.tally.score,
        "elo": standing.elo,
        "elo_low": low,
        "elo_high": high,
    }


@contextmanager
def game_rows(
    path: Path | None, tournament: Tournament
) -> Iterator[Callable[[PlayedGame], object]]:
    if path is None:
        yield lambda game: None
        return
    # Without the byte-order mark, Excel takes it for a legacy encoding.
    with path.open("w", encoding="utf-8-sig", buffering=1) as file:
        file.write(csv_line(_GAME_COLUMNS))
        yield lambda game: file.write(csv_line(_game_row(game, tournament)))


def holds_only(path: Path, games: Iterable[PlayedGame], tournament: Tournament) -> bool:
    """Return whether `game_rows` would write again all that the file holds, given these games."""
    if not path.is_file():
        return False
    rows = [_GAME_COLUMNS, *(_game_row(game, tournament) for game in games)]
    known = {csv_line(row).rstrip() for row in rows}
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        lines = iter(lambda: file.readline(LONGEST_LINE), "")
        return all(line.rstrip() in known for line in lines)


def _game_row(game: PlayedGame, tournament: Tournament) -> list[object]:
    """Return a game's row, by the colours that the bots ended with."""
    fixture, record = game.fixture, game.record
    places = (1, 0) if record.opening.is_swapped else (0, 1)
    first, second = (fixture.entrants[place] for place in places)
    return [
        fixture.number + 1,
        fixture.pair + 1,
        tournament.names[first],
        tournament.names[second],
        game.points_of(first),
        record.outcome and record.outcome.reason,
        len(record.position.moves),
        *(game.efforts[place].seconds for place in places),
        format_moves(fixture.opening.moves),
        format_moves(record.position.moves),
    ]
