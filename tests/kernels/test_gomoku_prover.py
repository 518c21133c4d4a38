"""Holds the prover's wins to the plain rules and to full-width search."""

import numpy as np
import pytest

from engines import Limit, make_bot, new_game
from engines.bench.masters import read_puzzles
from engines.games import GAMES, Side
from engines.gomoku.kernel.stones import STRIDE, encode
from engines.gomoku.master import board as boards
from engines.gomoku.master import plans, vcf
from engines.gomoku.master.patterns import FIVE, FOUR
from engines.gomoku.master.search import make_search
from engines.search.compiler.jit import entry
from engines.search.masters.context import UNDECIDED, SearchContext
from engines.search.values import plies_to_win
from positions import crowded_game, stones


@pytest.fixture(scope="module")
def proven_plies():
    search = make_search(None)

    def run(position, attacker, least_threat=0):
        search.load(position)
        search.forget()
        search.budget.node_limit, search.budget.exhausted = 2**60, False
        value = search.run_prover(attacker, 20_000, least_threat)
        return value and max(0, plies_to_win(value))

    return run


@pytest.mark.parametrize("rule", list(GAMES["gomoku"].rules))
def test_its_short_proofs_hold_against_every_move(rule, proven_plies):
    referee, checked = make_bot("alphabeta"), 0
    for seed in range(40):
        for position in crowded_game(seed, rule, size=7)[12::3]:
            for attacker, score in ((position.turn, 1), (position.turn.opponent, -1)):
                if 4 <= (plies := proven_plies(position, attacker)) <= 6:
                    assert referee.choose(position, Limit(depth=plies)).score == score
                    checked += 1
    assert checked > 10


def test_its_long_proofs_hold_against_the_masters_defence(proven_plies):
    attacker, defender, checked = make_bot("master"), make_bot("master"), 0
    for case in read_puzzles("gomoku_tactics")[::6]:
        position = new_game("gomoku").play_all(case["moves"])
        if promise := proven_plies(position, position.turn):
            winner, last_ply = position.turn, len(position.moves) + promise
            while position.outcome is None:
                bot, nodes = (attacker, 300_000) if position.turn is winner else (defender, 20_000)
                position = position.play(bot.choose(position, Limit(nodes=nodes)).move)
            assert (position.outcome.winner, len(position.moves) <= last_ply) == (winner, True)
            checked += 1
    assert checked > 3


def test_a_quiet_move_that_threatens_twice_wins_against_any_reply(proven_plies):
    """Nothing is forced, so every legal move has to be refuted."""
    black, white = "b2 c2 d2 e4 e5 l14 m14 n14 k12 k11", "a2 o14 a8 o8 h1 h15 a15 o1 g8 o5"
    position = stones(black, white, turn=Side.SECOND)
    assert proven_plies(position, 0) == 6


def test_an_even_position_has_no_proof(proven_plies):
    position = new_game("gomoku").play_all("h8 h9 i9 g7")
    assert [proven_plies(position, side) for side in range(2)] == [0, 0]


def test_held_to_fours_it_proves_a_vcf_but_no_win_that_needs_a_three(proven_plies):
    by_fours = stones("b2 c2 d2 e4 e5 e6", "a2 e7 o14 a8 o8 h15")
    by_threes = stones("f8 g8 h6 h7", "a1 o1 a15 o15")
    assert proven_plies(by_fours, 0, FOUR) == 3
    assert (proven_plies(by_threes, 0, FOUR), proven_plies(by_threes, 0) > 0) == (0, True)


@entry
def probe_zone(board, context, line, zone):
    """Return the length of the VCF that the side to move threatens, if it has a zone."""
    if boards.has_threat(board, 0, FIVE) or boards.has_threat(board, 1, FIVE):
        return 0
    if vcf.find_vcf(board, context, 0, 0, 1) == vcf.NO_WIN:
        return 0
    length = context.line_lengths[board.ply]
    for index in range(length):
        line[index] = context.lines[board.ply, index]
    return length if vcf.mark_relevant(board, line, length, zone) else 0


@entry
def probe_survives(board, context, line, length, defence):
    boards.pass_turn(board)
    is_legal = boards.is_legal(board, defence)
    boards.play(board, defence)
    value = vcf.repeat_vcf(board, context, line, length)
    boards.undo(board)
    boards.pass_turn(board)
    return not is_legal or vcf.NO_WIN < value < UNDECIDED


@pytest.mark.parametrize("rule", list(GAMES["gomoku"].rules))
def test_no_stone_outside_its_relevance_zone_spoils_a_vcf(rule):
    board, context, long_ones = boards.Board.allocate(), SearchContext.allocate(), 0
    context.budget.node_limit = 2**60
    boards.choose_rule(board, new_game("gomoku", size=10, rule=rule))
    for seed in range(30):
        for position in crowded_game(seed, rule, size=10)[10:]:
            boards.load_position(board, position)
            line, zone = np.zeros(64, np.int16), np.zeros(64, np.int64)
            if length := probe_zone(board, context, line, zone):
                long_ones += length >= 5
                for point in map(encode, position._empty_cells()):
                    row, column = divmod(point, STRIDE)
                    if not zone[row] >> column & 1:
                        assert probe_survives(board, context, line, length, point)
    assert long_ones > 5


@entry
def probe_doubt(board, memory, attacks, has_won):
    """Of the last attack, after the others."""
    plans.start_plan(memory, board.turn)
    for attack in attacks[:-1]:
        plans.extend_plan(memory, board, attack, True, 0)
        memory.steps[0] = memory.steps[1]
    if has_won:
        plans.note_win(memory, board, attacks[-1])
    return plans.doubt_of(memory, board, attacks[-1], 0)


def test_an_attack_is_doubted_less_in_line_with_the_last_ones_and_once_it_has_won():
    position, search, memory = (
        new_game("gomoku", size=26),
        make_search(None),
        plans.Plans.allocate(),
    )
    search.load(position)

    def doubt(attacks, has_won=False):
        points = np.array([encode(move) for move in position.play_all(attacks).moves])
        return probe_doubt(search.board, memory, points, has_won)

    unrelated = doubt("c3 h8 z1")
    assert doubt("c3 h8 l12") < doubt("c3 h8 c5") < unrelated == doubt("c3 h8 m13")
    assert doubt("c3 h8 z1", has_won=True) == 0 < doubt("c3 h9 z1") < unrelated
