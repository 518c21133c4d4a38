"""`inarow tournament`."""

from typing import Annotated

import typer

from engines import Limit, new_game
from engines.arena.tournament import Standings
from tui.cli import contest, options
from tui.cli.output import print_json, print_table
from tui.text import tables


def tournament(
    game: options.GameName,
    bots: Annotated[list[str], typer.Argument(help="Two bot specs or more.")],
    games: contest.Games = 10,
    jobs: contest.Jobs = None,
    openings: contest.OpeningsFile = None,
    opening_plies: contest.OpeningPlies = None,
    out: contest.Out = None,
    size: options.Size = None,
    rule: options.Rule = None,
    board: options.Board = None,
    first_mark: options.FirstMark = None,
    moves: options.Moves = "",
    time: options.Time = None,
    nodes: options.Nodes = None,
    depth: options.Depth = None,
    seed: options.Seed = None,
    as_json: options.AsJson = False,
) -> None:
    """Play every bot against every other."""
    start = new_game(game, size=size, rule=rule, board=board, first_mark=first_mark).play_all(moves)
    plan = contest.arrange(
        bots, start, openings, opening_plies, games, Limit(time, nodes, depth), seed
    )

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

    contest.run(plan, jobs, out, report)
