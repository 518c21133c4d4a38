"""Playing against bots and watching them."""

import pytest

from driving import running
from engines import Move, SearchResult
from engines.games.opening import Opening
from engines.records import HUMAN
from processes import wait_until

AGAINST_BOT = (HUMAN, "random")
BOTS = ("random", "random")


@pytest.mark.parametrize(
    ("game", "bot"),
    [("tictactoe", "master"), ("gomoku", "cutoff:depth=2"), ("ultimate", "mcts:nodes=99")],
)
async def test_the_bot_replies_exactly_once(game, bot):
    async with running(game, (HUMAN, bot)) as app:
        await app.press("enter")
        await app.until(lambda: len(app.match.position.moves) > 1)
        await app.command("f full_stop p")
        await app.app.workers.wait_for_complete()
        assert len(app.match.position.moves) == 2
        assert "Your move" in app.text


async def test_your_move_and_the_bots_figures_show_while_it_thinks(held_bot):
    async with running("gomoku", AGAINST_BOT) as app:
        await app.press("enter")
        await app.until_shown("4,321")
        assert all(text in app.text for text in ("h8", "Depth 7", "is thinking"))
        assert ("+0.25" in app.text, app.match.record.helps) == (False, set())
        await app.command("b")
        assert ("+0.25" in app.text, app.match.record.helps) == (True, {"analysis"})
        await app.press("left enter")
        assert (app.moves, "random's turn" in app.text) == ("h8", True)
        await app.command("f")
        await app.until_shown("Your move")
        assert app.moves == "h8 a15"


async def test_a_bot_that_is_hurried_before_it_has_a_move_thinks_again(held_bot):
    think = held_bot.choose

    def choose(position, limit, stop, on_progress):
        result = think(position, limit, stop, on_progress)
        return SearchResult(Move(3, 3), is_fallback=True) if stop.is_set() else result

    held_bot.choose = choose
    async with running("gomoku", AGAINST_BOT, "h8") as app:
        await app.until(lambda: held_bot.is_thinking)
        await app.command("f")
        await app.until(lambda: held_bot.started == 2)
        assert (app.moves, "has no move yet" in app.notices) == ("h8", True)
        held_bot.release.set()
        await app.until_shown("Your move")
        assert app.moves == "h8 a15"


async def test_a_step_that_is_drawn_by_lot_is_said_to_be():
    async with running("gomoku", AGAINST_BOT[::-1], terms={"opening": Opening("swap2")}) as app:
        await app.until_shown("Your choice")
        assert app.notices.count("drawn by lot") == 1


@pytest.mark.parametrize(
    ("keys", "left"), [("u", ""), ("n y", ""), ("p", "h8"), ("escape", "h8"), ("g 1", "h8")]
)
async def test_an_interrupted_search_stops_and_is_never_played(held_bot, keys, left):
    async with running("gomoku", AGAINST_BOT, "h8") as app:
        match = app.match
        await app.until(lambda: held_bot.is_thinking)
        await app.command(keys)
        await app.until(lambda: not held_bot.is_thinking)
        await app.app.workers.wait_for_complete()
        await app.settle()
        assert " ".join(map(str, match.position.moves)) == left


async def test_a_dialog_does_not_disturb_the_search(held_bot):
    async with running("gomoku", AGAINST_BOT, "h8") as app:
        await app.until(lambda: held_bot.is_thinking)
        await app.press("question_mark escape x n")
        assert (held_bot.started, held_bot.returned) == (1, 0)


async def test_a_hidden_match_waits_and_then_goes_on(held_bot):
    async with running("gomoku", AGAINST_BOT, "h8") as app:
        await app.until(lambda: held_bot.is_thinking)
        await app.command("g 1 enter")
        await app.until(lambda: not held_bot.is_thinking)
        held_bot.release.set()
        await app.command("g 2")
        await app.until_shown("Your move")
        assert app.moves == "h8 a15"


async def test_quitting_stops_the_search(held_bot):
    async with running("gomoku", AGAINST_BOT, "h8") as app:
        await app.until(lambda: held_bot.is_thinking)
        await app.pilot.press("q")
    wait_until(lambda: not held_bot.is_thinking)
    assert app.app.return_code == 0


def raises(*arguments):
    raise RuntimeError("[/] broke")


@pytest.mark.parametrize(
    ("choose", "cause"),
    [(raises, "[/] broke"), (lambda *arguments: SearchResult(Move(7, 7)), "already taken")],
)
async def test_a_failing_bot_shows_an_error_and_leaves_the_game(held_bot, choose, cause):
    held_bot.choose = choose
    async with running("gomoku", AGAINST_BOT, "h8") as app:
        await app.until_shown("random failed")
        assert cause in app.notices
        assert (app.moves, app.match.outcome) == ("h8", None)
        del held_bot.choose
        held_bot.release.set()
        await app.press("p")
        await app.until_shown("Your move")


async def test_a_bot_is_not_asked_to_move_on_a_full_board(held_bot):
    async with running("tictactoe", AGAINST_BOT, board="XOX/XOO/OX.") as app:
        await app.press("9 f full_stop")
        assert "Draw: full board" in app.text
        await app.app.workers.wait_for_complete()
        assert (held_bot.started, app.notices) == (0, "")


async def test_watching_with_pause_step_and_speed(held_bot):
    async with running("tictactoe", BOTS) as app:
        await app.press("p")
        await app.until(lambda: not held_bot.is_thinking)
        held_bot.release.set()
        for count in (1, 2):
            await app.command("full_stop")
            await app.until(lambda count=count: len(app.match.position.moves) == count)
            assert "Paused" in app.text
        await app.press("minus")
        assert "speed 2/5" in app.text
        await app.press("plus plus plus plus p")
        await app.until(lambda: sum(app.match.record.score) >= 3)
        assert app.match.record.score[0] > 0 < app.match.record.score[1]
