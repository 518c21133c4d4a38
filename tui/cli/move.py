"""`inarow move`."""

from contextlib import closing
from typing import Annotated

import typer

from engines import Limit, make_bot, new_game
from engines.bots import DEFAULT_OPPONENT
from engines.games import format_moves
from tui.cli import options
from tui.cli.output import print_json, progress_bar
from tui.text import wording


def move(
    game: options.GameName,
    bot: Annotated[str | None, typer.Option(help="A bot spec, like mcts:nodes=5000.")] = None,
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
    """Ask a bot for one move."""
    start = new_game(game, size=size, rule=rule, board=board, first_mark=first_mark)
    position, limit = start.play_all(moves), Limit(time, nodes, depth)
    spec = bot or DEFAULT_OPPONENT
    with closing(make_bot(spec, seed)) as player, progress_bar() as progress:
        task = progress.add_task("Loading (the first time, compiling)", total=None)
        player.prepare(position)
        progress.update(task, description="Searching")
        result = player.choose(
            position,
            limit,
            on_progress=lambda found: progress.update(
                task, description=wording.search_summary(found)
            ),
        )
    if as_json:
        print_json(result.to_json())
    else:
        print(f"{result.move}\n{wording.search_summary(result)}\nline: {format_moves(result.line)}")
        if reason := position.why_lost():
            print(wording.sentence(reason))
