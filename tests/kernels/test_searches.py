"""Holds the compiled searches to each other and to the plain rules."""

from random import Random

import pytest
from hypothesis import given, settings

from engines import Limit, make_bot, new_game
from engines.search import SearchRequest
from engines.search.mcts import MonteCarloSearch
from positions import VARIANTS, random_game, random_position, seeds, winning_moves


@pytest.mark.parametrize(("game", "options"), VARIANTS)
@settings(max_examples=15)
@given(seed=seeds)
def test_alphabeta_agrees_with_minimax(game, options, seed):
    position = random_position(seed, game, **options)
    limit = Limit(depth=3 if game == "gomoku" else 5)
    full, pruned = (
        make_bot(name, seed).choose(position, limit) for name in ("minimax", "alphabeta")
    )
    assert (pruned.move, pruned.score, pruned.win_in) == (full.move, full.score, full.win_in)
    assert pruned.nodes <= full.nodes


@pytest.mark.parametrize(("game", "options"), VARIANTS)
@settings(max_examples=8)
@given(seed=seeds)
def test_mcts_is_safe_after_one_simulation(game, options, seed):
    bot = make_bot("mcts", seed)
    for position in random_game(seed, game, **options)[-4:-1]:
        move = bot.choose(position, Limit(nodes=1)).move
        if wins := winning_moves(position):
            assert move in wins
        elif winning_moves(position.play(move)):
            assert all(winning_moves(position.play(other)) for other in position.legal_moves())


@settings(max_examples=25)
@given(seed=seeds)
def test_what_mcts_proves_is_true(seed):
    position = random_game(seed, "ultimate", rule="most-boards")[-6]
    guess = make_bot("mcts", seed).choose(position, Limit(nodes=20_000))
    if guess.win_in is not None:
        truth = make_bot("alphabeta").choose(position, Limit(depth=abs(guess.win_in)))
        assert truth.score == guess.score


def test_a_full_tree_goes_on_simulating():
    search = MonteCarloSearch("ultimate", Random(1), exploration=1.0, capacity=0)
    result = search.run(SearchRequest(new_game("ultimate"), Limit(nodes=30_000)))
    assert result.nodes == sum(candidate.nodes for candidate in result.candidates) == 30_000
    assert search.run(SearchRequest(new_game("ultimate"), Limit(depth=60))).depth < 60
