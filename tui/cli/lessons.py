"""`inarow lessons`."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument

from engines.games import GAMES, find_game
from tui.cli import options
from tui.cli.output import print_json, print_table

if TYPE_CHECKING:
    from engines.study.lessons import Exercise, Lesson


def lessons(
    game: Annotated[str | None, Argument(metavar="[GAME]", help="Only this game's.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """List the lessons. Learn, on the app's menu, has them to take."""
    from engines.study.lessons import course

    listed = [one for name in ([find_game(game).name] if game else GAMES) for one in course(name)]
    if as_json:
        print_json(list(map(_to_json, listed)))
    else:
        rows = ((one.game, one.title, str(len(one.exercises))) for one in listed)
        print_table(("Game", "Lesson", "Exercises"), rows, text_columns=2)


def _to_json(lesson: "Lesson") -> dict[str, Any]:
    return {
        "game": lesson.game,
        "title": lesson.title,
        "text": " ".join(lesson.text.split()),
        "exercises": [_exercise_json(lesson, exercise) for exercise in lesson.exercises],
    }


def _exercise_json(lesson: "Lesson", exercise: "Exercise") -> dict[str, Any]:
    puzzle = lesson.puzzle(exercise)
    return {
        "rule": puzzle.rule,
        "size": puzzle.size,
        "board": puzzle.board,
        "turn": exercise.turn,
        "moves": [],
        "solutions": list(map(str, puzzle.solutions)),
        "win_in": puzzle.win_in,
    }
