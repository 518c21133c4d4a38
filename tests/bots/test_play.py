"""How well the textbook bots and the tic-tac-toe master play."""

import threading

import pytest

from engines import Limit, make_bot, new_game
from positions import stones, tictactoe_value, unfinished_tictactoe


def test_minimax_visits_the_whole_tree():
    assert make_bot("minimax").choose(new_game("tictactoe")).nodes == 549_946


@pytest.mark.parametrize("name", ["minimax", "alphabeta", "master"])
def test_perfect_bots_win_quickest_and_lose_slowest_everywhere(name):
    bot = make_bot(name, seed=1)
    for position in unfinished_tictactoe():
        result, value = bot.choose(position), tictactoe_value(position.cells)
        after = -tictactoe_value(position.play(result.move).cells)
        assert after - (after > 0) + (after < 0) == value
        assert result.win_in == (None if value == 0 else (10 if value > 0 else -10) - value)


@pytest.mark.parametrize("name", ["minimax", "alphabeta", "cutoff", "master"])
def test_the_seed_chooses_among_equal_moves(name):
    assert len({make_bot(name, seed).choose(new_game("tictactoe")).move for seed in range(12)}) > 1


@pytest.mark.parametrize("name", ["minimax", "alphabeta", "cutoff"])
@pytest.mark.parametrize("seed", range(4))
def test_a_search_that_is_cut_short_still_blocks(name, seed):
    position, stop = new_game("tictactoe").play_all("a1 b2 a2"), threading.Event()
    assert str(make_bot(name, seed).choose(position, Limit(nodes=100)).move) == "a3"
    stop.set()
    assert str(make_bot(name, seed).choose(position, Limit(), stop).move) == "a3"


def test_master_opens_in_a_corner_where_only_one_reply_holds():
    moves = {str(make_bot("master", seed).choose(new_game("tictactoe")).move) for seed in range(30)}
    assert moves == {"a1", "a3", "c1", "c3"}


def test_tictactoe_cutoff_looks_three_plies_ahead():
    assert make_bot("cutoff").choose(new_game("tictactoe"), Limit(time=5)).depth == 3


@pytest.mark.parametrize(
    ("black", "white", "move"),
    [("a1 b1 c1 d1", "a3 b3 c3 d3", "e1"), ("a1 c1 e1 o9", "a3 b3 d3 e3", "c3")],
    ids=["win", "block"],
)
def test_gomoku_cutoff_plays_a_forced_move_without_searching(black, white, move):
    result = make_bot("cutoff").choose(stones(black, white), Limit(depth=6))
    assert (str(result.move), result.nodes) == (move, 2)


def test_gomoku_cutoff_answers_an_open_three():
    result = make_bot("cutoff").choose(stones("g8 h8 i8", "a1 o1"), Limit(depth=4))
    assert str(result.move) in ("f8", "j8")


def test_ultimate_cutoff_goes_deeper_as_boards_close():
    start = new_game("ultimate")
    depths = [
        make_bot("cutoff").choose(one).depth for one in (start, start.play_all("e5 d6 b8 e6 e8 f6"))
    ]
    assert depths == [6, 7]


def test_exploration_spreads_the_simulations():
    def share_of_the_best(exploration):
        bot = make_bot(f"mcts:exploration={exploration},nodes=5000", seed=1)
        return bot.choose(new_game("ultimate")).candidates[0].nodes

    assert share_of_the_best(0.1) > 3 * share_of_the_best(10)


@pytest.mark.parametrize("game", ["gomoku", "ultimate"])
@pytest.mark.parametrize("name", ["cutoff", "mcts"])
@pytest.mark.parametrize("side", [0, 1])
def test_searching_beats_random_play(game, name, side):
    position, bots = new_game(game), {side: make_bot(name, 1), 1 - side: make_bot("random", 1)}
    while position.outcome is None:
        position = position.play(bots[position.turn].choose(position, Limit(nodes=5000)).move)
    assert position.outcome.winner == side
