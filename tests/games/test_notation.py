import pytest
from hypothesis import given, strategies

from engines import IllegalMoveError, MalformedMoveError, Move, new_game, parse_moves


@pytest.mark.parametrize("text", ["h8 i9 j10", "H8,I9, J10", "h8i9j10", " h8\r\n\ni9\tj10 ,"])
def test_lists_take_any_separator(text):
    assert parse_moves(text) == [Move(7, 7), Move(8, 8), Move(9, 9)]


@pytest.mark.parametrize("text", ["a3", " A3 ", "a 3", "1", "0 0", "0,0"])
def test_ways_to_name_the_top_left_of_tictactoe(text):
    assert new_game("tictactoe").play(text).moves == (Move(0, 2),)


def test_row_comes_before_column():
    assert str(new_game("tictactoe").parse("2 1")) == "b1"


def test_lists_take_letters_only():
    with pytest.raises(MalformedMoveError):
        new_game("tictactoe").play_all("5 1")


@pytest.mark.parametrize("move", ["", "h", "8", "hh8", "h8 i9", "h-1", "é3", "a٣", None, (1, 1)])
def test_malformed_moves(move):
    with pytest.raises(MalformedMoveError, match="is not a move"):
        new_game("gomoku").play(move)


@pytest.mark.parametrize(
    ("move", "cause"),
    [("p1", "off the 15x15 board"), ("a0", "off the"), ("h8", "already taken by Black")],
)
def test_illegal_moves_name_the_cause(move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        new_game("gomoku").play("h8").play(move)


def test_an_error_in_a_list_gives_its_place():
    with pytest.raises(IllegalMoveError, match="move 3: h8"):
        new_game("gomoku").play_all("h8 i9 h8")


@given(strategies.text())
def test_any_text_is_played_or_refused_printably(text):
    try:
        answer = str(new_game("tictactoe").play(text).moves[0])
    except (IllegalMoveError, MalformedMoveError) as error:
        answer = str(error)
    assert answer.isprintable()


def test_every_point_of_the_largest_board_survives_notation():
    position = new_game("gomoku", size=26)
    assert [position.parse(str(move)) for move in position.legal_moves()] == position.legal_moves()


def test_a_cell_is_looked_up_by_any_text_that_plays_it():
    position = new_game("tictactoe").play_all("a1 b2")
    assert [position[text] for text in ("a1", " B2 ", "5", "c3", "z9")] == [0, 1, 1, None, None]
