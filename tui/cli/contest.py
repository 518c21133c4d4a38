"""What `match` and `tournament` share: their flags, and running the games."""

import os
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from engines import Position
from engines.arena.openings import Openings, read_openings
from engines.arena.referee import PlayedGame
from engines.arena.tournament import Standing, Standings, Tournament, in_order
from engines.records.formats import native
from engines.system.pool import available_cores
from tui.cli.options import Jobs, Searching, Terms, option
from tui.cli.output import compile_bots, progress_bar
from tui.terminal import signals

_PANEL = "Games"
_FORFEITS_SHOWN = 3


@dataclass(frozen=True)
class Schedule:
    jobs: Jobs = None
    openings: Annotated[
        Path | None, option("--openings", "FILE", "Move lists or Gomocup offsets.", _PANEL)
    ] = None
    opening_plies: Annotated[
        int | None, option("--opening-plies", "N", "The length of random openings.", _PANEL, min=0)
    ] = None
    out: Annotated[
        Path | None, option("--out", "FILE", "Add each game to it, one JSON record a line.", _PANEL)
    ] = None


def games_option(about: str) -> Any:
    return option("--games", "N", about, _PANEL, min=1)


def arrange(
    specs: list[str],
    start: Position,
    games: int,
    schedule: Schedule,
    terms: Terms,
    search: Searching,
) -> Tournament:
    listed = read_openings(schedule.openings, start).listed if schedule.openings else ()
    openings = Openings(start, listed, schedule.opening_plies, terms.opening_rule.lower())
    seed = secrets.randbits(31) if search.seed is None else search.seed
    tournament = Tournament(tuple(specs), openings, games, search.limit, seed, terms.clock)
    tournament.check()
    return tournament


def run(
    tournament: Tournament,
    schedule: Schedule,
    report: Callable[[Standings], None],
    is_decided: Callable[[Standings], bool] | None = None,
) -> None:
    """The result so far is reported after Ctrl-C, and after a failure such as a full disk."""
    standings = Standings(tournament.specs)
    try:
        with (
            signals.winding_up(signals.interrupt),
            _keeper(schedule.out) as keep,
            progress_bar() as progress,
            closing(tournament.play(schedule.jobs or available_cores())) as games,
        ):
            # Once, rather than in every worker.
            compile_bots(tournament.specs, tournament.openings.start.game, progress)
            task = progress.add_task("Playing", total=tournament.game_count)
            for game in in_order(games) if is_decided else games:
                keep(game)
                standings.add(game)
                if game.is_forfeit and sum(standings.forfeits) <= _FORFEITS_SHOWN:
                    print(
                        f"Forfeit in game {game.fixture.number + 1}: {game.forfeit_report}",
                        file=sys.stderr,
                    )
                lead = str(standings.table[0][1]) if len(tournament.specs) == 2 else "Playing"
                progress.update(task, advance=1, description=lead)
                if is_decided and is_decided(standings):
                    break
    except KeyboardInterrupt:
        report(standings)
        raise typer.Exit(signals.exit_status()) from None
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
