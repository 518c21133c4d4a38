"""The three steps of "Adding a game" are all that a game needs."""

import sys

import pytest

from commands import json_of
from driving import running
from engines import available_bots
from engines.games import GAMES
from engines.records.store import GameStore
from toy import board, kernel, rules
from tui.widgets.boards import BOARD_VIEWS


@pytest.fixture(autouse=True)
def toy(monkeypatch):
    monkeypatch.setitem(GAMES, "toy", rules.GAME)
    monkeypatch.setitem(sys.modules, "engines.kernels.toy.kernel", kernel)
    monkeypatch.setitem(BOARD_VIEWS, "toy", board.ToyBoard)


async def test_it_is_played_against_a_level_with_hints_and_then_reviewed():
    async with running() as app:
        await app.choose_on_menu("Toy")
        await app.press("enter")
        assert app.match.record.players == ("human", "medium")
        # The hints come from MCTS, which proves that the first side wins.
        while app.match.outcome is None:
            await app.press("i")
            await app.until_shown("Hint: ")
            await app.type_move(app.text.split("Hint: ")[1][:2])
            await app.until(lambda: "Your move" in app.text or app.match.outcome)
        assert "You win: three in a row" in app.text
        await app.press("v")
        await app.until(lambda: "Review: Toy" in app.text and "Reviewing" not in app.text)
        await app.press("home right")
        assert "is best" in app.text
        assert "100%" in app.text
    assert [(game.game, game.standing) for game in GameStore().past()] == [("toy", "won")]


def test_it_gets_every_bot_that_is_not_one_games_own(tmp_path):
    names = {info.name for info in available_bots("toy")}
    assert names == {info.name for info in available_bots("tictactoe")}
    (tmp_path / "game.txt").write_text("# toy\nb2 a1 c2 a2 d4 a3")
    assert json_of(f"review {tmp_path}/game.txt --nodes 5000")["turning_point"] == 5
    assert (
        json_of("match toy hard beginner --games 20 --opening-plies 0 --seed 1 -j1")["score"] > 0.7
    )
