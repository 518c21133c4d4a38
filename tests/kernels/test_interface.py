"""Holds each kernel to the plain rules."""

import numpy as np
import pytest
from hypothesis import given, settings

from engines import new_game
from engines.search import kernel as interface
from engines.search.compiler.jit import compiled, entry
from engines.search.kernel import DRAWN, LOST, MAX_MOVES, ONGOING, WON, kernel_for
from engines.search.minimax import list_moves
from engines.search.rng import Rng
from positions import VARIANTS, random_game, read_lines, seeds, stones, winning_moves


@entry
def probe_play(state, move):
    interface.play(state, move)


@entry
def probe_undo(state, move):
    interface.undo(state, move)


@entry
def probe_random_move(state, rng):
    return interface.random_move(state, rng)


@entry
def probe_evaluate(state):
    return interface.evaluate(state)


@compiled
def count_leaves(state, buffers, depth):
    if state.status != ONGOING:
        return 0
    count = interface.legal_moves(state, buffers[depth])
    if depth == 1:
        return count
    total = 0
    for move in buffers[depth, :count]:
        interface.play(state, move)
        total += count_leaves(state, buffers, depth - 1)
        interface.undo(state, move)
    return total


@entry
def probe_perft(state, buffers, depth):
    return count_leaves(state, buffers, depth)


def moves_of(state, position, promising_only=False):
    buffer, decode = np.zeros(MAX_MOVES, np.int16), kernel_for(position.game).decode
    codes = buffer[: list_moves(state, buffer, promising_only)].tolist()
    assert len(codes) == len(set(codes))
    return {decode(code, position.size): code for code in codes}


def load(position):
    return kernel_for(position.game).load(position)


def status_of(position):
    if position.outcome is None:
        return ONGOING
    return {None: DRAWN, position.turn: WON, position.turn.opponent: LOST}[position.outcome.winner]


@pytest.mark.parametrize(("game", "options"), VARIANTS)
@settings(max_examples=30)
@given(seed=seeds)
def test_a_game_played_and_undone_follows_the_rules(game, options, seed):
    *positions, last = random_game(seed, game, **options)
    state, trail = load(positions[0]), []
    for position, move in zip(positions, last.moves, strict=True):
        assert state.status == ONGOING
        moves = moves_of(state, position)
        assert (
            moves.keys() == set(position.legal_moves()) == moves_of(load(position), position).keys()
        )
        assert probe_evaluate(state) == probe_evaluate(load(position))
        trail.append((position, moves, moves[move]))
        probe_play(state, moves[move])
    assert state.status == status_of(last)
    for position, moves, code in reversed(trail):
        probe_undo(state, code)
        assert (state.status, moves_of(state, position)) == (ONGOING, moves)


@pytest.mark.parametrize(("game", "options"), VARIANTS)
@settings(max_examples=6)
@given(seed=seeds)
def test_promising_and_random_moves_are_legal(game, options, seed):
    rng = Rng.allocate()
    for position in random_game(seed, game, **options)[:-1]:
        state = load(position)
        legal, promising = moves_of(state, position), moves_of(state, position, promising_only=True)
        assert promising
        assert promising.keys() <= legal.keys()
        assert probe_random_move(state, rng) in legal.values()
        if wins := winning_moves(position):
            assert set(wins) & promising.keys()


def test_renju_fouls_match_the_reference_positions():
    for case in read_lines("renju_forbidden.jsonl"):
        position = new_game("gomoku", rule="renju").play_all(case["moves"])
        assert moves_of(load(position), position).keys() == set(position.legal_moves())


def test_the_corners_of_the_largest_board():
    position = stones("z26 y25 x24 w23 a1", "a26 b26 c26 z1 z2", size=26)
    state = load(position)
    probe_evaluate(state)
    (move, code), *others = moves_of(state, position, promising_only=True).items()
    assert (str(move), others) == ("v22", [])
    probe_play(state, code)
    assert state.status == LOST


def test_random_moves_are_uniform_on_a_free_move():
    state, rng = load(new_game("ultimate")), Rng.allocate()
    _, counts = np.unique(
        [probe_random_move(state, rng) for _ in range(16_200)], return_counts=True
    )
    assert len(counts) == 81
    assert 140 < counts.min() <= counts.max() < 260


@pytest.mark.parametrize("case", read_lines("ultimate_perft.jsonl"), ids=lambda case: case["note"])
def test_ultimate_move_counts(case):
    state = load(new_game("ultimate").play_all(case["moves"]))
    buffers = np.zeros((12, MAX_MOVES), np.int16)
    depths = range(1, len(case["perft"]) + 1)
    assert [probe_perft(state, buffers, depth) for depth in depths] == case["perft"]


@pytest.mark.parametrize(
    ("board", "value"), [(".../.../...", 0), (".../.X./...", -1), (".O./.X./...", 1)]
)
def test_tictactoe_evaluation_compares_the_ways_to_win(board, value):
    assert probe_evaluate(load(new_game("tictactoe", board=board))) == value


def test_gomoku_patterns_rank_as_players_rank_them():
    def worth(black, white="a1 a15 o1"):
        return probe_evaluate(load(stones(black, white)))

    open_three, closed_three = worth("g8 h8 i8"), worth("g8 h8 i8", "f8 a1 o1")
    assert open_three > closed_three > worth("g8 h8 o15") > worth("g8 c3 o15")
    assert worth("a1 a15 o1", "g8 h8 i8") < 0


@entry
def probe_play_out(state, rng, scratch):
    return interface.play_out(state, rng, scratch)


@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_a_playout_ends_as_the_same_random_moves_do(game, options):
    for seed in range(60 if game == "ultimate" else 5):
        positions = random_game(seed, game, **options)[:-1]
        state, (rng, twin) = load(positions[seed % len(positions)]), Rng.allocate_many(2)
        rng.state = twin.state = seed
        reward, sign = probe_play_out(state, rng, np.zeros(MAX_MOVES, np.int16)), 1
        while state.status == ONGOING:
            probe_play(state, probe_random_move(state, twin))
            sign = -sign
        assert reward == sign * {LOST: 1, DRAWN: 0, WON: -1}[state.status]
