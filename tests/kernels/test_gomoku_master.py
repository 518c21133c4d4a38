"""Holds the master's tables, defences and proofs to the plain rules and to full-width search."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

from engines import Limit, make_bot
from engines.games import GAMES, new_game
from engines.gomoku.kernel.stones import STRIDE, decode, encode
from engines.gomoku.master import board as boards
from engines.gomoku.master import candidates, correction, network
from engines.gomoku.master.parameters import SHIPPED_WEIGHTS, Weights
from engines.gomoku.master.patterns import FIVE, FOUR, UNSTOPPABLE
from engines.gomoku.master.training import TRAINER
from engines.search.compiler.jit import entry
from engines.search.masters.weights import load_record
from positions import crowded_game, seeds, winning_moves

every_rule = pytest.mark.parametrize("rule", list(GAMES["gomoku"].rules))


@entry
def probe_step(board, net, move):
    """Play a move, or with 0 take one back, and evaluate."""
    network.start_sums(board, net)
    if move:
        boards.play(board, move)
    else:
        boards.undo(board)
    return network.evaluate(board, net)


@entry
def probe_evaluate(board, net):
    network.start_sums(board, net)
    return network.evaluate(board, net)


@entry
def probe_defences(board, rows):
    candidates.defences(board, rows[0], rows[1])


@entry
def probe_correction(board, corrections, moves, error, times):
    for move in moves:
        boards.play(board, move)
    for _ in range(times):
        left = error - correction.correction(corrections, board)
        correction.note_error(corrections, board, 128, left)
    learned = correction.correction(corrections, board)
    for _ in moves:
        boards.undo(board)
    return learned


def board_for(position):
    board = boards.Board.allocate()
    boards.choose_rule(board, position)
    boards.load_position(board, position)
    return board


def network_for(board):
    net = network.Network.allocate()
    network.build_network(net, load_record(SHIPPED_WEIGHTS, Weights), board.stones)
    return net


def threat(board, side, move):
    return board.threats[side, *divmod(encode(move), STRIDE)]


@every_rule
@pytest.mark.parametrize("size", [9, 26])
@settings(max_examples=2)
@given(seed=seeds)
def test_moves_and_undos_leave_what_a_fresh_load_gives(rule, size, seed):
    positions = crowded_game(seed, rule, size)
    board, fresh = board_for(positions[0]), board_for(positions[0])
    net, other = network_for(board), network_for(board)
    steps = [(encode(position.moves[-1]), position) for position in positions[1:]]
    for move, position in steps + [(0, position) for position in positions[-2::-1]]:
        value = probe_step(board, net, move)
        boards.load_position(fresh, position)
        assert (value, board.key) == (probe_evaluate(fresh, other), fresh.key)
        assert np.array_equal(board.threats, fresh.threats)


def test_a_search_moves_an_uncertain_value_more_than_a_certain_one():
    play, random = TRAINER.player(load_record(SHIPPED_WEIGHTS, Weights), 500), Random(1)
    games = [turns for turns in (play(random) for _ in range(30)) if turns[0]["rule"] == 0]
    board = board_for(new_game("gomoku"))
    net, found = network_for(board), []
    for turns in games:
        position = new_game("gomoku")
        for turn in turns:
            boards.load_position(board, position)
            value, uncertainty = probe_evaluate(board, net)
            if turn["best"] >= 0 and abs(value) < 512:
                found.append((uncertainty, min(768, abs(int(turn["value"]) - value))))
            position = position.play(decode(int(turn["played"]), 0))
    uncertainties, surprises = np.transpose(found)
    calm, _, sharp = np.array_split(surprises[uncertainties.argsort(kind="stable")], 3)
    assert sharp.mean() > 2 * calm.mean()


def test_a_correction_is_learned_and_carries_over_to_lines_that_share_a_move():
    start = new_game("gomoku")
    board, corrections = board_for(start), correction.Corrections.allocate()

    def after(moves, times=0):
        codes = np.array([encode(move) for move in start.play_all(moves).moves])
        return probe_correction(board, corrections, codes, 60, times)

    learned = after("h8 i9", times=200)
    assert 45 < learned <= 60
    assert after("g7 i9") == after("h8 g7") == pytest.approx(learned / 3, abs=1)
    assert after("g7 j9") == after("g7 h8 i9") == 0


@every_rule
@settings(max_examples=6)
@given(seed=seeds)
def test_threats_mean_what_the_rules_say(rule, seed):
    position = next(one for one in crowded_game(seed, rule)[::-1] if not winning_moves(one))
    board, side = board_for(position), position.turn
    for move in position.legal_moves():
        after, level = position.play(move), threat(board, side, move)
        assert (level == FIVE) == bool(after.outcome and after.outcome.line)
        if level == FIVE:
            continue
        again = replace(after, turn=side, outcome=None)
        lines = [again.play(other).outcome for other in again.legal_moves()]
        fives = sum(outcome is not None and move in outcome.line for outcome in lines)
        assert (level >= FOUR) == (fives > 0)
        assert fives >= 2 or level != UNSTOPPABLE


@every_rule
@settings(max_examples=25)
@given(seed=seeds)
def test_every_move_outside_the_defences_leaves_the_threat(rule, seed):
    positions = crowded_game(seed, rule)
    board, rows = board_for(positions[0]), np.zeros((2, boards.ROWS), np.int64)
    for position in positions[::3]:
        boards.load_position(board, position)
        attacker = position.turn.opponent
        if (
            board.threats[attacker].max() != UNSTOPPABLE
            or board.threats[position.turn].max() == FIVE
        ):
            continue
        probe_defences(board, rows)
        for move in position.legal_moves():
            y, x = divmod(encode(move), STRIDE)
            if not rows[0, y] >> x & 1:
                boards.load_position(board, position.play(move))
                assert board.threats[attacker].max() == UNSTOPPABLE
                assert board.threats[position.turn].max() < FIVE


@every_rule
@settings(max_examples=15)
@given(seed=seeds)
def test_proofs_agree_with_full_width_search(rule, seed):
    master, referee = make_bot("master"), make_bot("alphabeta")
    for position in crowded_game(seed, rule, size=7)[14::4]:
        claim = master.choose(position, Limit(nodes=20_000))
        if claim.win_in is not None and abs(claim.win_in) <= 7:
            assert referee.choose(position, Limit(depth=abs(claim.win_in))).score == claim.score
        else:
            assert referee.choose(position, Limit(depth=3)).score < 1
