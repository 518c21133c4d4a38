"""The shipped puzzles, and the command that finds them."""

import json
from collections import Counter
from random import Random

import pytest

from commands import error_of, json_of, output_of
from engines import Limit, Side, make_bot, new_game
from engines.games import GAMES
from engines.study.lines import JUDGE
from engines.study.puzzles.attempt import Attempt, Verdict
from engines.study.puzzles.puzzle import DEFENCE, Puzzle, shipped
from engines.tictactoe.solver import solve


@pytest.mark.parametrize(("game", "least"), [("gomoku", 800), ("ultimate", 300), ("tictactoe", 20)])
def test_there_are_enough_of_every_kind_and_no_two_alike(game, least):
    puzzles = shipped(game)
    wins = [one for one in puzzles if one.win_in]
    boards = {min(image.board for image in one.position.symmetries()) for one in puzzles}
    assert len(boards) == len(puzzles) > len(wins) >= least
    kinds = {(one.rule, one.position.turn) for one in wins if one.win_in == 3}
    assert len(kinds) == 2 * min(2, len(GAMES[game].rules) or 1)
    assert all(set(one.solutions) <= set(one.position.legal_moves()) for one in puzzles)


def test_some_wins_turn_on_a_forbidden_point():
    assert (
        Counter(theme for one in shipped("gomoku") for theme in one.themes)["forbidden point"] >= 20
    )


@pytest.mark.parametrize("game", ["gomoku", "ultimate"])
def test_there_are_enough_defences(game):
    assert sum(one.win_in is None for one in shipped(game)) >= 100


def test_gomokus_ask_something_and_the_easy_ones_are_open():
    puzzles = shipped("gomoku")
    threats = (one.position.threat_of(one.position.turn.opponent) for one in puzzles)
    assert not any(threat and threat.kind == "four" for threat in threats)
    assert max(len(one.moves) for one in puzzles if one.rating <= 900) <= 25


def check_exactly(puzzle):
    moves = solve(puzzle.position)
    if puzzle.win_in is None:
        assert [one.move for one in moves if one.score >= 0] == list(puzzle.solutions)
    else:
        assert puzzle.win_in == min(one.win_in for one in moves if one.score > 0)
        assert {one.move for one in moves if one.win_in == puzzle.win_in} == set(puzzle.solutions)


def test_tictactoes_are_exact():
    for puzzle in shipped("tictactoe"):
        check_exactly(puzzle)


def test_the_command_finds_exact_ones():
    lines = output_of("train puzzles tictactoe --games 40 --jobs 1").splitlines()
    assert len(lines) > 3
    for line in lines:
        check_exactly(Puzzle.from_json("tictactoe", json.loads(line)))


def test_plain_alphabeta_proves_ultimates_short_ones_and_finds_nothing_quicker():
    bot = make_bot("alphabeta")
    for puzzle in [one for one in shipped("ultimate") if one.win_in in (3, 5, 7)]:
        assert bot.choose(puzzle.position, Limit(depth=puzzle.win_in)).win_in == puzzle.win_in


@pytest.mark.parametrize("game", ["gomoku", "ultimate"])
def test_a_sample_is_won_by_following_the_hints(game):
    master = make_bot(JUDGE, 1)
    for puzzle in Random(1).sample([one for one in shipped(game) if one.win_in], 12):
        attempt = Attempt(puzzle)
        while not attempt.is_solved:
            judgement = attempt.judge(attempt.plan.move, master.choose)
            assert (judgement.verdict, judgement.scored_line.wins) == (Verdict.RIGHT, True)
            attempt.take(judgement)
        assert attempt.position.outcome.winner is puzzle.position.turn


def test_the_list_is_of_wins_that_a_program_can_set_up():
    listed = json_of("puzzles gomoku --rule renju")
    assert {tuple(one) for one in listed} == {
        ("rule", "size", "moves", "win_in", "solutions", "rating", "themes")
    }
    assert {(one["rule"], DEFENCE in one["themes"]) for one in listed} == {("renju", False)}
    turns = {new_game("gomoku", rule="renju").play_all(one["moves"]).turn for one in listed[:20]}
    assert turns == set(Side)
    assert "fork" in output_of("puzzles tictactoe")
    assert "no rule 'caro'" in error_of("puzzles gomoku --rule caro")
