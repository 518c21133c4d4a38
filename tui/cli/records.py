"""What the commands that take a game file share."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from engines import InputError
from engines.errors import printable
from engines.records import GameRecord
from engines.records.formats import open_games
from engines.records.formats.reading import Assumptions, FoundGame

File = Annotated[
    Path, Argument(help="A file of JSON, SGF, .psq or plain moves.", show_default=False)
]
Game = Annotated[str | None, Option("--game", help="The game of a plain list of moves.")]
Number = Annotated[
    int | None, Option("--number", min=1, help="Which game of a file that holds several.")
]


def load(path: Path, assumed: Assumptions, number: int | None) -> GameRecord:
    games = open_games(path, assumed)
    game = pick(path, games, number)
    if number is None and len(games) > 1:
        _note(f"{path} holds {len(games)} games, and this is the first; --number picks another")
    record = game.load()
    if game.note:
        _note(f"{path}: {game.note}")
    return record


def pick(path: Path, games: list[FoundGame], number: int | None) -> FoundGame:
    if number is not None and number > len(games):
        raise InputError(f"{path} has no game {number}: it holds {len(games)}")
    return games[(number or 1) - 1]


def _note(text: str) -> None:
    print(f"inarow: {printable(text)}", file=sys.stderr)
