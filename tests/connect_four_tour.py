"""Uses Connect Four everywhere. test_connect_four.py runs this with that package installed."""

import asyncio
from random import Random

from commands import error_of, json_of
from driving import running
from engines import Limit, make_bot, new_game
from engines.play.rating import rating_of_bot


def the_kernel_agrees_with_the_rules():
    bot, random, position = make_bot("minimax", 1), Random(1), new_game("connect4")
    while position.outcome is None:
        found = bot.choose(position, Limit(depth=1)).candidates
        assert {one.move for one in found} == set(position.legal_moves())
        for one in found:
            outcome = position.play(one.move).outcome
            assert (one.win_in == 1) == (outcome is not None and outcome.winner is not None)
        position = position.play(random.choice(position.legal_moves()))


def the_commands_know_it():
    assert json_of("move connect4 --bot hard --moves 'a1 d1 a2 d2 a3' --seed 1")["move"] == "a4"
    assert "empty cell below" in error_of("move connect4 --moves d2")
    result = json_of("match connect4 medium random --games 6 --jobs 2 --seed 1")
    assert result["wins"] > result["losses"] == result["forfeits"] == 0
    assert rating_of_bot("connect4", "easy") is None


async def the_app_knows_it():
    async with running() as app:
        await app.choose_on_menu("Connect Four", then="enter enter")
        await app.press("4")
        await app.until(lambda: len(app.match.position.moves) == 2)
        assert (app.moves[:2], app.players[1]) == ("d1", "beginner")
        await app.command("a")
        await app.until(lambda: app.app.screen.desk.board.labels)
        await app.press("x y escape")
        await app.choose_on_menu("Library")
        await app.until_shown("You v beginner · 2 moves")
        await app.press("v")
        await app.until(lambda: app.app.screen.view.review.is_finished)
    async with running("connect4", ("beginner", "easy")) as app:
        await app.press("plus plus plus")
        await app.until_shown("game 2 of")
    assert json_of("library --game connect4 --shelf past")[0]["reason"] == "resignation"


if __name__ == "__main__":
    the_kernel_agrees_with_the_rules()
    the_commands_know_it()
    asyncio.run(the_app_knows_it())
