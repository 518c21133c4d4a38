"""`inarow tournament`."""

from typing import Annotated

import typer

from engines.arena.tournament import Standings
from tui.cli import contest, options
from tui.cli.output import print_json, print_table
from tui.text import tables


def tournament(
    game: options.GameName,
    bots: Annotated[list[str], typer.Argument(metavar="BOTS...", help="Two bot specs or more.")],
    *,
    games: Annotated[int, contest.games_option("For each pair of bots.")] = 10,
    schedule: contest.Schedule,
    terms: options.Terms,
    start: options.Board,
    search: options.Searching,
    as_json: options.AsJson = False,
) -> None:
    """Play every bot against every other."""
    plan = contest.arrange(bots, start.position(game), games, schedule, terms, search)

    def report(standings: Standings) -> None:
        if as_json:
            rows = [
                contest.standing_json(row) | {"elo": row.elo, "elo_interval": row.elo_interval}
                for row in standings.ranking()
            ]
            table = [list(map(vars, row)) for row in standings.table]
            print_json(
                {
                    "games": standings.games,
                    "standings": rows,
                    "bots": bots,
                    "cross_table": table,
                    "seed": plan.seed,
                }
            )
        else:
            print_table(*tables.standings(standings))
            print()
            print_table(*tables.efforts(standings))
            print(f"\nEach row's score against each column (seed {plan.seed}):\n")
            print_table(*tables.cross_table(standings))

    contest.run(plan, schedule, report)
