"""What a trace shows is true at every step."""

import pytest
from hypothesis import given, settings

from engines import Limit, new_game
from engines.search import SearchRequest
from engines.study.tracing import recording
from engines.study.tracing.orders import ORDERS
from engines.textbook import mcts
from positions import random_game, seeds
from tui.text.tracing.sentences import sentence
from tui.widgets.trace_board import scene


def traced(position, algorithm, order=ORDERS[0], **limit):
    return recording.trace_tree_search(SearchRequest(position, Limit(**limit)), algorithm, order)


def nodes_below(node):
    return [node, *(one for child in node.children for one in nodes_below(child))]


@pytest.mark.parametrize("order", ORDERS)
@settings(max_examples=8)
@given(seed=seeds)
def test_every_value_and_bound_of_alphabeta_holds_for_minimax(order, seed):
    position = random_game(seed, "tictactoe")[4]
    truth, pruned = traced(position, "minimax"), traced(position, "alphabeta", order)
    for node in nodes_below(pruned.root):
        shown, true = node.states[-1].value, truth.node(node.path).states[-1].value
        holds = {"=": true == shown, "<=": true <= shown, ">=": true >= shown}
        assert holds[node.relation_at(len(pruned.steps))]
        assert not node.states[-1].skipped or node.states[-1].alpha >= node.states[-1].beta


def test_memory_is_bounded_by_folding_and_every_step_can_still_be_shown(monkeypatch):
    position = new_game("tictactoe").play_all("b2 b3")
    whole = traced(position, "cutoff", depth=5)
    monkeypatch.setattr(recording, "MOST_STEPS", 300)
    folded = traced(position, "cutoff", depth=5)
    assert len(folded.steps) <= 300 < len(whole.steps)
    assert folded.result.candidates == whole.result.candidates
    steps = range(len(folded.steps))
    assert any("folded away" in text for text in [sentence(folded, step) for step in steps])
    for shown, labels in (scene(folded, step) for step in steps):
        assert set(labels) <= set(shown.legal_moves())


def test_a_recording_of_mcts_is_the_textbooks_search():
    position = new_game("tictactoe").play("b2")
    search = recording.MonteCarloRecording(position, seed=5)
    for _ in range(50):
        search.simulate()
    shown = {child.path[0]: child.states[-1] for child in search.trace.root.children}
    assert {move: (state.nodes, state.value) for move, state in shown.items()} == {
        one.move: (one.nodes, one.score) for one in mcts(position, 50, seed=5).candidates
    }
