import pytest

from engines import GameOptionError, Side, new_game
from positions import stones

FAR = "a15 c15 e15 g15 i15"


@pytest.mark.parametrize(
    "line", ["k1 l1 m1 n1 o1", "a1 a2 a3 a4 a5", "k11 l12 m13 n14 o15", "k5 l4 m3 n2 o1"]
)
def test_five_wins_in_every_direction(line):
    *first_four, last = line.split()
    outcome = stones(" ".join(first_four), "a15 c15 e15 g15").play(last).outcome
    assert outcome.winner is Side.FIRST
    assert list(map(str, outcome.line)) == line.split()


def test_a_line_does_not_wrap_around_the_edge():
    assert stones("m2 n2 o2 a1", "a15 c15 e15 g15").play("b1").outcome is None


@pytest.mark.parametrize(("rule", "wins"), [("freestyle", True), ("standard", False)])
def test_overline(rule, wins):
    position = stones("a1 b1 c1 e1 f1", FAR, rule=rule).play("d1")
    assert (position.outcome is not None) == wins


def test_a_full_board_is_a_draw():
    position = new_game("gomoku", board="XXOOX/OOXXO/XXOOX/OOXXO/XOXO.")
    assert position.size == 5
    assert position.play("e1").outcome.winner is None


def test_two_separate_fives_are_impossible():
    with pytest.raises(GameOptionError, match="no single move"):
        stones("a1 b1 c1 d1 e1 a3 b3 c3 d3 e3", f"{FAR} a13 c13 e13 g13")
