"""What the releases stored as files is moved into the library, whole."""

import json
import shutil
import subprocess
import sys

import pytest

from commands import json_of, notes_of
from engines import Outcome, Side, new_game
from engines.play.results import head_to_head, rating_history
from engines.records import GameRecord
from engines.records.library import Library, Query
from engines.study.puzzles.progress import ProgressStore
from engines.system.files import data_folder
from matches import loaded, shelved
from positions import DATA

COUNTS = {"past": 4, "playing": 2, "watched": 1, "studies": 1}


@pytest.fixture
def old_files(home):
    shutil.copytree(DATA / "f29c46f" / "data", home / "data")
    return {path: path.read_bytes() for path in data_folder().rglob("*.json")}


def counts():
    return {shelf: len(shelved(shelf)) for shelf in COUNTS}


def test_every_game_keeps_every_key_and_the_files_stay(old_files):
    records = json_of("library")
    assert counts() == COUNTS
    for path, content in old_files.items():
        assert path.read_bytes() == content
        if path.name != "puzzles.json" and not path.stem.endswith("fb0093"):
            assert json.loads(content) in records


def test_a_game_that_had_two_files_has_the_notes_of_both(old_files):
    (game,) = json_of("library --text 'written in the library'")
    assert (game["moves"][-1], game["first_ending"]["moves"][-1]) == ("a3", "b3")
    assert shelved("past")[0].id == shelved("playing")[1].id


def test_ratings_records_and_puzzles_are_as_they_were(old_files):
    library = Library()
    ratings = [rating.value for rating in rating_history(library, "tictactoe").values()]
    assert ratings == pytest.approx([922.414, 879.421, 920.139], abs=0.001)
    assert head_to_head(library, Query())["Bo", "Åsa"] == {"lost": 1}
    progress = ProgressStore(library, pytest.fail).progress("gomoku")
    stored = json.loads(old_files[data_folder() / "puzzles.json"])
    assert progress.to_json().items() >= stored["games"]["gomoku"].items()


def test_it_happens_once_so_a_deleted_game_stays_deleted(old_files):
    Library().delete(shelved("studies")[0].id)
    assert counts() == COUNTS | {"studies": 0}


def test_a_kill_half_way_leaves_it_all_to_be_done_again(old_files):
    script = (
        "import os; from engines.records.library import Library, Query, migration;"
        "migration._with_ending = lambda *_: os._exit(9); Library().find(Query())"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert counts() == COUNTS


def test_copies_that_start_at_once_migrate_it_once(old_files):
    script = (
        "from engines.records.library import Library, Query; input();"
        "print(len(Library().find(Query())))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    copies = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(3)]
    for copy in copies:
        print(file=copy.stdin, flush=True)
    assert [copy.communicate()[0] for copy in copies] == ["4\n"] * 3
    assert counts() == COUNTS


def test_the_first_store_opens_whole():
    shutil.copytree(DATA / "store-v1", data_folder() / "games")
    (unfinished,), (past,) = shelved("playing"), shelved("past")
    assert loaded(unfinished.id, "playing") == GameRecord(
        new_game("ultimate", rule="most-boards", first_mark="O").play_all("e5 d6 b8"),
        ("mcts:nodes=100", "human"),
        date="2026-12-25T10:00:00+00:00",
    )
    assert loaded(past.id) == GameRecord(
        new_game("tictactoe", board="X.O/.../...").play_all("b2 c1"),
        ("human", "hard"),
        Outcome(Side.SECOND, "resignation"),
        "2026-12-25T09:00:00+00:00",
        "café",
    )


@pytest.mark.parametrize("shelf", ["playing", "past"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"version": 1, "ga', "damaged"),
        ("[]", "damaged"),
        ('{"version": 3}', "newer inarow"),
        ('{"version": 1, "game": "connect6", "moves": []}', "newer inarow"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_stops_nothing(old_files, shelf, content, cause):
    path = data_folder() / "games" / shelf / "odd.json"
    path.write_text(content)
    said = notes_of("library")
    assert ("odd.json" in said, cause in said, path.read_text()) == (True, True, content)
    assert counts() == COUNTS
