import pytest
from hypothesis import given, settings

from engines import GameOptionError, Limit, Side, make_bot, new_game
from engines.games import start_of
from engines.records import GameRecord
from engines.records.formats import native
from engines.study.draft import Draft
from positions import random_game, random_position, seeds


def board(*rows):
    return "/".join(row.ljust(9, ".") for row in [*rows, *[""] * 9][:9])


@settings(max_examples=15)
@given(seed=seeds)
def test_a_board_stands_for_the_game_that_led_to_it(seed):
    for played in random_game(seed, "ultimate", first_mark="O")[::-7]:
        set_up = new_game("ultimate", board=played.board, first_mark="O")
        assert (set_up.key, set_up.legal_moves()) == (played.key, played.legal_moves())
        assert start_of(set_up) == set_up == Draft.of(played).position()
        assert [one.key for one in set_up.symmetries()] == [one.key for one in played.symmetries()]


@pytest.mark.parametrize("spec", ["master", "cutoff", "neural", "medium"])
def test_a_bot_sees_no_difference(spec):
    played = random_position(3, "ultimate")
    moves = [
        make_bot(spec, 1).choose(position, Limit(depth=3)).move
        for position in (played, new_game("ultimate", board=played.board))
    ]
    assert moves[0] == moves[1]


def test_a_record_of_one_needs_the_second_version():
    position = new_game("ultimate", board=board("XX.*"), turn=Side.SECOND).play("d9")
    data = native.to_json(GameRecord(position))
    assert (data["version"], native.from_json(data).position) == (2, position)


@pytest.mark.parametrize(
    ("rows", "turn", "cause"),
    [
        (["XXX", "OOO"], Side.FIRST, "both sides have a line in the top-left board"),
        (["XXX", "*"], Side.FIRST, "top-left board is forced, but is closed"),
        (["*..*"], Side.FIRST, "more than one"),
        (["XXXXXXXXX"], Side.FIRST, "play went on after X had won"),
        (["XXXXXXXXX", "", "", "OOOOOOOOO"], Side.FIRST, "both sides have a line of boards"),
        (["XX"], None, "say whose turn it is"),
    ],
)
def test_an_impossible_board_says_why(rows, turn, cause):
    with pytest.raises(GameOptionError, match=cause):
        new_game("ultimate", board=board(*rows), turn=turn)
