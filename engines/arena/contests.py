"""A match or a tournament in one call, for programs and notebooks."""

import secrets
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from typing import TypedDict, Unpack

from engines.arena.openings import Openings
from engines.arena.rating import Tally
from engines.arena.tournament import Standing, Standings, Tournament, in_order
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
    seed: int | None
    jobs: int
    on_game: Callable[[GameRecord], object] | None


@dataclass(frozen=True)
class TournamentResult:
    standings: list[Standing]
    """Best first."""
    cross_table: list[list[Tally]]
    """Each bot's results against each other, in the order in which they were given."""
    seed: int
    records: list[GameRecord] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class MatchResult(Tally):
    """The first bot's results."""

    forfeits: int
    """By either bot. A record's `comment` says what happened."""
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
    """A tournament of two, with the same keywords."""
    result = play_tournament(game, [bot, opponent], games=games, **conditions)
    forfeits = sum(standing.forfeits for standing in result.standings)
    return MatchResult(
        **vars(result.cross_table[0][1]),
        forfeits=forfeits,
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
    seed: int | None = None,
    jobs: int = 1,
    on_game: Callable[[GameRecord], object] | None = None,
) -> TournamentResult:
    """Each pair of bot specs plays `games`, from a game's usual start or from a position.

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
        Openings(start, plies=opening_plies, rule=opening_rule),
        games,
        limit or Limit(),
        secrets.randbits(31) if seed is None else seed,
        None if clock is None else parse_clock(str(clock)),
    )
    return _play(tournament, jobs, on_game)


def _play(
    tournament: Tournament, jobs: int, on_game: Callable[[GameRecord], object] | None
) -> TournamentResult:
    tournament.check()
    # Once, rather than in every worker.
    for spec in tournament.specs:
        if job := job_for(spec, tournament.openings.start.game):
            job.run()
    standings, records = Standings(tournament.specs), []
    with closing(tournament.play(jobs)) as games:
        for game in in_order(games):
            standings.add(game)
            records.append(game.record)
            if on_game is not None:
                on_game(game.record)
    return TournamentResult(standings.ranking(), standings.table, tournament.seed, records)


def _check_count(name: str, count: object, least: int) -> None:
    if not isinstance(count, int) or count < least:
        raise InputError(f"{name} must be a whole number from {least} up, not {quote(count)}")
