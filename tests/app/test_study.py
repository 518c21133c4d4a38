"""Hints, analysis, review, seats and move numbers."""

import pytest

from driving import running
from engines.games.opening import Opening
from engines.records import HUMAN


async def test_a_hint_gives_its_reason():
    async with running("gomoku", moves="a1 a3 c1 b3 e9 d3 o9 e3") as app:
        await app.command("i")
        await app.until_shown("Hint: c3 blocks a four.")
        await app.type_move("c3")
        assert "Hint:" not in app.text
        assert "hint" in app.match.record.helps


async def test_a_hint_says_that_a_position_is_proven_lost():
    async with running("gomoku", moves="h8") as app:
        await app.command("i")
        await app.until_shown("Black can win in 29.")


async def test_hints_and_analysis_claim_no_proof_within_an_opening_rule():
    async with running("gomoku", moves="h8", terms={"opening": Opening("pro")}) as app:
        advisor = app.app.screen.desk.advisor
        await app.command("i")
        await app.until_shown("Hint:")
        assert "can win" not in app.text
        await app.command("a")
        await app.until_shown("Ignores the opening rule.")
        assert advisor.analysis.win_in is None


async def test_analysis_follows_a_choice_that_ends_an_opening_rule_and_its_undoing():
    async with running("gomoku", moves="h8 i9 j7", terms={"opening": Opening("swap2")}) as app:
        await app.command("a")
        await app.until_shown("Ignores the opening rule.")
        await app.press("1")
        await app.until_shown("loss in")
        assert "Ignores the opening rule." not in app.text
        await app.press("u")
        await app.until_shown("Ignores the opening rule.")
        assert "loss in 26" not in app.text


async def test_analysis_leaves_room_for_all_of_an_opening_rules_choices():
    async with running("gomoku", terms={"opening": Opening("soosyrv8")}, rule="renju") as app:
        for move in ("h8", "g7", "i7"):
            await app.type_move(move)
        await app.press("1")
        await app.type_move("g9")
        await app.command("a")
        await app.until_shown("Analysis for Black")
        assert "8 fifth stones" in app.text


async def test_tictactoe_analysis_shows_every_cells_result():
    async with running("tictactoe", moves="b2") as app:
        await app.command("a")
        await app.until_shown("draw")
        board = "".join(line[:45] for line in app.text.splitlines())
        assert (board.count("draw"), board.count("loss in 3")) == (4, 4)


async def test_analysis_follows_the_game_and_stops_when_hidden():
    async with running("ultimate") as app:
        advisor = app.app.screen.desk.advisor
        await app.command("a")
        await app.until(lambda: len(app.app.screen.desk.board.labels) == 4)
        await app.press("enter")
        await app.until(lambda: advisor.analysis and "Analysis for O" in app.text)
        assert set(app.app.screen.desk.board.labels) <= set(app.match.position.legal_moves())
        await app.press("escape")
        await app.until(lambda: not any(worker.is_running for worker in app.app.workers))
        assert advisor.analysis is None


async def test_a_review_leads_to_the_mistake_and_lets_you_try_again():
    async with running("tictactoe", ("hard", HUMAN), "b2 b3 a3 c1 a1 a2 c3") as app:
        await app.press("v")
        await app.until_shown("Turning point: b3 is a blunder, 50% to 0%")
        assert all(text in app.text for text in ("b3??", "better"))
        await app.press("end right_square_bracket enter")
        assert (app.moves, app.players) == ("b2", ("hard", HUMAN))


async def test_a_seat_changes_hands_mid_game():
    async with running("tictactoe", moves="b2") as app:
        await app.press("s enter 6")
        await app.until(lambda: len(app.match.position.moves) == 2)
        assert app.players == (HUMAN, "master")
        await app.press("s 2 1")
        assert app.players == (HUMAN, HUMAN)


async def test_stones_show_their_numbers():
    async with running("gomoku", moves="c3 d3 e3") as app:
        await app.press("number_sign")
        assert " 1 2 3" in app.text
        assert app.text.count("●") == 2


@pytest.mark.parametrize(("key", "what"), [("i", "The hint"), ("a", "The analysis")])
async def test_a_search_that_fails_says_so(held_bot, key, what):
    held_bot.choose = lambda *arguments: 1 / 0
    async with running("gomoku") as app:
        await app.command(key)
        await app.until_shown(f"{what} failed.  ZeroDivisionError")
        assert app.app.screen.desk.move_line.status_line.status.busy_since is None


async def test_analysis_says_why_a_four_cannot_be_blocked():
    async with running("gomoku", moves="g8 d4 i8 e5 c3 f6 h7 a15 h9 g7", rule="renju") as app:
        await app.command("a")
        await app.until_shown("loss in 1")
        assert "Black's only block, h8, is" in app.text
