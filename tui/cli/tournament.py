"""`inarow tournament`."""

from typing import Annotated

import typer

from engines.arena.standings import Standings
from tui.cli import contest, options, results
from tui.cli.output import print_json, print_table
from tui.text import tables


def tournament(
    game: options.GameName,
    bots: Annotated[list[str], typer.Argument(metavar="BOTS...", help="Two bot specs or more.")],
    *,
    games: Annotated[int, contest.games_option("For each pair of bots.")] = 10,
    gauntlet: Annotated[
        bool, contest.switch("--gauntlet", "Only the first bot plays the others.")
    ] = False,
    schedule: contest.Schedule,
    terms: options.Terms,
    start: options.Board,
    search: options.Searching,
    as_json: options.AsJson = False,
) -> None:
    """Play every bot against every other, or one against the rest."""
    plan = contest.arrange(
        bots, start.position(game), games, schedule, terms, search, is_gauntlet=gauntlet
    )

    def report(standings: Standings) -> None:
        played = standings.tournament
        if schedule.as_csv:
            results.print_csv(list(map(results.standing_row, standings.ranking())))
        elif as_json:
            rows = [
                results.standing_json(row) | {"elo": row.elo, "elo_interval": row.elo_interval}
                for row in standings.ranking()
            ]
            table = [[tally.to_json() for tally in row] for row in standings.table]
            print_json(
                {
                    "games": standings.games,
                    "distinct_games": standings.distinct_games,
                    "standings": rows,
                    "bots": played.names,
                    "left_out": [{"bot": spec, "cause": cause} for spec, cause in plan.left_out],
                    "cross_table": table,
                    "seed": played.seed,
                }
            )
        else:
            print_table(*tables.standings(standings))
            print()
            print_table(*tables.efforts(standings))
            print(f"\nEach row's score against each column (seed {played.seed}):\n")
            print_table(*tables.cross_table(standings))

    contest.run(plan, report)
