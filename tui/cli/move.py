"""`inarow move`."""

from contextlib import closing
from typing import Annotated

from engines import InputError, make_bot
from engines.bots import DEFAULT_OPPONENT
from engines.errors import BotOptionError
from engines.games import format_moves
from tui.cli import options
from tui.cli.output import compile_bots, print_json, progress_bar
from tui.text import wording


def move(
    game: options.GameName,
    *,
    bot: Annotated[
        str, options.option("--bot", "SPEC", "A bot, like mcts:nodes=5000.")
    ] = DEFAULT_OPPONENT,
    start: options.Board,
    search: options.Searching,
    as_json: options.AsJson = False,
) -> None:
    """Ask a bot for one move."""
    position, limit = start.position(game), search.limit
    with closing(make_bot(bot, search.seed)) as player, progress_bar() as progress:
        if position.outcome is None:
            compile_bots([bot], game, progress)
        task = progress.add_task("Loading", total=None)
        try:
            player.prepare(position)
        except BotOptionError as fault:
            raise InputError(f"{bot} {fault}") from None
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
