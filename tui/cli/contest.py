"""What `match` and `tournament` share: their flags, and running the games."""

import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from engines import InputError, Position
from engines.arena.journal import Journal
from engines.arena.openings import Openings, read_openings
from engines.arena.referee import PlayedGame
from engines.arena.standings import Standings
from engines.arena.tournament import Tournament, in_order
from engines.errors import printable
from engines.system.cluster import connect
from engines.system.pool import available_cores
from tui.cli import results
from tui.cli.options import Jobs, Margin, Scheduler, Searching, Terms, option
from tui.cli.output import compile_bots, progress_bar
from tui.cli.replay import with_replay_command
from tui.terminal import signals
from tui.text.arena import remarks_on

_PANEL = "Games"
_FORFEITS_SHOWN = 3


def switch(name: str, about: str) -> Any:
    return typer.Option(name, help=about, rich_help_panel=_PANEL)


@dataclass(frozen=True)
class Schedule:
    jobs: Jobs = None
    scheduler: Scheduler = None
    openings: Annotated[
        Path | None, option("--openings", "FILE", "Move lists or Gomocup offsets.", _PANEL)
    ] = None
    opening_plies: Annotated[
        int | None, option("--opening-plies", "N", "The length of random openings.", _PANEL, min=0)
    ] = None
    even_openings: Annotated[
        bool, switch("--even-openings", "Only random openings that the master finds balanced.")
    ] = False
    margin: Margin = Tournament.margin
    out: Annotated[
        Path | None,
        option(
            "--out",
            "FILE",
            "Add each game to it as JSON. The same command resumes from it.",
            _PANEL,
        ),
    ] = None
    games_csv: Annotated[
        Path | None, option("--games-csv", "FILE", "Write a row for each game.", _PANEL)
    ] = None
    as_csv: Annotated[bool, switch("--csv", "Print the standings as CSV.")] = False


@dataclass(frozen=True)
class Contest:
    tournament: Tournament
    left_out: list[tuple[str, str]]
    schedule: Schedule
    has_seed: bool
    is_decided: Callable[[Standings], bool] | None = None


def games_option(about: str) -> Any:
    return option("--games", "N", about, _PANEL, min=1)


def arrange(
    specs: list[str],
    start: Position,
    games: int,
    schedule: Schedule,
    terms: Terms,
    search: Searching,
    *,
    is_gauntlet: bool = False,
) -> Contest:
    if (
        schedule.out
        and schedule.games_csv
        and schedule.out.resolve() == schedule.games_csv.resolve()
    ):
        raise InputError("--out and --games-csv need a file each")
    listed = read_openings(schedule.openings, start).listed if schedule.openings else ()
    openings = Openings(
        start, listed, schedule.opening_plies, terms.opening_rule.lower(), schedule.even_openings
    )
    seed = secrets.randbits(31) if search.seed is None else search.seed
    tournament = Tournament(
        tuple(specs), openings, games, search.limit, seed, terms.clock, schedule.margin, is_gauntlet
    )
    return Contest(*tournament.checked(), schedule, search.seed is not None)


def run(contest: Contest, report: Callable[[Standings], None]) -> None:
    """The result so far is reported after Ctrl-C, and after a failure such as a full disk."""
    journal = Journal(contest.schedule.out, contest.tournament) if contest.schedule.out else None
    standings = Standings(_resumed(contest, journal) if journal else contest.tournament)

    def conclude() -> None:
        report(standings)
        sys.stdout.flush()
        _tell(*remarks_on(standings))

    try:
        with signals.winding_up(signals.interrupt):
            _play(contest, standings, journal)
    except KeyboardInterrupt:
        conclude()
        raise typer.Exit(signals.exit_status()) from None
    except Exception:
        if standings.games:
            conclude()
        raise
    conclude()


def _resumed(contest: Contest, journal: Journal) -> Tournament:
    """Without a seed, the latest run on these terms goes on, unless it came to its end."""
    if contest.has_seed or (latest := journal.latest_run()) is None:
        return contest.tournament
    earlier = Standings(replace(contest.tournament, seed=latest.seed))
    for game in journal.games(latest.seed):
        earlier.add(game)
    is_over = earlier.games >= min(latest.planned, earlier.tournament.game_count)
    is_decided = contest.is_decided and contest.is_decided(earlier)
    return contest.tournament if is_over or is_decided else earlier.tournament


def _play(contest: Contest, standings: Standings, journal: Journal | None) -> None:
    tournament, schedule, is_decided = standings.tournament, contest.schedule, contest.is_decided
    with ExitStack() as stack:
        cluster = (
            stack.enter_context(connect(schedule.scheduler))
            if schedule.scheduler is not None
            else None
        )
        keep = stack.enter_context(journal.writing(tournament.seed)) if journal else None
        add_row = stack.enter_context(results.game_rows(schedule.games_csv, tournament))
        _tell(*(f"{spec} is left out: {cause}" for spec, cause in contest.left_out))
        done = set()
        for game in journal.games(tournament.seed) if journal else ():
            standings.add(game)
            add_row(game)
            done.add(game.fixture.number)
        if done:
            _tell(
                f"Resuming seed {tournament.seed}: {schedule.out} has {len(done):,} of its games."
            )
        if is_decided and is_decided(standings):
            return
        progress = stack.enter_context(progress_bar())
        if cluster is None:
            # Once, rather than in every worker.
            compile_bots(tournament.specs, tournament.openings.start.game, progress)
        task = progress.add_task("Playing", total=tournament.game_count, completed=len(done))
        games: Iterator[PlayedGame]
        games = stack.enter_context(
            closing(tournament.play(cluster or schedule.jobs or available_cores(), done))
        )
        for played in in_order(games, done) if is_decided else games:
            game = with_replay_command(played, tournament)
            if keep is not None:
                keep(game)
            standings.add(game)
            add_row(game)
            if game.is_forfeit and sum(standings.forfeits) <= _FORFEITS_SHOWN:
                print(
                    f"Forfeit in game {game.fixture.number + 1}: {game.forfeit_report}",
                    file=sys.stderr,
                )
            lead = str(standings.table[0][1]) if len(tournament.specs) == 2 else "Playing"
            progress.update(task, advance=1, description=lead)
            if is_decided and is_decided(standings):
                break


def _tell(*lines: str) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)
