"""What the commands that take a game file share."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument

from engines import InputError
from engines.errors import printable
from engines.records import GameRecord
from engines.records.formats import open_games
from engines.records.formats.reading import Assumptions, FoundGame
from tui.cli.options import Rule, Size, option

Game = Annotated[str | None, option("--game", "GAME", "The game of a plain list of moves.")]
Number = Annotated[
    int | None, option("--number", "N", "Which game of a file that holds several.", min=1)
]


@dataclass(frozen=True)
class GameFile:
    file: Annotated[Path, Argument(metavar="FILE", help="JSON, SGF, .psq or plain moves.")]
    number: Number = None
    game: Game = None
    size: Size = None
    rule: Rule = None

    def load(self) -> GameRecord:
        return load(self.file, Assumptions(self.game, self.size, self.rule), self.number)


def load(path: Path, assumed: Assumptions, number: int | None) -> GameRecord:
    games = open_games(path, assumed)
    game = pick(path, games, number)
    if number is None and len(games) > 1:
        note(f"{path} holds {len(games)} games, and this is the first; --number picks another")
    record = game.load()
    if game.note:
        note(f"{path}: {game.note}; --{game.guessed} changes that")
    return record


def pick(path: Path, games: list[FoundGame], number: int | None) -> FoundGame:
    if number is not None and number > len(games):
        raise InputError(f"{path} has no game {number}: it holds {len(games)}")
    return games[(number or 1) - 1]


def note(text: str) -> None:
    print(f"inarow: {printable(text)}", file=sys.stderr)
