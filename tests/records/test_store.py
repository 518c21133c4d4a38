import json
import shutil
from dataclasses import replace

import pytest

from engines import Outcome, Side, new_game
from engines.play.results import record_against_bots
from engines.records import GameRecord
from engines.records.store import GameStore
from positions import DATA


def record_of(moves):
    return GameRecord(new_game("tictactoe").play_all(moves))


def test_version_1_opens_whole(tmp_path):
    store = GameStore(shutil.copytree(DATA / "store-v1", tmp_path / "games"))
    (unfinished,), (past,) = store.unfinished(), store.past()
    assert store.load_unfinished(unfinished.key) == GameRecord(
        new_game("ultimate", rule="most-boards", first_mark="O").play_all("e5 d6 b8"),
        ("mcts:nodes=100", "human"),
        date="2026-12-25T10:00:00+00:00",
    )
    assert store.load_past(past.key) == GameRecord(
        new_game("tictactoe", board="X.O/.../...").play_all("b2 c1"),
        ("human", "hard"),
        Outcome(Side.SECOND, "resignation"),
        "2026-12-25T09:00:00+00:00",
        "café",
    )
    assert record_against_bots([past]) == {"hard": {"lost": 1}}


def test_a_game_is_in_one_place_as_it_ends_and_is_undone():
    store, key = GameStore(), GameStore.new_key()
    for moves, places in (
        ("a1", (1, 0)),
        ("a1 b1 a2 b2 a3", (0, 1)),
        ("a1 b1", (1, 0)),
        ("", (0, 0)),
    ):
        store.save(key, record_of(moves))
        assert (len(list(store.unfinished())), len(list(store.past()))) == places


def test_two_copies_that_continue_one_game_both_keep_theirs():
    one, other, key = GameStore(), GameStore(), GameStore.new_key()
    one.save(key, record_of("a1"))
    other.save(other.claim(key), record_of("a1 b2"))
    one.save(key, record_of("a1 c3"))
    assert {str(one.load_unfinished(game.key).position.moves[-1]) for game in one.unfinished()} == {
        "b2",
        "c3",
    }


def test_a_damaged_file_is_set_aside_and_a_newer_one_left_alone(tmp_path):
    store, playing = GameStore(tmp_path), tmp_path / "playing"
    store.save("good", replace(record_of("a1"), comment="kept"))
    (playing / "cut.json").write_text('{"version": 1, "ga')
    (playing / "newer.json").write_text('{"version": 3}')
    assert [game.key for game in store.unfinished()] == ["good"]
    newer, damaged = store.take_problems()
    assert ("newer inarow" in newer, "damaged" in damaged) == (True, True)
    assert next(playing.glob("cut.json.*.damaged")).read_text() == '{"version": 1, "ga'
    assert (playing / "newer.json").exists()


@pytest.mark.parametrize(
    "newer",
    [
        {"options": {"rule": "caro"}},
        {"options": {"size": 40}},
        {"game": "connect6"},
        {"opening": {"rule": "soosyrv8", "decisions": [], "dealt": 0}},
    ],
    ids=str,
)
@pytest.mark.parametrize("folder", ["playing", "past"])
def test_a_game_on_terms_that_we_do_not_know_is_left_alone(tmp_path, folder, newer):
    store, path = GameStore(tmp_path), tmp_path / folder / "new.json"
    path.parent.mkdir()
    path.write_text(json.dumps({"version": 1, "game": "gomoku", "moves": ["h8"]} | newer))
    list(store.unfinished()), list(store.past())
    assert (store.load_unfinished("new"), store.load_past("new")) == (None, None)
    assert all("newer inarow" in problem for problem in store.take_problems() or [""])
    assert list(path.parent.iterdir()) == [path]
