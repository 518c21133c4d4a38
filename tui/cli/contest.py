"""What `match` and `tournament` share: their flags, and running the games."""

import os
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from engines import Limit, Position
from engines.arena.openings import Openings, read_openings
from engines.arena.referee import PlayedGame
from engines.arena.tournament import Standing, Standings, Tournament, in_order
from engines.records.formats import native
from engines.system.pool import available_cores
from tui.cli.output import INTERRUPTED, progress_bar

_PANEL = "Games"
_FORFEITS_SHOWN = 3

Games = Annotated[
    int, Option("--games", min=1, help="Games for each pair of bots.", rich_help_panel=_PANEL)
]
Jobs = Annotated[
    int | None,
    Option(
        "--jobs",
        "-j",
        min=1,
        max=512,
        help="Games at once; by default, one a core.",
        rich_help_panel=_PANEL,
    ),
]
OpeningsFile = Annotated[
    Path | None,
    Option("--openings", help="A file of move lists or Gomocup offsets.", rich_help_panel=_PANEL),
]
OpeningPlies = Annotated[
    int | None,
    Option("--opening-plies", min=0, help="The length of random openings.", rich_help_panel=_PANEL),
]
Out = Annotated[
    Path | None,
    Option(
        "--out", help="Add each game to this file, one JSON record a line.", rich_help_panel=_PANEL
    ),
]


def arrange(
    specs: list[str],
    start: Position,
    openings: Path | None,
    plies: int | None,
    games: int,
    limit: Limit,
    seed: int | None,
) -> Tournament:
    book = Openings(start, plies=plies) if openings is None else read_openings(openings, start)
    tournament = Tournament(
        tuple(specs), book, games, limit, secrets.randbits(31) if seed is None else seed
    )
    tournament.check()
    return tournament


def run(
    tournament: Tournament,
    jobs: int | None,
    out: Path | None,
    report: Callable[[Standings], None],
    is_decided: Callable[[Standings], bool] | None = None,
) -> None:
    """The result so far is reported after Ctrl-C, and after a failure such as a full disk."""
    standings = Standings(tournament.specs)
    try:
        with (
            _keeper(out) as keep,
            progress_bar() as progress,
            closing(tournament.play(jobs or available_cores())) as games,
        ):
            task = progress.add_task("Compiling", total=tournament.game_count)
            tournament.compile_bots()
            progress.update(task, description="Playing")
            for game in in_order(games) if is_decided else games:
                keep(game)
                standings.add(game)
                if game.is_forfeit and sum(standings.forfeits) <= _FORFEITS_SHOWN:
                    print(
                        f"Forfeit in game {game.fixture.number + 1}: {game.record.comment}",
                        file=sys.stderr,
                    )
                lead = str(standings.table[0][1]) if len(tournament.specs) == 2 else "Playing"
                progress.update(task, advance=1, description=lead)
                if is_decided and is_decided(standings):
                    break
    except KeyboardInterrupt:
        report(standings)
        raise typer.Exit(INTERRUPTED) from None
    except Exception:
        if standings.games:
            report(standings)
        raise
    report(standings)
    if standings.openings_left:
        print(
            f"In {standings.openings_left} games an engine would not follow the opening.",
            file=sys.stderr,
        )


def standing_json(standing: Standing) -> dict[str, Any]:
    moves = max(1, standing.effort.moves)
    return {
        "bot": standing.spec,
        **vars(standing.tally),
        "forfeits": standing.forfeits,
        "seconds_per_move": standing.effort.seconds / moves,
        "nodes_per_move": standing.effort.nodes / moves,
    }


@contextmanager
def _keeper(path: Path | None) -> Iterator[Callable[[PlayedGame], object]]:
    if path is None:
        yield lambda game: None
        return
    with path.open("a+b", buffering=0) as file:
        # An earlier run may have been cut off in the middle of a line.
        if file.seekable() and file.tell() > 0:
            file.seek(-1, os.SEEK_END)
            if file.read(1) != b"\n":
                file.write(b"\n")
        yield lambda game: file.write(native.write(game.record).encode())
