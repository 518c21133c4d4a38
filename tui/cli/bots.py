"""`inarow bots`."""

import sys
from typing import Annotated

import typer

from engines import available_bots
from engines.bots import bot_problems
from engines.bots.catalog import protocols
from engines.games import GAMES
from tui.cli import options
from tui.cli.output import print_json, print_table


def bots(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="Only the bots that play this game.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """List the bots."""
    found = available_bots(game)
    found += [info for info in protocols() if game is None or game in info.games]
    for problem in bot_problems():
        print(f"inarow: {problem}", file=sys.stderr)
    if as_json:
        print_json(
            [
                {
                    "name": info.name,
                    "games": list(info.games),
                    "summary": info.summary,
                    "options": list(info.options),
                }
                for info in found
            ]
        )
        return
    rows = (
        (info.name, "all" if len(info.games) == len(GAMES) else ", ".join(info.games), info.summary)
        for info in found
    )
    print_table(("Bot", "Games", "What it does"), rows, text_columns=3)
