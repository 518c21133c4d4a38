"""A match or a tournament in one call, for programs and notebooks."""

import secrets
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from typing import TypedDict, Unpack

from engines.arena.openings import Openings
from engines.arena.rating import PairedTally
from engines.arena.standings import Standing, Standings
from engines.arena.tournament import Tournament, in_order
from engines.bots.compiling import job_for
from engines.errors import InputError, LimitError, quote
from engines.games import Position, new_game
from engines.games.opening import FREE
from engines.play.clock import parse_clock
from engines.records import GameRecord
from engines.search import Limit


class Conditions(TypedDict, total=False):
    """The keywords of `play_tournament` that `play_match` passes on."""

    limit: Limit | None
    clock: str | None
    opening_plies: int | None
    opening_rule: str
    even_openings: bool
    margin: float | None
    seed: int | None
    jobs: int
    on_game: Callable[[GameRecord], object] | None


@dataclass(frozen=True)
class TournamentResult:
    standings: list[Standing]
    """The best bot comes first."""
    cross_table: list[list[PairedTally]]
    """These are each bot's results against each other, in the order in which they were given."""
    seed: int
    records: list[GameRecord] = field(repr=False)
    distinct_games: int
    left_out: list[tuple[str, str]]
    """These are the bots that could not start, each with the cause."""


@dataclass(frozen=True, kw_only=True)
class MatchResult(PairedTally):
    """The first bot's results."""

    forfeits: int
    """This counts the forfeits of either bot. A record's `comment` says what happened."""
    distinct_games: int
    seed: int
    records: list[GameRecord] = field(repr=False)


def play_match(
    game: str | Position,
    bot: str,
    opponent: str,
    *,
    games: int = 20,
    **conditions: Unpack[Conditions],
) -> MatchResult:
    """Play a match between two bots. It takes the keywords of `play_tournament`."""
    result = play_tournament(game, [bot, opponent], games=games, **conditions)
    forfeits = sum(standing.forfeits for standing in result.standings)
    return MatchResult(
        **vars(result.cross_table[0][1]),
        forfeits=forfeits,
        distinct_games=result.distinct_games,
        seed=result.seed,
        records=result.records,
    )


def play_tournament(
    game: str | Position,
    bots: Iterable[str],
    *,
    games: int = 10,
    limit: Limit | None = None,
    clock: str | None = None,
    opening_plies: int | None = None,
    opening_rule: str = FREE,
    even_openings: bool = False,
    margin: float | None = None,
    gauntlet: bool = False,
    seed: int | None = None,
    jobs: int = 1,
    on_game: Callable[[GameRecord], object] | None = None,
) -> TournamentResult:
    """Have each pair of bot specs play `games`, from a game's usual start or from a position.

    With a seed and no time limit the result repeats, whatever the number of `jobs`.
    """
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise InputError(f"the bots are a list of specs, not {quote(bots)}")
    if not isinstance(limit, Limit | None):
        raise LimitError(f"the limit must be a Limit, such as Limit(time=1), not {quote(limit)}")
    _check_count("games", games, least=1)
    _check_count("jobs", jobs, least=1)
    _check_count("opening_plies", opening_plies or 0, least=0)
    start = game if isinstance(game, Position) else new_game(game)
    tournament = Tournament(
        tuple(bots),
        Openings(start, plies=opening_plies, rule=opening_rule, are_even=even_openings),
        games,
        limit or Limit(),
        secrets.randbits(31) if seed is None else seed,
        None if clock is None else parse_clock(str(clock)),
        margin,
        gauntlet,
    )
    return _play(tournament, jobs, on_game)


def _play(
    tournament: Tournament, jobs: int, on_game: Callable[[GameRecord], object] | None
) -> TournamentResult:
    tournament, left_out = tournament.checked()
    # Once, rather than in every worker.
    for spec in tournament.specs:
        if job := job_for(spec, tournament.openings.start.game):
            job.run()
    standings, records = Standings(tournament), []
    with closing(tournament.play(jobs)) as games:
        for game in in_order(games):
            standings.add(game)
            records.append(game.record)
            if on_game is not None:
                on_game(game.record)
    return TournamentResult(
        standings.ranking(),
        standings.table,
        tournament.seed,
        records,
        standings.distinct_games,
        left_out,
    )


def _check_count(name: str, count: object, least: int) -> None:
    if not isinstance(count, int) or count < least:
        raise InputError(f"{name} must be a whole number from {least} up, not {quote(count)}")
