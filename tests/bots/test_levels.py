from itertools import pairwise

import pytest

from commands import json_of
from engines import Limit, available_bots, make_bot, new_game
from engines.games import GAMES
from positions import tictactoe_value, unfinished_tictactoe

LEVELS = ["beginner", "easy", "medium", "hard", "master"]


@pytest.mark.parametrize("game", GAMES)
def test_levels_head_the_menu(game):
    assert [info.name for info in available_bots(game)][:5] == LEVELS


def test_each_tictactoe_level_errs_less_than_the_one_below():
    def errors(name):
        bot, count = make_bot(name, seed=1), 0
        for position in unfinished_tictactoe():
            before = tictactoe_value(position.cells)
            after = -tictactoe_value(position.play(bot.choose(position).move).cells)
            count += (before > 0 >= after) or (before == 0 > after)
        return count

    counts = list(map(errors, LEVELS))
    assert all(more > 1.5 * fewer for more, fewer in pairwise(counts))
    assert counts[-2] > counts[-1] == 0


def test_hard_can_be_beaten_at_tictactoe():
    assert json_of("match tictactoe master hard --games 200 --seed 1 -j1")["wins"] > 0


@pytest.mark.parametrize("game", ["gomoku", "ultimate"])
@pytest.mark.parametrize(("lower", "higher"), list(pairwise(LEVELS[:4])))
def test_each_level_beats_the_one_below(game, lower, higher):
    assert json_of(f"match {game} {higher} {lower} --games 100 --seed 1 -j1")["score"] >= 0.7


def test_a_level_does_not_depend_on_the_clock():
    position = new_game("gomoku").play_all("h8 i9 j8")
    hurried, leisurely = (
        make_bot("hard", 1).choose(position, Limit(time=time)) for time in (0, 60)
    )
    assert (hurried.move, hurried.nodes) == (leisurely.move, leisurely.nodes)


def test_even_the_hardest_level_varies_its_games():
    def game(seed):
        position, bot = new_game("ultimate"), make_bot("hard", seed)
        while position.outcome is None:
            position = position.play(bot.choose(position).move)
        return position.moves

    assert game(1) != game(2)


def test_a_beginner_stays_near_the_stones():
    position, bot = new_game("gomoku", size=26).play_all("m13 n14 m14"), make_bot("beginner", 1)
    assert all(10 <= place <= 15 for _ in range(50) for place in bot.choose(position).move)
