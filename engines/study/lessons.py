"""The course in each game. A lesson is a TOML file in the game's folder `lessons`."""

import functools
import tomllib
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from engines.errors import InputError
from engines.games import GAMES, Position, Side, new_game, parse_moves
from engines.study.puzzles.puzzle import DEFENCE, Puzzle
from engines.system.validation import validated


class Example(Struct, frozen=True, forbid_unknown_fields=True):
    caption: str
    board: str
    turn: str
    marked: str = ""
    """These cells are tinted."""
    numbered: str = ""
    """These empty cells are numbered in order, as the moves to come."""


class Exercise(Struct, frozen=True, forbid_unknown_fields=True):
    board: str
    turn: str
    solutions: str
    """These are all the moves that win or, in a defence, all that do not lose."""
    win_in: int | None = None
    """It counts the plies of the quickest win. Without it, the task is to defend."""


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    example: Example
    exercises: list[Exercise]
    rule: str | None = None
    terms: dict[str, str] = field(default_factory=dict)
    """These are the words that it explains, which the help lists too."""
    topics: list[str] = field(default_factory=list)
    """A mistake or a puzzle with one of these topics leads to this lesson."""
    challenge: str = ""
    """With this text, the lesson ends in a game against the proof."""
    is_general: bool = False
    """It says whether its terms are used in every game."""
    game: str = ""
    name: str = ""
    """It is the file's name without its number, and names the lesson in the user's progress."""

    def position(self, diagram: Example | Exercise) -> Position:
        turn = Side.named(diagram.turn)
        return new_game(self.game, rule=self.rule, board=diagram.board, turn=turn)

    def puzzle(self, exercise: Exercise) -> Puzzle:
        position = self.position(exercise)
        return Puzzle(
            self.game,
            position.rule,
            position.size,
            moves=(),
            solutions=tuple(parse_moves(exercise.solutions)),
            win_in=exercise.win_in,
            rating=0,
            themes=() if exercise.win_in else (DEFENCE,),
            chances=1.0 if exercise.win_in else 0.5,
            board=position.board,
            turn=position.turn,
        )


@functools.cache
def course(game: str) -> list[Lesson]:
    """Return a game's lessons, in the order of their files' names. A game may have none."""
    return [_read(game, path) for path in sorted(GAMES[game].folder.glob("lessons/*.toml"))]


def lesson_for(position: Position, topics: Iterable[str]) -> Lesson | None:
    """Return the lesson on the first of these topics that has one."""
    lessons = course(position.game)
    return next((one for topic in topics for one in lessons if topic in one.topics), None)


def glossary(game: str, rule: str | None) -> dict[str, str]:
    """Return the terms that are used in a game under a rule, and then the general ones."""
    own = [one for one in course(game) if one.rule in (None, rule) and not one.is_general]
    general = [one for name in GAMES for one in course(name) if one.is_general]
    return {term: meaning for one in own + general for term, meaning in one.terms.items()}


def _read(game: str, path: Path) -> Lesson:
    try:
        lesson = validated(tomllib.loads(path.read_text("utf-8")), Lesson, "the lesson")
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    return replace(lesson, game=game, name=path.stem.lstrip("0123456789-"))
