"""What the commands that take a game file share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument

from engines import InputError
from engines.records import GameRecord
from engines.records.formats import open_games
from engines.records.formats.reading import Assumptions, FoundGame
from tui.cli.notes import note, note_remarks
from tui.cli.options import Encoding, Lines, Notation, Rule, Size, option

Game = Annotated[str | None, option("--game", "GAME", "The game of a plain list of moves.")]
Number = Annotated[
    int | None, option("--number", "N", "Which game of a file that holds several.", min=1)
]


@dataclass(frozen=True, kw_only=True)
class Reading:
    """What counts where a file is silent."""

    game: Game = None
    size: Size = None
    rule: Rule = None
    lines: Lines = None
    notation: Notation = None
    encoding: Encoding = None

    @property
    def assumptions(self) -> Assumptions:
        return Assumptions(
            self.game,
            self.size,
            self.rule,
            lines=self.lines,
            notation=self.notation,
            encoding=self.encoding,
        )


@dataclass(frozen=True)
class GameFile(Reading):
    file: Annotated[Path, Argument(metavar="FILE", help="A game file, such as JSON, SGF or .psq.")]
    number: Number = None

    def load(self) -> GameRecord:
        return load(self.file, self.assumptions, self.number)


def load(path: Path, assumed: Assumptions, number: int | None) -> GameRecord:
    games = open_games(path, assumed)
    game = pick(path, games, number)
    if number is None and len(games) > 1:
        note(f"{path} holds {len(games)} games, and this is the first; --number picks another")
    record = game.load()
    note_remarks(path, record)
    return record


def pick(path: Path, games: list[FoundGame], number: int | None) -> FoundGame:
    if number is not None and number > len(games):
        raise InputError(f"{path} has no game {number}: it holds {len(games)}")
    return games[(number or 1) - 1]
