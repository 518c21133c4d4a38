"""Holds the masters' 16-bit networks to the same networks in floating point."""

from random import Random

import numpy as np
import pytest

from engines import new_game
from engines.games import GAMES
from engines.gomoku.kernel.stones import board_points, encode
from engines.gomoku.master import accumulator, parameters
from engines.gomoku.master import board as boards
from engines.gomoku.master import network as gomoku
from engines.search.compiler.jit import entry
from engines.search.masters.context import _LARGEST_GUESS, VALUE_PER_LOGIT
from engines.search.masters.weights import load_record
from engines.ultimate.boards import board_and_cell
from engines.ultimate.kernel import state as states
from engines.ultimate.master import network as ultimate
from float_networks import gomoku_logits, ultimate_logits
from positions import random_game

SCATTERED = (
    "h21 l4 m24 d16 r22 r7 w9 u8 z1 c11 j18 t23 o7 d25 r11 k9 n2 c26 a8 u16 h17 a2 e22 y14 h25 x26 "
    "c25 f4 k26 s11 z18 l9 j25 w5 i17 g8 r6 c3 u17 j12 s17 e17 i7 f14 z26 n3 j22 w19 q14 g21 e12 "
    "j5 b8 s5 c18 b13 e14 h1 n5 w10 m1 r25 u6 o16 m9 z9 l19 y11"
)


@entry
def probe_gomoku(board, net, points, logits, corrections):
    gomoku.start_sums(board, net)
    value, _ = gomoku.evaluate(board, net)
    policy = gomoku.policy_weights(board, net)
    weights = gomoku.reranking_weights(board, net)
    for index in range(len(points)):
        corrections[index] = gomoku.logit_correction(board, net, weights, points[index])
        logits[index] = gomoku.move_logit(board, net, policy, points[index])
    return value, accumulator.needs_wide_lines(net.sides[board.turn])


@entry
def probe_step(board, move):
    """Play a move, or with 0 take one back."""
    if move:
        boards.play(board, move)
    else:
        boards.undo(board)


@entry
def probe_ultimate(state, net, accumulators, moves, logits):
    ultimate.start_sums(state, net, accumulators)
    value, _ = ultimate.evaluate(state, net, accumulators)
    ultimate.start_move_logits(state, net, accumulators)
    for index in range(len(moves)):
        logits[index] = ultimate.move_logit(state, net, accumulators, moves[index])
    return value


def assert_close(found, exact, largest, slack=0.1):
    """Rounding costs a little of the largest number involved. A wrapped sum costs many logits."""
    assert np.abs(found - exact).max() <= slack + 0.05 * largest


def check_gomoku(weights, position, steps=(), slack=0.1):
    """Compare both networks after each step, and return whether the lines were ever wide."""
    board, net = boards.Board.allocate(), gomoku.Network.allocate()
    boards.choose_rule(board, position)
    gomoku.build_network(net, weights, board.stones)
    boards.load_position(board, position)
    points, was_wide = np.array(board_points(position.size)), False
    for step in (None, *steps):
        if step is not None:
            probe_step(board, step)
        logits, corrections = np.zeros((2, len(points)))
        value, is_wide = probe_gomoku(board, net, points, logits, corrections)
        exact_value, exact_logits, exact_corrections = gomoku_logits(weights, board)
        largest = np.abs(exact_logits).max()
        assert_close(logits, exact_logits, largest, slack)
        assert_close(corrections, exact_corrections, np.abs(exact_corrections).max(), slack)
        bound = _LARGEST_GUESS / VALUE_PER_LOGIT
        assert_close(
            value / VALUE_PER_LOGIT, np.clip(exact_value, -bound, bound), abs(exact_value), slack
        )
        was_wide |= is_wide
    return was_wide


def shipped_gomoku(rule="freestyle"):
    file = parameters.RENJU_WEIGHTS if rule == "renju" else parameters.SHIPPED_WEIGHTS
    return load_record(file, parameters.Weights)


def on_the_grid(weights):
    """Round the points' vectors as the network does, since that error adds up over the board."""
    more = weights.refinements
    vectors = weights.views, more.role_views, more.slant_views
    for values in (*vectors, weights.head.point_bias, more.line_bias):
        values[...] = np.rint(values * 128) / 128
    return weights


def scattered(size, rule, count, seed):
    position, random = new_game("gomoku", size=size, rule=rule), Random(seed)
    while len(position.moves) < count:
        after = position.play(random.choice(position.legal_moves()))
        position = position if after.outcome else after
    return position


def test_scattered_stones_on_the_largest_board_do_not_wrap_around():
    check_gomoku(shipped_gomoku(), new_game("gomoku", size=26).play_all(SCATTERED), slack=0.3)


@pytest.mark.parametrize("size", GAMES["gomoku"].sizes)
def test_gomoku_agrees_with_floating_point_on_every_size(size):
    for seed, rule in enumerate(GAMES["gomoku"].rules):
        for share in (0.05, 0.1, 0.25):
            check_gomoku(
                on_the_grid(shipped_gomoku(rule)), scattered(size, rule, int(share * size**2), seed)
            )


@pytest.mark.parametrize("factor", [4, 100])
def test_larger_weights_cost_precision_only_through_moves_and_takebacks(factor):
    weights, position = shipped_gomoku(), scattered(26, "freestyle", 60, 1)
    weights.views *= factor
    moves = [encode(move) for move in Random(1).sample(position.legal_moves(), 6)]
    assert check_gomoku(weights, position, [*moves, 0, 0, 0, moves[-1], 0, 0, 0, 0], slack=0.5)


@pytest.mark.parametrize("part", ["views", "neighbours", "own"])
def test_a_reranker_with_large_weights_does_not_wrap_around(part):
    weights = on_the_grid(shipped_gomoku())
    weights.reranker[part] *= 30
    check_gomoku(weights, scattered(15, "freestyle", 60, 2), slack=0.5)


@pytest.mark.parametrize("factor", [1, 200])
@pytest.mark.parametrize("rule", GAMES["ultimate"].rules)
def test_ultimate_agrees_with_floating_point(rule, factor):
    weights = load_record(ultimate.SHIPPED_WEIGHTS, ultimate.Weights)
    weights.cells *= factor
    net = ultimate.build_network(weights)
    sums = ultimate.Accumulators.allocate()
    for position in random_game(1, "ultimate", rule=rule)[:-1]:
        state = states.load(position)
        moves = np.array(
            [16 * board + cell for board, cell in map(board_and_cell, position.legal_moves())]
        )
        logits = np.zeros(len(moves))
        value = probe_ultimate(state, net, sums, moves, logits)
        exact_value, exact_logits = ultimate_logits(weights, state, moves)
        assert_close(value, exact_value, 1)
        assert_close(logits, exact_logits, np.abs(exact_logits).max())
