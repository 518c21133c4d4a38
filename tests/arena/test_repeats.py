"""A game that repeats is no new evidence."""

import pytest

from commands import json_of, notes_of
from engines import Limit, make_bot, new_game
from engines.arena.openings import Openings
from engines.play.repeats import game_key
from processes import write_bot


@pytest.fixture
def rivals(tmp_path):
    """Each always plays alike, and the first wins with either colour."""
    first = write_bot(tmp_path / "first.py", "return position.legal_moves()[0]")
    stuck = write_bot(
        tmp_path / "stuck.py",
        "moves = position.legal_moves()\nreturn moves[-1 - 2 * len(position.moves)]",
    )
    return f"gomoku {first} {stuck} --opening-plies 0 -j1"


def test_repeats_narrow_no_interval_and_are_told_of(rivals):
    few, many = (json_of(f"match {rivals} --games {games}") for games in (2, 40))
    assert (many["wins"], many["distinct_games"], many["pairs"]) == (40, 2, [0, 0, 0, 0, 20])
    assert many["score_interval"] == few["score_interval"]
    assert many["score_interval"][0] < 0.5
    assert "2 of 8 are distinct" in notes_of(f"match {rivals} --games 8")


def test_repeats_pass_no_test_and_end_it(rivals):
    result = json_of(f"match {rivals} --sprt")
    assert (result["sprt"]["passed"], result["games"]) == (None, 202)


def test_repeats_narrow_no_ratings_interval(rivals):
    low, _ = json_of(f"tournament {rivals} --games 40")["standings"][0]["elo_interval"]
    assert low < 0


def test_a_mirror_image_is_the_same_game():
    game = new_game("gomoku").play_all("h8 i9 j8")
    assert (
        {game_key(image) for image in game.symmetries()}
        == {game_key(game)}
        != {game_key(game.play("a1"))}
    )


def test_even_openings_are_even_and_are_advised_when_colours_decide():
    openings, master = Openings(new_game("tictactoe"), plies=3, are_even=True), make_bot("master")
    assert {master.assess(openings.get(number, 1), Limit()) for number in range(20)} == {0}
    command = "match tictactoe master master --opening-plies 3 --games 40 --seed 2 -j1"
    assert "--even-openings would" in notes_of(command)
    assert json_of(f"{command} --even-openings")["draws"] == 40
