"""`inarow match`."""

from typing import Annotated

import typer

from engines.arena.rating import Sprt
from engines.arena.tournament import Standings
from tui.cli import contest, options
from tui.cli.output import print_json, print_table
from tui.text import tables, wording

_USUAL_GAMES, _MOST_SPRT_GAMES = 20, 20_000
_SPRT = "Stopping early"


def match(
    game: options.GameName,
    bot: Annotated[str, typer.Argument(metavar="A", help="The bot whose results are given.")],
    opponent: Annotated[str, typer.Argument(metavar="B", help="Its opponent.")],
    *,
    games: Annotated[
        int | None,
        contest.games_option(f"{_USUAL_GAMES}, or with --sprt up to {_MOST_SPRT_GAMES:,}."),
    ] = None,
    sprt: Annotated[
        bool,
        typer.Option(
            "--sprt",
            help="Stop once A's lead is shown to be nearer elo1 or elo0.",
            rich_help_panel=_SPRT,
        ),
    ] = False,
    elo0: Annotated[
        float, options.option("--elo0", "ELO", "A lead too small to matter.", _SPRT)
    ] = 0,
    elo1: Annotated[float, options.option("--elo1", "ELO", "A lead worth having.", _SPRT)] = 30,
    schedule: contest.Schedule,
    terms: options.Terms,
    start: options.Board,
    search: options.Searching,
    as_json: options.AsJson = False,
) -> None:
    """Play two bots against each other, each opening with both colours."""
    test = Sprt(elo0, elo1) if sprt else None
    games = games or (_MOST_SPRT_GAMES if sprt else _USUAL_GAMES)
    tournament = contest.arrange(
        [bot, opponent], start.position(game), games, schedule, terms, search
    )

    def is_decided(standings: Standings) -> bool:
        is_fair = standings.games % 2 == 0
        return is_fair and test is not None and test.verdict(standings.table[0][1]) is not None

    def report(standings: Standings) -> None:
        (_print_json if as_json else _print_text)(standings, test, tournament.seed)

    contest.run(tournament, schedule, report, is_decided if sprt else None)


def _print_json(standings: Standings, test: Sprt | None, seed: int) -> None:
    tally, by_entrant = (
        standings.table[0][1],
        sorted(standings.ranking(), key=lambda row: row.entrant),
    )
    sprt = test and {
        **vars(test),
        "llr": test.log_likelihood_ratio(tally),
        "passed": test.verdict(tally),
    }
    print_json(
        {
            "games": standings.games,
            **vars(tally),
            "forfeits": sum(standings.forfeits),
            "score": tally.score,
            "score_interval": tally.score_interval,
            "elo": tally.elo,
            "elo_interval": tally.elo_interval,
            "bots": list(map(contest.standing_json, by_entrant)),
            "sprt": sprt,
            "seed": seed,
        }
    )


def _print_text(standings: Standings, test: Sprt | None, seed: int) -> None:
    tally = standings.table[0][1]
    low, high = tally.score_interval
    bot, opponent = standings.specs
    print(f"{bot} against {opponent}, {wording.plural(standings.games, 'game')}, seed {seed}")
    print(f"Wins {tally.wins}, draws {tally.draws}, losses {tally.losses}")
    print(f"Score {tally.score:.1%} ({low:.1%} to {high:.1%})")
    print(f"Elo {tables.elo(tally.elo, tally.elo_interval)}; the intervals are 95%")
    if test is not None:
        verdicts = {
            True: f"nearer {test.elo1:g}",
            False: f"nearer {test.elo0:g}",
            None: "undecided",
        }
        ratio = f"{test.log_likelihood_ratio(tally):+.2f} of {test.BOUND:.2f}"
        print(f"SPRT: the lead is {verdicts[test.verdict(tally)]} (log-likelihood ratio {ratio})")
    print()
    print_table(*tables.efforts(standings))
