"""Holds the master's incremental network to a fresh one, and its proofs to full-width search."""

import functools
import math

import numpy as np
import pytest
from hypothesis import given, settings

from engines import Limit, make_bot, new_game
from engines.bench.masters import read_puzzles
from engines.games import GAMES
from engines.search.compiler.jit import entry
from engines.search.masters.weights import load_record
from engines.ultimate.boards import board_and_cell
from engines.ultimate.kernel import state as states
from engines.ultimate.master import correction, network
from positions import DATA, random_game, seeds

every_rule = pytest.mark.parametrize("rule", list(GAMES["ultimate"].rules))
bot_named = functools.cache(make_bot)


@entry
def probe_fresh(state, net, accumulators):
    network.start_sums(state, net, accumulators)
    return network.evaluate(state, net, accumulators)


@entry
def probe_step(state, net, accumulators, move):
    network.make_move(state, net, accumulators, move)
    for side in range(2):
        network.update_sum(state, net, accumulators, move, side)
    return network.evaluate(state, net, accumulators)


@entry
def probe_correction(state, corrections, moves, error, times):
    for _ in range(times):
        left = error - correction.correction(corrections, state, moves)
        correction.note_error(corrections, state, moves, 128, left)
    return correction.correction(corrections, state, moves)


def test_a_correction_is_learned_and_carries_over_to_positions_that_are_alike():
    corrections = correction.Corrections.allocate()

    def after(moves, times=0):
        position = new_game("ultimate").play_all(moves)
        codes = [16 * board + cell for board, cell in map(board_and_cell, position.moves)]
        return probe_correction(
            states.load(position), corrections, np.array([0, *codes]), 60, times
        )

    learned = after("e5 d6", times=200)
    same_destination, same_large_board = after("f6 g9"), after("e5 f6")
    assert 60 >= learned > same_destination > same_large_board > 0
    assert learned > 45
    assert after("e5 d6 a9") == 0


def test_weights_from_53318ad_give_the_values_that_they_gave_there():
    weights = load_record(DATA / "53318ad/train-ultimate/best.npz", network.Weights)
    net, accumulators = network.build_network(weights), network.Accumulators.allocate()
    position = new_game("ultimate").play_all("e5 d6")
    logit, move = min(
        (probe_fresh(states.load(position.play(move)), net, accumulators)[0], str(move))
        for move in position.legal_moves()
    )
    assert (move, math.tanh(-logit / 2)) == ("a9", pytest.approx(0.132, abs=0.005))


@every_rule
def test_updates_give_what_a_fresh_start_gives(rule):
    net = network.build_network(load_record(network.SHIPPED_WEIGHTS, network.Weights))
    accumulators = network.Accumulators.allocate()
    for seed in range(10):
        start, *positions, _ = random_game(seed, "ultimate", rule=rule)
        fresh = [probe_fresh(states.load(position), net, accumulators) for position in positions]
        state = states.load(start)
        probe_fresh(state, net, accumulators)
        places = map(board_and_cell, positions[-1].moves)
        assert [
            probe_step(state, net, accumulators, 16 * board + cell) for board, cell in places
        ] == fresh


@every_rule
@settings(max_examples=40)
@given(seed=seeds)
def test_endgames_are_solved_as_full_width_search_solves_them(rule, seed):
    def open_cells(position):
        empty = position._empty_cells()
        return sum(board_and_cell(move)[0] not in position.closed_boards for move in empty)

    positions = random_game(seed, "ultimate", rule=rule)[:-1]
    position = min(positions, key=lambda one: abs(open_cells(one) - 14))
    claim = bot_named("master").choose(position, Limit(nodes=2_000_000))
    truth = bot_named("alphabeta").choose(position, Limit(depth=81))
    assert (claim.score, claim.nodes < 2_000_000) == (truth.score, True)
    assert abs(claim.win_in or 0) >= abs(truth.win_in or 0)


def test_the_reference_endgames_keep_their_values():
    for case in read_puzzles("ultimate_endgames"):
        if case["solver_nodes"] < 100_000:
            position = new_game("ultimate").play_all(case["moves"])
            result = bot_named("master").choose(position, Limit(nodes=5_000_000))
            assert result.score == case["value"]
            assert str(result.move) in case["best_moves"]
