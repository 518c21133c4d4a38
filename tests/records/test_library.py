"""The library keeps what is written to it, and says so when it cannot."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from commands import error_of, json_of, output_of
from engines import Outcome, Side, new_game
from engines.games import format_moves
from engines.play.actions import NextGame, Resign, TakeHelp
from engines.play.autosave import Autosave
from engines.records import HUMAN, GameRecord, read_records
from engines.records.library import Library, LibraryError, Query, Shelf
from engines.records.library.tables import WATCHED_KEPT
from matches import continued, loaded, match_of, play, saved, shelved, undo

WIN = "a1 b1 a2 b2 a3"


def record_of(moves, game="tictactoe", **terms):
    return GameRecord(new_game(game).play_all(moves), **terms)


class Reader:
    """Somebody who has a stored game open."""

    def __init__(self, game_id, shelf=Shelf.PAST):
        self.record, self.entry = Library().open(game_id, shelf)

    def node(self, moves):
        return self.record.root().follow(self.record.root().position.play_all(moves).moves)

    def write(self, moves, comment):
        node = self.node(moves)
        node.note = replace(node.note, comment=comment)
        self.entry.save(self.record)

    def delete(self, moves):
        node = self.node(moves)
        node.parent.children.remove(node)
        self.entry.save(self.record)


def comments(game_id, shelf="past"):
    nodes = loaded(game_id, shelf).root().subtree()
    return {format_moves(one.position.moves): one.note.comment for one in nodes if one.note.comment}


def test_a_game_moves_between_the_shelves_as_it_ends_and_is_undone():
    def counts():
        return len(shelved("playing")), len(shelved("past"))

    match = match_of()
    assert counts() == (0, 0)
    play(match, "a1")
    assert counts() == (1, 0)
    play(match, "b1 a2 b2 a3")
    assert counts() == (0, 1)
    undo(match)
    assert counts() == (1, 1)


def test_two_readers_keep_both_comments_and_each_can_change_their_own():
    game_id = Library().add(record_of(WIN))
    one, other = Reader(game_id), Reader(game_id)
    one.write("a1", "one")
    other.write("a1", "other")
    other.write("c3", "a variation")
    assert comments(game_id) == {"a1": "one\nother", "c3": "a variation"}
    one.write("a1", "changed")
    other.write("c3", None)
    assert comments(game_id) == {"a1": "other\nchanged"}


@pytest.mark.parametrize("deletes_first", [False, True])
def test_a_variation_that_one_deletes_stays_only_if_the_other_adds_to_it(deletes_first):
    game_id = Library().add(record_of(WIN))
    Reader(game_id).write("c3", "old")
    Reader(game_id).write("c2", "unwanted")
    one, other = Reader(game_id), Reader(game_id)
    steps = [lambda: one.write("c3 b2", "new"), lambda: [*map(other.delete, ("c3", "c2"))]]
    for step in reversed(steps) if deletes_first else steps:
        step()
    assert comments(game_id) == {"c3": "old", "c3 b2": "new"}


def test_a_game_that_was_deleted_comes_back_only_if_somebody_adds_to_it():
    reader = Reader(Library().add(record_of(WIN)))
    Library().delete(reader.entry.id)
    reader.entry.save(reader.record)
    assert shelved("past") == []
    reader.write("a1", "mine")
    assert comments(shelved("past")[0].id) == {"a1": "mine"}


def test_two_copies_that_play_on_differently_both_keep_their_games():
    one = match_of("a1")
    play(continued(one), "b2")
    play(one, "c3")
    games = (loaded(game.id, "playing") for game in shelved("playing"))
    assert [format_moves(game.position.moves) for game in games] == ["a1 c3", "a1 b2"]


def test_two_copies_that_play_on_after_the_end_count_it_once():
    one = match_of(WIN)
    undo(one)
    play(continued(one), "c1")
    play(one, "c2")
    (game,) = shelved("past")
    assert len(loaded(game.id).cursor().parent.children) == 3


def test_a_watched_game_with_a_comment_is_never_dropped():
    reader = Reader(match_of(WIN, ("easy", "easy")).saver.entry.id, Shelf.WATCHED)
    reader.write("a1", "a fine start")
    for _ in range(WATCHED_KEPT + 2):
        Library().add(record_of(WIN), Shelf.WATCHED)
    assert len(shelved("watched")) == WATCHED_KEPT + 1
    assert comments(reader.entry.id, "watched") == {"a1": "a fine start"}


def test_pages_and_counts_agree_with_the_whole_list():
    library = Library()
    for number in range(130):
        players = (HUMAN, ("easy", "Hard", "hard")[number % 3])
        verdict = Outcome(Side(number % 2), "resignation")
        library.add(
            record_of(
                "e5", ("gomoku", "ultimate")[number % 5 == 0], players=players, verdict=verdict
            )
        )
    library.delete(shelved("past")[7].id)
    everything = list(library.find(Query()))
    for query, fits in {
        Query(): lambda game: True,
        Query(players=("HARD",)): lambda game: game.opponent != "easy",
        Query(players=("hard", "easy"), result="won"): lambda game: game.result == "won",
        Query(game="ultimate", players=("easy",), result="lost"): lambda game: (
            (game.game, game.opponent, game.result) == ("ultimate", "easy", "lost")
        ),
    }.items():
        games, expected = library.find(query), list(filter(fits, everything))
        assert (len(games), games.between(3, 103)) == (len(expected), expected[3:103])


@pytest.fixture
def troubled():
    """Return a match with one saved move, its library, and the failures that are reported."""
    library, failures = Library(patience=0), []
    autosave = Autosave(library, lambda error: failures.append(str(error)))
    match = play(saved(record_of("", players=(HUMAN, "easy")), autosave=autosave), "a1")
    return match, autosave, failures


def test_what_a_locked_library_refused_is_saved_later(troubled):
    match, autosave, failures = troubled
    with closing(sqlite3.connect(autosave.library.database.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        play(match, "b2").submit(NextGame())
        play(match, "c3")
    assert "is locked by another program" in failures[0]
    autosave.flush()
    assert [game.move_count for game in (*shelved("past"), *shelved("playing"))] == [2, 1]


def test_a_full_disk_changes_nothing(troubled):
    match, autosave, failures = troubled
    autosave.library.database.rows("PRAGMA max_page_count = 1")
    match.record.cursor().note = replace(match.record.cursor().note, comment="long " * 9000)
    play(match, "b2")
    assert ("the disk is full" in failures[0], shelved("playing")[0].move_count) == (True, 1)
    autosave.library.database.rows("PRAGMA max_page_count = 100000")
    autosave.flush()
    assert shelved("playing")[0].move_count == 2


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("PRAGMA user_version = 2", "newer inarow"), ("PRAGMA application_id = 7", "another program")],
)
def test_a_file_that_is_not_ours_to_change_is_left_alone(troubled, statement, cause):
    match, autosave, failures = troubled
    path = autosave.library.database.path
    with closing(sqlite3.connect(path)) as other:
        other.execute(statement)
    play(match, "b2")
    autosave.library.close()
    before = path.read_bytes()
    with pytest.raises(LibraryError, match=cause):
        Library().add(record_of(WIN))
    assert (cause in failures[0], cause in error_of("library")) == (True, True)
    assert path.read_bytes() == before


@pytest.fixture
def some_games():
    library = Library()
    library.add(record_of("h8 i9 j10", "gomoku", players=("Ann Lee", "Bo"), comment="Ünter uns"))
    library.add(GameRecord(new_game("gomoku", rule="renju").play("h8"), ("Anna", "master:time=2")))
    library.add(record_of("h8 i10", "gomoku"), Shelf.STUDIES)
    undo(match_of(WIN))


@pytest.mark.parametrize(
    ("flags", "lengths"),
    [
        ("", [4, 1, 3, 2]),
        ("--shelf playing", [4]),
        ("--shelf Studies", [2]),
        ("--game gomoku --rule RENJU", [1]),
        ("--player ann", [3]),
        ("--player master", [1]),
        ("--player nobody", []),
        ("--text 'uns üNTER'", [3]),
        ("--text %", []),
        ("--moves H8,i9", [3]),
        ("--moves 'h8 i1'", []),
    ],
)
def test_the_command_filters_and_prints_whole_records(some_games, flags, lengths):
    assert [len(game["moves"]) for game in json_of(f"library {flags}")] == lengths


@pytest.mark.parametrize("name", ["all.json", "all.jsonl"])
def test_an_export_holds_every_game_and_replaces_nothing_unasked(some_games, tmp_path, name):
    assert "Ann Lee" in output_of("library")
    assert "Exported 4 games" in output_of(f"library --out {tmp_path / name}")
    assert read_records(tmp_path / name)[0].first_ending.outcome.winner is Side.FIRST
    assert "--force" in error_of(f"library --out {tmp_path / name}")
    assert "library itself" in error_of(f"library --force --out {Library().database.path}")
    output_of(f"library --player bo --force --out {tmp_path}/one.json")
    assert json.loads((tmp_path / "one.json").read_text())[0]["comment"] == "Ünter uns"


@pytest.mark.parametrize("flags", ["--shelf top", "--game chess", "--rule caro", "--moves hello"])
def test_a_filter_that_means_nothing_is_refused(flags):
    assert flags.split()[1] in error_of(f"library {flags}")


def test_an_export_goes_back_on_its_shelves_once(some_games, tmp_path, monkeypatch):
    def shelves():
        return [sorted(game.move_count for game in shelved(shelf)) for shelf in Shelf]

    before, file = shelves(), tmp_path / "all.jsonl"
    output_of(f"library --out {file}")
    assert json_of(f"import {file}")["added"] == 0
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "another"))
    assert [json_of(f"import {file}")["added"] for _ in range(2)] == [4, 0]
    assert shelves() == before
    assert not any(game.may_be_rated for game in shelved("past"))


def test_a_past_game_is_given_as_it_counts(tmp_path):
    undo(match_of(WIN))
    assert json_of("library --shelf past")[0]["result"] == "first"
    output_of(f"library --out {tmp_path}/one.txt")
    assert WIN in (tmp_path / "one.txt").read_text()


@pytest.mark.parametrize(("is_before_the_end", "helps"), [(True, {"hint"}), (False, set())])
def test_a_hint_in_another_copy_counts_only_before_the_end(is_before_the_end, helps):
    one = match_of("a1 b2")
    other = continued(one)
    steps = [lambda: other.submit(TakeHelp("hint")), lambda: one.submit(Resign(0))]
    for step in steps if is_before_the_end else reversed(steps):
        step()
    undo(one)
    assert [game.helps for game in shelved("past")] == [helps]


def test_play_goes_on_in_a_new_file_once_a_damaged_one_is_moved_away(troubled):
    match, autosave, failures = troubled
    path = autosave.library.database.path
    autosave.library.close()
    path.write_bytes(path.read_bytes()[:4096] + b"x" * 60_000)
    play(match, "b2")
    path.rename(path.with_name("kept"))
    Library().add(record_of(WIN))
    autosave.flush()
    assert ("damaged" in failures[0], len(shelved("past")), len(shelved("playing"))) == (True, 1, 1)
