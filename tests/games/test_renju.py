import pytest

from engines import IllegalMoveError, Limit, Side, make_bot, new_game
from positions import read_lines, stones

FOULS = {
    "33": "a double three",
    "44": "a double four",
    "44-one-line": "a double four",
    "overline": "an overline",
}
ONLY_AN_OVERLINE_LEFT = "XXX.XXO/OOXXOOX/XXOOXXO/OOXXOOX/XXOOXXO/OOXXOOX/OXOOXOO"
WHITE_HAS_FIVE_THERE = "XXX.XXO/OOXOOOX/XXOOXXO/OXXOOXX/XXOOXXO/OOXXOOX/OXOXXOO"
FAR = ["a15", "c15", "e15", "g15", "i15", "k15", "m15", "o15"]


def renju(black, white=""):
    padding = FAR[: len(black.split()) - len(white.split())]
    return stones(black, " ".join([white, *padding]), rule="renju")


def test_the_reference_positions():
    for case in read_lines("renju_forbidden.jsonl"):
        position = new_game("gomoku", rule="renju").play_all(case["moves"])
        found = {str(move): foul for move, foul in position.forbidden.items()}
        assert found == {point: FOULS[case["kinds"][point]] for point in case["forbidden"]}
        assert len(position.legal_moves()) == position.cells.count(None) - len(found)


@pytest.mark.parametrize("black", ["e8 g8 i8 k8", "e8 f8 i8 k8 l8", "d8 e8 f8 j8 k8 l8"])
def test_two_fours_on_one_line(black):
    with pytest.raises(IllegalMoveError, match="h8 is forbidden to Black: it makes a double four"):
        renju(black).play("h8")


def test_five_outranks_a_foul():
    assert renju("d8 e8 f8 g8 h7 h6 g7 f6").play("h8").outcome.winner is Side.FIRST


def test_white_may_do_anything_and_wins_with_an_overline():
    position = stones("a15 c15 e15 g15 i15 k15", "a1 b1 c1 e1 f1", rule="renju")
    assert position.forbidden == {}
    assert position.play("d1").outcome.winner is Side.SECOND


LAST_POINTS = pytest.mark.parametrize(
    ("board", "winner"), [(ONLY_AN_OVERLINE_LEFT, None), (WHITE_HAS_FIVE_THERE, Side.SECOND)]
)


@LAST_POINTS
def test_black_without_a_legal_move_loses_only_if_white_has_room_for_five(board, winner):
    outcome = new_game("gomoku", rule="renju", board=board, turn=Side.FIRST).outcome
    reason = "only forbidden points are left" if winner is None else "Black may not block five"
    assert (outcome.winner, outcome.reason) == (winner, reason)


@pytest.mark.parametrize("spec", ["alphabeta", "master"])
@LAST_POINTS
def test_the_bots_know_what_it_is_worth_to_leave_black_no_legal_move(spec, board, winner):
    two_left = board.removesuffix("OO") + ".."
    position = new_game("gomoku", rule="renju", board=two_left, turn=Side.FIRST)
    result = make_bot(spec).choose(position, Limit(depth=4))
    assert ((result.win_in or 0) < 0) == (winner is not None)
