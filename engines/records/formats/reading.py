"""What the readers of all formats share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engines.errors import IllegalMoveError, RecordError
from engines.games import GAMES, Move, Position, Side, new_game
from engines.records.record import GameRecord

DEEPEST_NESTING = 700
"""Enough for a variation at every move of the longest game."""
MOST_GAMES = 100_000


class RuleMismatchError(RecordError):
    def __init__(self, message: str, fitting_rule: str) -> None:
        super().__init__(message)
        self.fitting_rule = fitting_rule


@dataclass(frozen=True)
class Assumptions:
    """What the user says about a file. It counts where the file itself is silent."""

    game: str | None = None
    size: int | None = None
    rule: str | None = None
    board: str | None = None
    first_mark: str | None = None
    turn: Side | None = None


@dataclass(frozen=True)
class FoundGame:
    """A game in a file. Its moves are checked on loading, so one bad game spoils no other."""

    title: str
    load: Callable[[], GameRecord]
    note: str = ""
    """Anything that had to be guessed."""
    guessed: str = ""
    """The field of `Assumptions` that would have saved the guess."""


def check_nesting(depth: int) -> None:
    if depth > DEEPEST_NESTING:
        raise RecordError(f"it is nested more than {DEEPEST_NESTING} levels deep")


def check_game_count(count: int) -> None:
    if count > MOST_GAMES:
        raise RecordError(f"it holds more than {MOST_GAMES:,} games")


def play_gomoku(
    moves: Sequence[Move],
    size: int,
    stated_rule: str | None,
    assumed_rule: str | None,
    board: str | None = None,
    turn: Side | None = None,
) -> Position:
    """If the moves do not fit a rule that was assumed, the error names one that they fit."""

    def under(rule: str | None) -> Position:
        return new_game("gomoku", size=size, rule=rule, board=board, turn=turn).play_all(moves)

    rule = stated_rule or assumed_rule or GAMES["gomoku"].default_rule
    try:
        return under(rule)
    except IllegalMoveError as error:
        for other in () if stated_rule else GAMES["gomoku"].rules:
            try:
                under(other)
            except IllegalMoveError:
                continue
            raise RuleMismatchError(
                f"{error}. The file names no rule, and its moves do not fit {rule}, "
                "which was assumed",
                other,
            ) from None
        raise


def require_gomoku(record: GameRecord, format_name: str) -> None:
    if record.position.game != "gomoku":
        raise RecordError(
            f"{format_name} holds Gomoku only: write {record.position.game} as json or text"
        )
