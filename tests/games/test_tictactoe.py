import functools
import itertools
from collections import Counter

import pytest

from engines import GameOptionError, GameOverError, Side, new_game
from positions import tictactoe_tree


def test_number_of_positions():
    outcomes = [position.outcome for position, _ in tictactoe_tree().values()]
    assert len(outcomes) == 5478
    winners = Counter(outcome.winner for outcome in outcomes if outcome)
    assert winners == {Side.FIRST: 626, Side.SECOND: 316, None: 16}


def test_number_of_games():
    @functools.cache
    def games(cells):
        position, children = tictactoe_tree()[cells]
        return sum(map(games, children), Counter()) or Counter([position.outcome.winner])

    total = games(new_game("tictactoe").cells)
    assert total == {Side.FIRST: 131_184, Side.SECOND: 77_904, None: 46_080}
    assert total.total() == 255_168


def test_a_win_on_the_last_cell_is_no_draw():
    position = new_game("tictactoe", board="XOX/OXO/OX.").play("c1")
    assert position.outcome.winner is Side.FIRST
    assert set(map(str, position.outcome.line)) == {"a3", "b2", "c1"}
    assert position.legal_moves() == []


def test_no_move_after_the_end():
    with pytest.raises(GameOverError):
        new_game("tictactoe").play_all("a1 b1 a2 b2 a3").play("c3")


def test_playing_leaves_the_old_position_alone():
    position = new_game("tictactoe")
    position.play("b2")
    assert position == new_game("tictactoe")


def test_exactly_the_reachable_boards_are_accepted():
    accepted = {}
    for cells in map("".join, itertools.product("XO.", repeat=9)):
        try:
            position = new_game("tictactoe", board=f"{cells[:3]}/{cells[3:6]}/{cells[6:]}")
        except GameOptionError:
            continue
        accepted[position.cells] = position.turn, position.outcome and position.outcome.winner
    assert accepted == {
        cells: (position.turn, position.outcome and position.outcome.winner)
        for cells, (position, _) in tictactoe_tree().items()
    }


def test_o_can_start():
    position = new_game("tictactoe", board="o../.../...", first_mark="o")
    assert position.marks[position.turn] == "X"
    assert str(position.play("b2")) == "O..\n.X.\n..."


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("chess", {}, "unknown game 'chess'"),
        ("tictactoe", {"size": 4}, "is 3, not 4"),
        ("tictactoe", {"rule": "renju"}, "no rule 'renju'"),
        ("tictactoe", {"board": "X../..."}, "3 rows of 3"),
        ("tictactoe", {"board": "X../.Z./..."}, "'Z'"),
        ("tictactoe", {"first_mark": "Z"}, "X or O starts"),
        ("gomoku", {"size": 27}, "from 5 to 26"),
        ("ultimate", {"board": "."}, "9 rows of 9 cells"),
    ],
)
def test_bad_options_name_the_cause(game, options, cause):
    with pytest.raises(GameOptionError, match=cause):
        new_game(game, **options)
