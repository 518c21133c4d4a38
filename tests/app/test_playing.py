"""Typing moves, looking back, openings, clocks, and what the screen offers when."""

import re

import pytest

from driving import running
from engines import new_game
from engines.games.opening import Opening
from engines.games.steps import Choice
from engines.play.clock import parse_clock
from engines.records import HUMAN, GameRecord
from matches import FakeTime, shelved
from tui.screens.study.analysis import AnalysisScreen

AGAINST_BOT = (HUMAN, "random")


def footer(app):
    return app.text.splitlines()[-1]


async def test_every_column_can_be_typed_without_firing_a_command():
    moves = [
        f"{letter}{1 + 7 * place % 26}" for place, letter in enumerate("abcdefghijklmnopqrstuvwxyz")
    ]
    async with running("gomoku", size=26) as app:
        await app.press("J 9")
        assert app.text.splitlines()[-2].split()[:4] == ["J9", "Enter", "plays", "j9."]
        await app.press("escape " + " ".join(f"{' '.join(move)} enter" for move in moves))
        assert app.moves.split() == moves
        assert (app.app.theme, app.match.record.helps, app.match.snapshot.is_paused) == (
            "dark",
            set(),
            False,
        )


@pytest.mark.parametrize(("game", "keys"), [("tictactoe", "a 1"), ("ultimate", "i 9")])
async def test_a_typed_digit_is_no_cell_number(game, keys):
    async with running(game) as app:
        await app.press(f"{keys} enter")
        assert app.moves == keys.replace(" ", "")


@pytest.mark.parametrize(
    ("game", "size", "point"),
    [("gomoku", 9, "j9"), ("gomoku", 15, "p8"), ("gomoku", 7, "k3"), ("ultimate", None, "j9")],
)
async def test_a_typed_point_off_the_board_plays_no_other(game, size, point):
    async with running(game, moves="e5 d4", size=size) as app:
        await app.press(f"{' '.join(point)} enter")
        assert (app.moves, f"{point} is off the" in app.text) == ("e5 d4", True)


async def test_hjkl_are_an_option_that_is_remembered():
    async with running("gomoku") as app:
        await app.press("comma 2")
    async with running("gomoku") as app:
        await app.press("j l enter")
        await app.type_move("a1")
        assert app.moves == "i7 a1"


async def test_quick_travel():
    async with running("gomoku", moves="c3", size=19) as app:
        await app.press("shift+right shift+right shift+right pageup enter 0 left enter")
        assert app.moves == "c3 s14 r14"


async def test_looking_back_takes_nothing_back():
    async with running("gomoku", moves="a1 c3 e5") as app:
        await app.press("left_square_bracket left_square_bracket")
        assert "Looking back: move 1 of 3" in app.text
        assert len(app.app.screen.desk.board.position.moves) == 1
        await app.press("enter")
        assert (app.moves, app.app.screen.desk.board.position) == ("a1 c3 e5", app.match.position)
        assert "undo" not in app.match.record.helps


async def test_the_footer_shows_what_applies(held_bot):
    async with running("gomoku", AGAINST_BOT) as app:
        assert ("Hint" in footer(app), "Pause" in footer(app)) == (True, False)
        await app.press("enter")
        assert ("Hint" in footer(app), "Move now" in footer(app)) == (False, True)
    async with running("gomoku", ("random", "random")) as app:
        assert ("Hint" in footer(app), "Pause" in footer(app)) == (False, True)


async def test_the_end_offers_a_rematch_a_review_and_another_level():
    async with running("tictactoe", AGAINST_BOT, "a1 b1 a2 b2") as app:
        await app.press("1")
        assert all(
            text in app.text for text in ("You win", "Rematch", "Review the", "Another level")
        )
        await app.press("o 2")
        assert (app.players, app.moves, app.match.record.score) == ((HUMAN, "easy"), "", (0, 0, 0))


@pytest.mark.parametrize("screen", [(80, 24), (140, 40)])
async def test_a_toast_covers_neither_the_board_nor_the_status_line(screen):
    async with running("gomoku", size=19, screen=screen) as app:
        app.app.notify("A long message. " * 9)
        await app.until_shown("A long message")
        desk, toast = app.app.screen.desk, app.app.screen.query_one("Toast").region
        assert not any(toast.overlaps(one.region) for one in (desk.board, desk.move_line))


@pytest.mark.parametrize(
    ("game", "moves", "warning", "cells"),
    [
        ("tictactoe", "a1 b2 a2", "X threatens to win", {"a3"}),
        ("gomoku", "h8 a1 i8 a3 k8", "Black has an open three", {"j8"}),
        ("gomoku", "h8 g8 i8 a3 j8 a5 k8", "Black has a four", {"l8"}),
    ],
)
async def test_a_threat_is_marked_only_when_asked_for(game, moves, warning, cells):
    async with running(game, moves=moves) as app:
        assert (warning in app.text, app.app.screen.desk.board.labels) == (False, {})
        await app.press("comma 1 left")
        assert warning in app.text
        assert set(map(str, app.app.screen.desk.board.labels)) == cells
        assert "warning" in app.match.record.helps


async def test_swap2_is_led_step_by_step_against_a_bot():
    async with running("gomoku", ("easy", HUMAN), terms={"opening": Opening("swap2")}) as app:
        await app.press("plus plus")
        await app.until_shown("Your choice")
        assert all(text in app.text for text in ("Play White", "Play Black", "Add two stones"))
        await app.press("enter")
        assert "Pick a colour first" in app.text
        await app.press("2")
        await app.until_shown("Your move")
        assert (app.players, len(app.match.position.moves)) == ((HUMAN, "easy"), 4)
        await app.press("u 3")
        assert "Add stone 1 of 2, white" in app.text


async def test_a_pass_asks_first():
    async with running("gomoku", moves="h8", rule="renju") as app:
        await app.press("z enter z y")
        assert (app.moves, "White passed" in app.text) == ("h8 pass", True)


async def test_clocks_warn_stop_when_hidden_and_flag(monkeypatch):
    time = FakeTime()
    monkeypatch.setattr("tui.screens.play.match.SystemTime", lambda: time)
    async with running("tictactoe", moves="b2", terms={"clock": parse_clock("1m+2s")}) as app:
        time.now += 55
        await app.until_shown("! 0:05.0")
        assert "1:00" in app.text
        for leave in ("p", "escape"):
            await app.press(leave)
            time.now += 100
            await (app.press("p") if leave == "p" else app.choose_on_menu(" v "))
            assert (app.match.outcome, "0:05.0" in app.text) == (None, True)
        time.now += 5
        await app.until_shown("X wins: O ran out of time")
    assert shelved("past")[0].outcome.winner == 0


async def test_a_rated_game_shows_the_rating_and_the_library_draws_it(held_bot):
    held_bot.release.set()
    async with running("tictactoe", (HUMAN, "adaptive")) as app:
        await app.press("plus plus")
        for key in "789":
            await app.until_shown("Your move")
            await app.press(key)
        await app.until_shown("Your first rating")
        await app.press("n")
        for key in "789":
            await app.until_shown("Your move")
            await app.press(key)
        await app.until(lambda: re.search(r"Rating \d+ ±\d+ \(\+\d+\)", app.text))
        rating = re.search(r"\d+ ±\d+", app.text)[0]
        await app.press("escape")
        await app.choose_on_menu("Library")
        await app.until_shown(f"rating {rating}")
        assert all(text in app.text for text in ("own scale", "█"))


@pytest.mark.parametrize(
    ("opening", "moves", "news"),
    [
        (Opening("swap2", (Choice.SWAP,)), "h8 i9 j7", "easy swapped to Black."),
        (Opening("balanced", dealt=3), "h8 i9 j7", "The first 3 moves were dealt"),
        (Opening("taraguchi10", (Choice.SWAP,)), "h8", "easy swapped to Black."),
    ],
)
async def test_a_player_is_told_what_happened_in_the_opening(opening, moves, news):
    terms = {"opening": opening}
    async with running("gomoku", ("easy", HUMAN), moves, terms=terms, rule="renju") as app:
        assert news in app.text


async def test_a_replay_shows_the_openings_choices_and_offers():
    offers = new_game("gomoku").play_all("a1 a2 a3 a4 a5 a6 a7 a8 a9 a10").moves
    decisions = (Choice.SWAP, Choice.KEEP, Choice.KEEP, Choice.OFFER_TEN, *offers)
    position = new_game("gomoku", rule="renju").play_all("h8 i9 j7 f8 a3 b5")
    record = GameRecord(position, ("easy", HUMAN), opening=Opening("taraguchi10", decisions))
    async with running() as app:
        replay = AnalysisScreen(app.app.services, record)
        await app.app.push_screen(replay)
        await app.press("home")
        assert app.text.index("You") < app.text.index("easy")
        await app.press("right")
        assert "easy swapped to Black." in app.text
        await app.press("right right right")
        assert ("easy chose to offer ten" in app.text, replay.desk.board.offers) == (True, offers)
