"""Holds the plain searches and evaluations to the compiled ones."""

import math

import pytest
from hypothesis import given, settings

from engines import GameOverError, InputError, Limit, LimitError, make_bot, new_game
from engines.textbook import alphabeta, mcts, minimax
from engines.textbook.evaluation import evaluation_of
from engines.textbook.events import Credited, CutOff, Entered, Selected
from positions import VARIANTS, random_game, random_position, seeds


def scores(result):
    return {one.move: (one.score, one.win_in) for one in result.candidates}


@pytest.mark.parametrize(("game", "options"), VARIANTS)
@settings(max_examples=4)
@given(seed=seeds)
def test_they_find_the_compiled_values(game, options, seed):
    position = random_game(seed, game, **options)[-2 - seed % 4]
    compiled = make_bot("minimax").choose(position, Limit(depth=2 if game == "gomoku" else 4))
    full, pruned = (search(position, compiled.depth) for search in (minimax, alphabeta))
    assert scores(full) == scores(compiled)
    assert (pruned.line, pruned.score, pruned.win_in) == (full.line, full.score, full.win_in)
    assert pruned.nodes <= full.nodes


@pytest.mark.parametrize(("game", "options"), VARIANTS)
@settings(max_examples=10)
@given(seed=seeds)
def test_the_terms_add_up_to_the_compiled_evaluation(game, options, seed):
    """One ply deep, each move's score is the evaluation of the position after it."""
    position, evaluation = random_position(seed, game, **options), evaluation_of(game)
    compiled = scores(make_bot("cutoff").choose(position, Limit(depth=1)))
    plain = scores(alphabeta(position, 1, evaluation, order=evaluation.moves))
    assert [score for score, _ in plain.values()] == sorted(
        (score for score, _ in compiled.values()), reverse=True
    )
    assert max(plain.values()) == (1, 1) or plain == compiled


@pytest.mark.parametrize(("game", "depth"), [("tictactoe", 3), ("gomoku", 2), ("ultimate", 3)])
@settings(max_examples=5)
@given(seed=seeds)
def test_alphabeta_with_the_evaluation_is_cutoff(game, depth, seed):
    position, evaluation = random_position(seed, game), evaluation_of(game)
    compiled = make_bot("cutoff").choose(position, Limit(depth=depth))
    plain = alphabeta(position, compiled.depth, evaluation, order=evaluation.moves)
    assert (plain.score, plain.win_in) == (compiled.score, compiled.win_in)


def test_tictactoes_cutoff_shows_the_documented_scores():
    positions = (new_game("tictactoe").play(move) for move in ("b3", "b2"))
    results = (make_bot("cutoff").choose(position, Limit(depth=1)) for position in positions)
    assert {one.score for result in results for one in result.candidates} == {-0.5, 0, 0.5}


def test_minimax_counts_the_compiled_nodes():
    position = new_game("tictactoe").play_all("b2 b3 a1")
    assert minimax(position).nodes == make_bot("minimax").choose(position).nodes


def test_no_evaluation_outweighs_a_win():
    position = new_game("tictactoe").play_all("a1 a3 b1 b3")
    result = alphabeta(position, 1, lambda position: -1)
    assert (str(result.move), result.win_in) == ("c1", 1)
    assert (result.candidates[1].score, result.candidates[1].win_in) == (1, None)


@pytest.mark.parametrize("guess", [1.5, -math.inf, math.nan, None, "0.5"])
def test_an_evaluation_out_of_range_is_refused(guess):
    with pytest.raises(InputError, match="not a number from -1 to"):
        alphabeta(new_game("tictactoe"), 1, lambda position: guess)


def test_the_order_changes_the_work_but_not_the_value():
    position, events = new_game("tictactoe").play_all("b2 b3"), []
    usual = alphabeta(position, observer=events.append)
    other = alphabeta(position, order=lambda position: position.legal_moves()[::-1])
    assert usual.win_in == other.win_in == 5
    assert other.nodes != usual.nodes == sum(isinstance(event, Entered) for event in events)
    cuts = [event for event in events if isinstance(event, CutOff)]
    assert len(cuts) == sum(one.cutoffs for one in usual.candidates)
    skipped = {(*cut.path, move) for cut in cuts for move in cut.skipped}
    assert not skipped & {event.path for event in events}


@settings(max_examples=8)
@given(seed=seeds)
def test_mcts_keeps_the_value_of_a_short_game(seed):
    position = random_game(seed, "tictactoe")[4]
    truth = make_bot("minimax").choose(position)
    assert scores(truth)[mcts(position, 400, seed).move][0] == truth.score


def test_mcts_repeats_and_follows_the_highest_bound():
    position, events = new_game("tictactoe"), []
    result = mcts(position, 60, seed=1, observer=events.append)
    assert result.candidates == mcts(position, 60, seed=1).candidates
    assert sum(one.nodes for one in result.candidates) == result.nodes == 60
    assert sum(isinstance(event, Credited) for event in events) == 60
    choices = [event for event in events if isinstance(event, Selected)]
    assert len(choices) > 50
    assert all(max(one.bounds, key=lambda b: b.total).move == one.path[-1] for one in choices)


@pytest.mark.parametrize("search", [minimax, alphabeta, mcts])
def test_bad_input_is_refused(search):
    with pytest.raises(GameOverError):
        search(new_game("tictactoe").play_all("a1 a3 b1 b3 c1"), 1)
    with pytest.raises(LimitError):
        search(new_game("tictactoe"), 0)
    with pytest.raises(InputError, match="no move"):
        search(new_game("tictactoe"), 1, order=lambda position: [])
