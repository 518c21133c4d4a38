"""`inarow trace`."""

import pytest

from commands import error_of, json_of, output_of
from engines.study.tracing import recording

OPENING = 'trace tictactoe --moves "b2 b3 a1"'


def nodes_of(tree):
    yield tree
    for child in tree["children"]:
        yield from nodes_of(child)


@pytest.mark.parametrize("bot", ["minimax", "alphabeta", "cutoff"])
def test_the_tree_holds_every_node_and_the_bots_own_value(bot):
    traced = json_of(f"{OPENING} --bot {bot}")
    played = json_of(f'move tictactoe --moves "b2 b3 a1" --bot {bot}')
    assert len(list(nodes_of(traced["tree"]))) == traced["nodes"] == traced["result"]["nodes"]
    assert traced["tree"]["score"] == traced["result"]["score"] == played["score"]
    assert any(node["skipped"] for node in nodes_of(traced["tree"])) == (bot != "minimax")


def test_the_order_changes_the_size_alone():
    best, worst = (json_of(f"{OPENING} --order {order}-first") for order in ("best", "worst"))
    assert best["tree"]["win_in"] == worst["tree"]["win_in"] == -4
    assert best["nodes"] < worst["nodes"]


def test_a_large_tree_is_folded():
    lines = output_of("trace tictactoe --moves b2").splitlines()
    assert len(lines) < 210
    assert any("positions folded" in line for line in lines)
    tree = json_of(f"{OPENING} --plies 1")["tree"]
    assert all(child["folded"] and not child["children"] for child in tree["children"])


def test_too_large_a_tree_is_refused_unless_nodes_are_given(monkeypatch):
    monkeypatch.setattr(recording, "most_nodes", lambda position: 100)
    assert "smaller --depth" in error_of("trace tictactoe")
    assert "stopped after 100 positions" in output_of("trace tictactoe --nodes 100")
    assert json_of("trace tictactoe --nodes 1")["result"] is None


def test_mcts_repeats_and_its_visits_add_up():
    command = "trace ultimate --moves e5 --bot mcts:nodes=30 --seed 3"
    tree = json_of(command)["tree"]
    assert tree == json_of(command)["tree"]
    assert sum(child["visits"] for child in tree["children"]) == tree["visits"] == 30
    assert "of 30 simulations" in output_of(command)


def test_the_network_shows_the_bots_own_values():
    tree = json_of("trace ultimate --moves e5 --bot neural")["tree"]
    played = json_of("move ultimate --moves e5 --bot neural")
    assert {one["move"]: one["score"] for one in tree["children"]} == {
        one["move"]: one["score"] for one in played["candidates"]
    }


def test_it_says_when_moves_are_left_out():
    assert "here, 24 of 224" in output_of("trace gomoku --moves h8 --depth 1")


def test_a_users_evaluation_is_traced(tmp_path):
    (tmp_path / "mine.py").write_text("def evaluate(position): return 0.125")
    text = output_of(f"{OPENING} --bot cutoff:evaluate={tmp_path / 'mine.py'} --depth 1")
    assert text.count("-0.125") == 8


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--bot master", "cannot be traced"),
        ("--bot neural", "only ultimate"),
        ("--order sideways", "unknown order"),
        ("--bot mcts --order best-first", "--order is for"),
        ("--bot mcts --nodes 9999", "5,000 simulations at most"),
        ('--moves "a1 a3 b1 b3 c1"', "the game is over"),
    ],
)
def test_bad_input(arguments, cause):
    assert cause in error_of(f"trace tictactoe {arguments}")
