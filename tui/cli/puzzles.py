"""`inarow puzzles`, and `inarow train puzzles`."""

import json
from typing import Annotated

from engines import new_game
from engines.games import format_moves
from engines.search.values import moves_in
from engines.system.pool import available_cores
from tui.cli import options
from tui.cli.options import option
from tui.cli.output import compile_bots, print_json, print_table, progress_bar


def puzzles(
    game: options.GameName, rule: options.Rule = None, as_json: options.AsJson = False
) -> None:
    """List the winning puzzles. The app's menu has them to solve."""
    from engines.study.puzzles.puzzle import shipped

    new_game(game, rule=rule)
    listed = [one for one in shipped(game) if one.win_in and rule in (None, one.rule)]
    if as_json:
        print_json([one.to_json() for one in listed])
        return
    rows = (
        (
            format_moves(one.moves),
            one.rule or "",
            ", ".join(one.themes),
            str(moves_in(one.win_in or 0)),
            str(one.rating),
        )
        for one in listed
    )
    print_table(("Moves", "Rule", "Themes", "Win in", "Rating"), rows, text_columns=3)


def find_puzzles(
    game: options.GameName,
    count: Annotated[int, option("--count", "N", "How many wins to find.", min=0)] = 60,
    defences: Annotated[int, option("--defences", "N", "How many defences to find.", min=0)] = 10,
    games: Annotated[int, option("--games", "N", "The most games to play.", min=1)] = 2000,
    rule: options.Rule = None,
    jobs: options.Jobs = None,
    seed: options.Seed = None,
) -> None:
    """Print puzzles from the bots' games, as JSON, one a line."""
    from engines.study.puzzles.mining import mine

    start = new_game(game, rule=rule)
    with progress_bar() as bar:
        compile_bots(["master"], game, bar)
        task = bar.add_task("Playing", total=games)
        for puzzle in mine(start, count, defences, games, seed or 0, jobs or available_cores()):
            if puzzle is None:
                bar.advance(task)
            else:
                print(json.dumps(puzzle.to_json(), separators=(",", ":")), flush=True)
