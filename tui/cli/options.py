"""The arguments and flags that several commands share. Those that go together are a group."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from engines import InputError, Limit, Position, Side, new_game
from engines.games import GAMES
from engines.games.named_openings import moves_of, opening_named
from engines.games.opening import FREE
from engines.play.clock import parse_clock
from engines.records.formats import read_games
from engines.records.formats.reading import Assumptions
from engines.records.record import ClockState
from engines.system.files import is_locked
from tui.cli.notes import note, note_remarks

_BOARD, _SEARCH, _TERMS = "Board", "Search", "Terms"
_RULES = "; ".join(f"{name}: {', '.join(game.rules)}" for name, game in GAMES.items() if game.rules)
_OPENING_RULES = dict.fromkeys(
    [FREE, *(rule for game in GAMES.values() for rule in game.opening_rules)]
)


def option(names: str, value: str, about: str, panel: str | None = None, **bounds: Any) -> Any:
    """Declare a flag that takes a value. `value` names that in the help."""
    return Option(*names.split(), metavar=value, help=about, rich_help_panel=panel, **bounds)


GameName = Annotated[str, Argument(metavar="GAME", help=f"One of {', '.join(GAMES)}.")]
Size = Annotated[int | None, option("--size -n", "N", "Gomoku's board size, 5 to 26.", _BOARD)]
Rule = Annotated[str | None, option("--rule", "RULE", f"{_RULES}.", _BOARD)]
Lines = Annotated[
    str | None,
    option("--lines", "one|each", "Whether a list's lines are one game, or a game each.", _BOARD),
]
Notation = Annotated[
    str | None, option("--notation", "NAME", "Of moves in numbers, like row-column.", _BOARD)
]
Encoding = Annotated[
    str | None, option("--encoding", "NAME", "Of a file that is not UTF-8, like gbk.", _BOARD)
]
Seed = Annotated[int | None, option("--seed", "N", "Makes the bots' choices repeat.", _SEARCH)]
_jobs_option = functools.partial(option, "--jobs -j", "N", min=1, max=512)
Jobs = Annotated[
    int | None, _jobs_option("Games at once; by default, as many as fit on the cores.")
]
Processes = Annotated[int | None, _jobs_option("Processes to use; by default, one for each core.")]
Scheduler = Annotated[
    str | None, option("--scheduler", "ADDRESS", "Play the games on this Dask cluster.")
]
Margin = Annotated[
    float | None,
    option(
        "--margin",
        "SECONDS",
        "Let every move be this late, and not just one a game.",
        _TERMS,
        min=0,
    ),
]
LearningRate = Annotated[float, option("--learning-rate --lr", "RATE", "Adam's step size.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON value.")]
Ascii = Annotated[bool, Option("--ascii", help="Draw with ASCII characters only.")]
ChangeSettings = Annotated[
    bool, Option("--change-settings", help="Go on with a run under other settings.")
]
StartAgain = Annotated[
    bool, Option("--force", help="Replace the run that is there with a new one.")
]
Force = Annotated[bool, Option("--force", help="Replace a file that exists.")]


def refuse_to_replace(path: Path, force: bool) -> None:
    """Raise an InputError if writing to `path` would destroy something, unless `force` is set."""
    if path.is_dir():
        raise InputError(f"{path} is a folder, not a file")
    if not force and path.is_file() and path.stat().st_size > 0:
        raise InputError(f"{path} exists: name another file, or replace all of it with --force")
    if path.is_file() and is_locked(path):
        raise InputError(f"a match or a tournament is writing to {path}")


@dataclass(frozen=True)
class Board:
    size: Size = None
    rule: Rule = None
    board: Annotated[
        str | None, option("--board", "ROWS", 'Start from rows like "X.O/.X./...".', _BOARD)
    ] = None
    turn: Annotated[
        str | None, option("--turn", "SIDE", "first or second: who moves on that board.", _BOARD)
    ] = None
    first_mark: Annotated[str | None, option("--first-mark", "MARK", "O lets O start.", _BOARD)] = (
        None
    )
    moves: Annotated[
        str, option("--moves", "MOVES", 'Like "h8 i9", or the text of a game file.', _BOARD)
    ] = ""
    opening: Annotated[
        str | None, option("--opening", "NAME", "Begin with it, like D4 or Kagetsu.", _BOARD)
    ] = None
    lines: Lines = None
    notation: Notation = None

    @property
    def side_to_move(self) -> Side | None:
        return None if self.turn is None else Side.named(self.turn)

    def position(self, game: str) -> Position:
        start = new_game(
            game,
            size=self.size,
            rule=self.rule,
            board=self.board,
            first_mark=self.first_mark,
            turn=self.side_to_move,
        )
        if self.opening is not None:
            start = start.play_all(moves_of(opening_named(game, self.opening), game, start.size))
        return self.after_moves(start)

    def assumptions(self, game: str | None) -> Assumptions:
        return Assumptions(
            game,
            self.size,
            self.rule,
            self.board,
            self.first_mark,
            self.side_to_move,
            self.lines,
            self.notation,
        )

    def after_moves(self, start: Position) -> Position:
        """Plain moves follow `start`. A whole record takes its place."""
        if not self.moves.strip():
            return start
        first, *others = read_games(self.moves, replace(self.assumptions(start.game), start=start))
        record = first.load()
        if record.position.game != start.game:
            raise InputError(f"--moves holds a game of {record.position.game}, not of {start.game}")
        if others:
            note(f"--moves holds {len(others) + 1} games, and this is the first")
        note_remarks("--moves", record)
        return record.position


@dataclass(frozen=True)
class Searching:
    time: Annotated[float | None, option("--time", "SECONDS", "Time a move.", _SEARCH)] = None
    nodes: Annotated[int | None, option("--nodes", "N", "Nodes a move.", _SEARCH)] = None
    depth: Annotated[int | None, option("--depth", "PLIES", "How deep to search.", _SEARCH)] = None
    seed: Seed = None

    @property
    def limit(self) -> Limit:
        return Limit(self.time, self.nodes, self.depth)


@dataclass(frozen=True)
class Terms:
    clock_text: Annotated[
        str | None,
        option("--clock", "3m+2s", "Each side's time, and what a move adds.", _TERMS),
    ] = None
    opening_rule: Annotated[
        str, option("--opening-rule", "RULE", f"One of {', '.join(_OPENING_RULES)}.", _TERMS)
    ] = FREE

    @property
    def clock(self) -> ClockState | None:
        return None if self.clock_text is None else parse_clock(self.clock_text)


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer each field of a parameter that is a dataclass as a parameter of its own."""
    own = inspect.signature(command).parameters
    groups = {
        name: inspect.signature(one.annotation).parameters
        for name, one in own.items()
        if is_dataclass(one.annotation) and callable(one.annotation)
    }

    @functools.wraps(command)
    def run(**values: Any) -> None:
        for name, fields in groups.items():
            values[name] = own[name].annotation(**{field: values.pop(field) for field in fields})
        command(**values)

    flat = [
        parameter.replace(kind=parameter.KEYWORD_ONLY)
        for name, one in own.items()
        for parameter in (groups[name].values() if name in groups else [one])
    ]
    run.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return run
