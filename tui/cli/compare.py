"""`inarow compare`."""

from contextlib import closing
from typing import Annotated

import typer

from engines import Limit, SearchResult
from engines.bots import resolve
from engines.study import compare as comparing
from tui.cli import options
from tui.cli.output import compile_bots, print_json, print_table, progress_bar
from tui.text import tables

_BAR_WIDTH = 10


def compare(
    game: options.GameName,
    *,
    by_move: Annotated[
        bool, typer.Option("--by-move", help="Also compare minimax and alpha-beta on each move.")
    ] = False,
    start: options.Board,
    search: options.Searching,
    as_json: options.AsJson = False,
) -> None:
    """Run every algorithm on one position, side by side."""
    position, limit = start.position(game), search.limit
    with progress_bar() as progress:
        compile_bots(comparing.algorithms(game), game, progress)
        task = progress.add_task("", total=None)

        def think(name: str, limit: Limit) -> SearchResult:
            progress.update(task, description=name)
            with closing(resolve(name).make(search.seed or 0)) as bot:
                return bot.choose(position, limit)

        verdicts = list(comparing.compare(position, limit, think))
    if as_json:
        print_json(
            [
                {"bot": verdict.bot, "reach": verdict.reach, **verdict.result.to_json()}
                for verdict in verdicts
            ]
        )
        return
    print_table(*tables.comparison(verdicts, _BAR_WIDTH))
    print(f"\n{tables.pruning_saving(verdicts)}")
    if by_move:
        print()
        print_table(*tables.pruning_by_move(verdicts, _BAR_WIDTH))
