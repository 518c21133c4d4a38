import threading
from random import Random

import pytest

from engines import Limit, make_bot, new_game
from engines.bench.masters import _middlegames, read_puzzles
from engines.gomoku.master.parameters import RENJU_WEIGHTS, SHIPPED_WEIGHTS
from engines.study.puzzles.puzzle import shipped
from positions import read_lines, stones

TACTICS = [case for case in read_puzzles("gomoku_tactics") if case["double_checked"]]


@pytest.mark.parametrize(
    "case",
    [case for case in TACTICS if case["win_in_plies"] <= 13][::3],
    ids=lambda case: str(case["win_in_plies"]),
)
@pytest.mark.parametrize("threads", [1, 3])
def test_a_claimed_win_is_delivered_in_time(case, threads):
    position, attacker, defender = (
        new_game("gomoku").play_all(case["moves"]),
        make_bot(f"master:lines=2,threads={threads}"),
        make_bot("master"),
    )
    promise = attacker.choose(position, Limit(nodes=1_000_000)).win_in
    assert promise > 0
    winner, last_ply = position.turn, len(position.moves) + promise
    while position.outcome is None:
        bot, nodes = (attacker, 1_000_000) if position.turn is winner else (defender, 20_000)
        position = position.play(bot.choose(position, Limit(nodes=nodes)).move)
    assert (position.outcome.winner, len(position.moves) <= last_ply) == (winner, True)


def test_in_ultimate_it_looks_on_for_the_quickest_win():
    master = make_bot("master", 1)
    short = [puzzle for puzzle in shipped("ultimate") if 0 < (puzzle.win_in or 0) <= 7]
    for puzzle in Random(1).sample(short, 60):
        master.new_game()
        assert master.choose(puzzle.position, Limit(nodes=200_000)).win_in == puzzle.win_in


@pytest.mark.parametrize("game", ["gomoku", "ultimate"])
def test_helper_threads_search_too_and_end_with_the_search(game):
    position, before = new_game(game).play_all("e5 d6"), threading.active_count()
    result = make_bot("master:threads=2,variety=0").choose(position, Limit(nodes=100_000))
    assert (result.nodes > 100_000, threading.active_count()) == (True, before)
    assert position.play_all(result.line).moves[2] == result.move


def test_a_forced_move_is_answered_at_once():
    result = make_bot("master").choose(stones("a1 c1 h8 o9", "a3 b3 d3 e3"), Limit(time=600))
    assert (str(result.move), result.depth <= 3) == ("c3", True)


@pytest.mark.parametrize(
    ("white", "blocks"),
    [("e5 f5 g5 h5", {"d5", "i5"}), ("e5 f5 g5 k10 k11 k12", {"d5", "h5", "k9", "k13"})],
)
def test_when_lost_it_still_blocks(white, blocks):
    black = " ".join(["a1", "h1", "o1", "o8", "o15", "a15"][: len(white.split())])
    result = make_bot("master").choose(stones(black, white), Limit(nodes=50_000))
    assert (str(result.move) in blocks, result.score) == (True, -1)


def test_white_wins_renju_by_a_four_that_black_may_not_block():
    position = stones("f8 g8 h9 h10 c3", "d4 e5 f6 a15", rule="renju")
    result = make_bot("master").choose(position, Limit(nodes=5000))
    assert (str(result.move), result.win_in) == ("g7", 3)


def test_several_lines():
    result = make_bot("master:lines=4").choose(new_game("gomoku").play_all("h8 i9"), Limit(depth=5))
    scores = [candidate.score for candidate in result.candidates]
    assert len({candidate.move for candidate in result.candidates}) == 4
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize(
    "options", [{"size": 26}, {"rule": "standard"}, {"rule": "renju"}], ids=str
)
def test_it_beats_cutoff_as_white(options):
    position, bots = (
        new_game("gomoku", **options),
        (make_bot("cutoff:depth=2", 1), make_bot("master:nodes=10000")),
    )
    while position.outcome is None:
        position = position.play(bots[position.turn].choose(position).move)
    assert position.outcome.winner == 1


@pytest.mark.parametrize("case", read_lines("fingerprints.jsonl"), ids=lambda case: case["game"])
def test_the_search_visits_the_same_nodes_on_every_machine(case):
    """These change only when the search or the weights are meant to."""
    position = new_game(case["game"], **case["options"]).play_all(case["moves"])
    result = make_bot("master", 1).choose(position, Limit(depth=case["depth"]))
    assert (result.nodes, str(result.move)) == (case["nodes"], case["move"])


@pytest.mark.parametrize(
    ("rule", "own", "other"),
    [("renju", RENJU_WEIGHTS, SHIPPED_WEIGHTS), ("freestyle", SHIPPED_WEIGHTS, RENJU_WEIGHTS)],
    ids=["renju", "freestyle"],
)
def test_the_rule_picks_the_network_unless_a_file_is_given(rule, own, other):
    def score(spec):
        bot = make_bot(f"{spec},variety=0")
        bot.choose(new_game("gomoku", rule="standard").play("h8"), Limit(depth=1))
        position = new_game("gomoku", rule=rule).play_all("g8 h9 i7 f9")
        return bot.choose(position, Limit(depth=3)).score

    assert score("master:lines=1") == score(f"master:weights={own}")
    assert score("master:lines=1") != score(f"master:weights={other}")


def test_the_benchmarks_fingerprint_is_of_the_same_positions_every_time():
    assert _middlegames("ultimate") == _middlegames("ultimate")
