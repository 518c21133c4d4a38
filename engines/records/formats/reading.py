"""What the readers of all formats share."""

from collections.abc import Callable
from dataclasses import dataclass

from engines.errors import RecordError
from engines.games import GAMES, Position, Side
from engines.records.record import GameRecord, Remark

DEEPEST_NESTING = 700
"""Enough for a variation at every move of the longest game."""
MOST_GAMES = 100_000
MOST_MOVES = 1400
"""Any line has met an illegal move by then, even with a pass after every stone."""
MOST_LINES_OF_A_GAME = 10_000
FORMATS = (
    "inarow's JSON, SGF, Piskvork's .psq and .rec, Yixin-Board's .sav, PlayOK's text, "
    "and lists of moves like h8 i9"
)


@dataclass(frozen=True)
class Assumptions:
    """What the user says about a file. It counts where the file itself is silent."""

    game: str | None = None
    size: int | None = None
    rule: str | None = None
    board: str | None = None
    first_mark: str | None = None
    turn: Side | None = None
    lines: str | None = None
    """`one` if the lines of a list are one game, or `each` if each is a game."""
    notation: str | None = None
    start: Position | None = None
    """What a plain list follows, when it is typed or pasted. A bad move is then an error."""
    encoding: str | None = None
    """Unlike the others, this counts instead of what a file declares."""


@dataclass(frozen=True)
class FoundGame:
    """A game in a file. Its moves are checked on loading, so one bad game spoils no other."""

    title: str
    load: Callable[[], GameRecord]


def check_nesting(depth: int) -> None:
    if depth > DEEPEST_NESTING:
        raise RecordError(f"it is nested more than {DEEPEST_NESTING} levels deep")


def check_game_count(count: int) -> None:
    if count > MOST_GAMES:
        raise RecordError(f"it holds more than {MOST_GAMES:,} games")


def check_line_count(text: str) -> None:
    """Refuse a file that is too long for the one game that it holds."""
    if text.count("\n") > MOST_LINES_OF_A_GAME:
        raise RecordError(f"it has more than {MOST_LINES_OF_A_GAME:,} lines, but only one game")


def usual_size(reach: int) -> int:
    """Of a Gomoku board that has this many columns in use."""
    return next((size for size in (15, 19, 20) if reach <= size), GAMES["gomoku"].sizes[-1])


def size_remark(size: int) -> Remark:
    return Remark(f"it names no board size, and was read as {size}x{size}", "size")


def require_gomoku(record: GameRecord, format_name: str) -> None:
    if record.position.game != "gomoku":
        raise RecordError(
            f"{format_name} holds Gomoku only: write {record.position.game} as json or text"
        )
