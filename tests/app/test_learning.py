"""Lessons, the first game, and the ways from a mistake to its lesson."""

import pytest

from driving import running
from engines.games import GAMES
from engines.play.actions import Play
from engines.records import HUMAN
from engines.study.lessons import course
from matches import match_of
from tui.screens.study.lesson import LessonScreen


async def solve(app):
    solving = app.app.screen.solving
    while not solving.attempt.is_solved:
        await app.until(lambda: solving.is_my_move or solving.attempt.is_solved)
        if solving.is_my_move:
            await app.type_move(str(solving.attempt.plan.move))


async def test_a_lesson_is_taken_and_the_course_offers_the_next():
    async with running() as app:
        await app.choose_on_menu("Learn", then="enter enter")
        assert "The idea" in app.text
        for _ in course("tictactoe")[0].exercises:
            await app.press("enter")
            await solve(app)
        assert "That was the last exercise" in app.text
    async with running() as app:
        await app.choose_on_menu("Learn")
        assert "1 of" in app.text
        await app.press("enter")
        assert "Learn: Blocking" in app.text


async def test_a_wrong_move_is_answered_on_the_board_with_the_reason():
    async with running() as app:
        await app.choose_on_menu("Learn", then="enter down enter enter")
        screen = app.app.screen
        puzzle = screen.solving.attempt.puzzle
        wrong = next(one for one in puzzle.position.legal_moves() if one not in puzzle.solutions)
        await app.type_move(str(wrong))
        await app.until(lambda: screen.desk.board.position.outcome)
        assert ("This leaves the line" in app.text, len(screen.desk.board.marked)) == (True, 2)
        await app.press("enter")
        await solve(app)


@pytest.mark.parametrize("game", list(GAMES))
async def test_every_lesson_fits_a_small_screen(game):
    async with running() as app:
        await app.choose_on_menu("Learn")
        await app.choose_on_menu(course(game)[0].title)
        for lesson in course(game):
            for _ in range(2):
                assert lesson.text.split()[-1] in app.text, lesson.name
                await app.press("right_square_bracket")
            await app.press("right_square_bracket " * (len(lesson.exercises) - 1))


async def test_the_first_game_explains_being_sent_and_later_ones_do_not(held_bot):
    told = "You played the top-right cell, so O must play in the top-right board."
    async with running("ultimate", (HUMAN, "beginner")) as app:
        await app.type_move("f6")
        assert (told in app.text, "Search" in app.text) == (True, False)
        await app.command("x y n")
        await app.type_move("f6")
        assert told not in app.text


@pytest.mark.parametrize(
    ("moves", "level"), [("a1 b1 a2 b2 a3", "medium"), ("a1 b1 a2 b2 c3 b3", "beginner")]
)
async def test_three_results_in_a_row_offer_another_level(held_bot, moves, level):
    for _ in range(2):
        match_of(moves, (HUMAN, "easy"))
    *early, last = moves.split()
    async with running("tictactoe", (HUMAN, "easy"), " ".join(early)) as app:
        match = app.match
        match.submit(Play(match.task.place, match.position.parse(last)))
        await app.until_shown(f"Try {level} instead")
        await app.press("o enter")
        assert app.players == (HUMAN, level)


async def test_a_review_asks_before_it_tells_and_names_a_lesson():
    async with running("tictactoe", ("hard", HUMAN), "b2 a1 a3 b1 c1") as app:
        await app.press("v")
        await app.until_shown("Find a better move")
        assert "c1" not in app.text.splitlines()[-2]
        await app.type_move("c3")
        await app.until_shown("c3 is not enough")
        await app.type_move("c1")
        await app.until_shown("Yes, c1 is better")
        await app.press("full_stop")
        assert ("This leaves the line" in app.text, "Lesson: Blocking" in app.text) == (True, True)
        await app.press("ctrl+l")
        assert "Learn: Blocking" in app.text


async def test_a_hint_is_still_there_after_leaving_and_a_failure_names_a_lesson():
    async with running() as app:
        await app.choose_on_menu("Puzzles", then="enter left enter i")
        puzzle = app.app.screen.solving.attempt.puzzle
    async with running() as app:
        await app.choose_on_menu("Puzzles", then="enter enter")
        attempt = app.app.screen.solving.attempt
        assert (attempt.puzzle, attempt.credit, "Hint:" in app.text) == (puzzle, 0.5, True)
        await app.press("s ctrl+l")
        assert "Learn: " in app.text


async def test_the_help_leads_with_the_main_keys_and_lists_only_what_works():
    async with running("gomoku", (HUMAN, "easy")) as app:
        await app.press("question_mark")
        assert all(text in app.text for text in ("Five in an unbroken", "The main keys", "Undo"))
        whole = str(app.app.screen._text)
        assert ("Renju" in whole, "Offer a draw" in whole, "open three:" in whole) == (
            False,
            False,
            True,
        )


async def test_a_crowded_menu_fits_and_rests_on_the_game_to_continue():
    for moves in ("a1", "b2", "c3", "a1 b2"):
        match_of(moves, (HUMAN, HUMAN))
    async with running() as app:
        await app.choose_on_menu("Two players", then="enter enter escape")
    async with running() as app:
        assert all(text in app.text for text in ("Again", "Continue", "Library", "2 moves"))
        await app.press("home")
        for game in GAMES.values():
            assert game.how_to_play.split()[-1] in app.text
            await app.press("down")


async def test_a_lesson_lets_the_learner_try_any_defence_against_the_proof():
    async with running() as app:
        app.app.push_screen(LessonScreen(app.app.services, course("gomoku")[-1]))
        await app.until_shown("Try any defence")
        await app.command("t")
        for corner in ("a1", "o1", "a15", "o15", "a8", "o8", "h1", "h15", "a4", "o4"):
            await app.until(lambda: "You play" in app.text or "You lasted" in app.text)
            if "You lasted" in app.text:
                break
            assert "Black wins within" in app.text
            await app.type_move(corner)
        assert app.app.screen.position.outcome.winner == 0
        await app.press("enter")
        assert len(app.app.screen.position.moves) == 1
