"""The master checks every exercise, and the course covers what the app speaks of."""

import pytest

from commands import error_of, json_of, output_of
from engines import Side, make_bot, new_game, parse_moves
from engines.games import GAMES, format_moves
from engines.study.lessons import course, glossary, lesson_for
from engines.study.lines import JUDGE
from engines.study.puzzles.puzzle import shipped
from lessons import quickest_wins, right_ones, scored_moves

LESSONS = [lesson for game in GAMES for lesson in course(game)]
every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda one: f"{one.game}-{one.name}")


@every_lesson
def test_the_solutions_are_right_and_no_other_move_is(lesson):
    master = make_bot(JUDGE, 1)
    for exercise in lesson.exercises:
        is_a_win, listed = exercise.win_in is not None, set(parse_moves(exercise.solutions))
        lines = scored_moves(lesson.position(exercise), is_a_win, master, listed)
        right = right_ones(lines, is_a_win)
        assert {line.move for line in right} == listed
        if is_a_win:
            right += quickest_wins(lesson.position(exercise), master)
            assert min(line.win_in for line in right) == exercise.win_in
            assert exercise.solutions.split()[0] in format_moves(
                line.move for line in right if line.win_in == exercise.win_in
            )


@every_lesson
def test_an_example_can_be_played_and_marks_only_pieces(lesson):
    position = lesson.position(lesson.example)
    assert position.play_all(lesson.example.numbered).moves
    assert None not in [position[move] for move in parse_moves(lesson.example.marked)]


@pytest.mark.parametrize("game", list(GAMES))
def test_every_theme_of_a_puzzle_is_explained_and_has_a_lesson(game):
    for rule, theme in {(one.rule, theme) for one in shipped(game) for theme in one.themes}:
        assert any(term.endswith(theme) for term in glossary(game, rule)), theme
        assert lesson_for(new_game(game, rule=rule), [theme]), theme


def test_the_command_lists_exercises_that_a_program_can_set_up():
    listed = json_of("lessons")
    assert (len(listed) >= 24, sum(len(one["exercises"]) for one in listed) >= 100) == (True, True)
    for lesson in json_of("lessons gomoku")[-3:]:
        for one in lesson["exercises"]:
            terms = {key: one[key] for key in ("rule", "size", "board")}
            position = new_game(lesson["game"], **terms, turn=Side.named(one["turn"]))
            assert set(one["solutions"]) <= set(map(str, position.legal_moves()))
    assert "Being sent" in output_of("lessons ultimate")
    assert "unknown game" in error_of("lessons chess")
