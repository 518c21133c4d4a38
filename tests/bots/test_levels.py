import sys
import threading
from itertools import islice, pairwise
from subprocess import run

import pytest

from commands import json_of
from engines import Limit, available_bots, make_bot, new_game
from engines.bench import habits
from engines.games import GAMES
from engines.gomoku.shapes import OWN, Board, Shape
from engines.system.processes import module_environment
from positions import random_game, stones, tictactoe_value, unfinished_tictactoe

LEVELS = ["beginner", "easy", "medium", "hard", "master"]


def replies(spec, position, count=30):
    bot = make_bot(spec, 1)
    return [str(bot.choose(position).move) for _ in range(count)]


@pytest.mark.parametrize("game", GAMES)
def test_levels_head_the_menu(game):
    assert [info.name for info in available_bots(game)][:6] == [*LEVELS, "adaptive"]


def test_the_lower_levels_need_neither_numba_nor_numpy():
    script = """
import sys
from engines import make_bot
from engines import new_game
from engines.bots.compiling import job_for
for game in ("tictactoe", "gomoku", "ultimate"):
    for level in ("beginner", "easy", "medium", "adaptive"):
        make_bot(level).choose(new_game(game).play("b2"))
        assert job_for(level, game) is None
print(sorted({"numba", "numpy"} & set(sys.modules)))
"""
    done = run([sys.executable, "-c", script], env=module_environment(), capture_output=True)
    assert (done.stdout.strip(), done.stderr) == (b"[]", b"")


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
    assert json_of(f"match {game} {higher} {lower} --games 30 --seed 1 -j1")["score"] >= 0.7


def test_a_child_beats_the_beginner():
    assert habits.childs_score("beginner", 40) > 0.5


def test_a_level_does_not_depend_on_the_clock():
    position = new_game("gomoku").play_all("h8 i9 j8")
    hurried, leisurely = (
        make_bot("hard", 1).choose(position, Limit(time=time)) for time in (0, 60)
    )
    assert (hurried.move, hurried.nodes) == (leisurely.move, leisurely.nodes)


def test_a_stopped_level_reads_no_further():
    stop, position = threading.Event(), new_game("ultimate")
    stop.set()
    assert make_bot("medium").choose(position, stop=stop).nodes == len(position.legal_moves())


def test_a_beginner_stays_near_the_stones():
    position, bot = new_game("gomoku", size=26).play_all("m13 n14 m14"), make_bot("beginner", 1)
    assert all(10 <= place <= 15 for _ in range(50) for place in bot.choose(position).move)


@pytest.mark.parametrize("game", GAMES)
def test_no_level_has_a_pet_opening(game):
    for position in islice(habits.quiet_openings(game), 3):
        assert max(habits.share_of_favourite(level, position, 30) for level in LEVELS[:4]) <= 0.5


@pytest.mark.parametrize("game", ["gomoku", "ultimate"])
def test_a_win_cannot_be_replayed(game):
    assert habits.replay_success(game, "medium", wins=10, replays=20) < 0.05


def test_easy_blocks_a_plain_four():
    assert habits.share_answered("easy", habits.PLAIN_FOUR, 200) >= 0.97


@pytest.mark.parametrize("rule", GAMES["gomoku"].rules)
@pytest.mark.parametrize("level", ["medium", "hard"])
def test_medium_and_hard_answer_every_threat(level, rule):
    shapes = habits.OPEN_THREES + habits.BROKEN_FOURS
    assert habits.share_answered(level, shapes, 50, rule) == 1


def test_a_broken_diagonal_is_overlooked_more_than_a_plain_row():
    row = replies("beginner", stones("g8 h8 i8", "a1 o1"), 200)
    diagonal = replies("beginner", stones("f6 g7 i9", "a15 o1"), 200)
    blocks = sum(move in ("f8", "j8") for move in row)
    assert 200 > blocks > sum(move in ("e5", "h8", "j10") for move in diagonal) + 20


def test_medium_sees_a_combination_that_easy_does_not():
    # h8 and h11 make fours, and the second leaves an open three on row 11.
    position = stones("e8 f8 g8 h9 h10 e11 g11", "d8 h7 a1 o1 a15 o15 a3")
    assert set(replies("medium", position)) == {"h8"}
    assert set(replies("medium", position.play_all("h8 i8"))) == {"h11"}
    assert len(set(replies("easy", position.play_all("h8 i8")))) > 1


@pytest.mark.parametrize("level", LEVELS[:4])
def test_a_win_on_the_spot_is_never_missed(level):
    for game, options in [("tictactoe", {}), ("gomoku", {"size": 7}), ("ultimate", {})]:
        for *_, last, end in (random_game(seed, game, **options) for seed in range(8)):
            if end.outcome.winner is not None:
                after = last.play(make_bot(level, 1).choose(last).move)
                assert after.outcome.winner is last.turn


@pytest.mark.parametrize("rule", GAMES["gomoku"].rules)
def test_the_light_board_agrees_with_the_rules_on_fives(rule):
    for seed in range(4):
        for position in random_game(seed, "gomoku", size=8, rule=rule)[-8:-1]:
            board = Board.of(position)
            for move in position.legal_moves():
                point = board.point_of(move)
                is_five = Shape.FIVE in board.shapes(point, OWN)
                assert is_five == position.completes_line(move, position.turn)
                assert board.move_at(point) == move


@pytest.mark.parametrize("level", LEVELS[:4])
def test_a_level_knows_who_is_better_after_three_stones(level):
    def whites_score(moves):
        return make_bot(level, 1).choose(new_game("gomoku").play_all(moves)).score

    assert whites_score("h8 a1 i9") < 0 < whites_score("a1 h8 o15")
