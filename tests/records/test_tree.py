import json
import pickle
from dataclasses import replace
from random import Random

import pytest

from engines import new_game
from engines.records import GameRecord
from engines.records.formats import native
from engines.records.tree import Node, Note
from positions import shape


@pytest.mark.parametrize("seed", range(10))
def test_variations_and_notes_survive_a_file(seed):
    random, nodes = Random(seed), [Node.root(new_game("ultimate"))]
    for number in range(40):
        parent = random.choice(nodes)
        nodes.append(parent.play(random.choice(parent.position.legal_moves())))
        nodes[-1].note = Note(seconds=number / 2, score=-0.5, comment=f"[{number}]")
    record = GameRecord(random.choice(nodes).position, tree=nodes[0])
    copy = native.read(native.write(record))
    assert (copy, shape(copy.tree)) == (record, shape(nodes[0]))


def test_a_long_game_can_be_sent_to_another_process():
    start = new_game("gomoku", size=26)
    end = Node.root(start).follow(start.legal_moves())
    copy = pickle.loads(pickle.dumps(end))
    assert [node.move for node in copy.path()] == [node.move for node in end.path()]


def test_a_record_that_is_given_another_game_leaves_its_tree_behind():
    record = native.read(native.write(GameRecord(new_game("gomoku").play("h8"))))
    other = new_game("tictactoe").play("b2")
    assert replace(record, position=other).cursor().position == other


@pytest.mark.parametrize("value", ["mine", 7, [1, "two"], {"rule": 1}])
def test_somebody_elses_key_of_the_same_name_is_ignored_as_it_always_was(value):
    plain = {"version": 1, "game": "tictactoe", "moves": ["b2"]}
    keys = ("notes", "variations", "names", "score", "opening", "clock", "first_ending")
    assert native.read(json.dumps(plain | dict.fromkeys(keys, value))) == native.from_json(plain)
