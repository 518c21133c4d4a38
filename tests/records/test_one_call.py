"""Reading or writing a file of games in one call."""

import pytest

from engines import RecordError, new_game
from engines.records import read_records, write_records

GAMES = [new_game("gomoku").play_all(moves) for moves in ("h8 i9", "a1 o15 c3")]


@pytest.mark.parametrize(
    ("name", "count"), [("a.json", 2), ("a.jsonl", 2), ("a", 2), ("a.SGF", 2), ("a.psq", 1)]
)
def test_what_is_written_is_read(name, count, tmp_path):
    write_records(tmp_path / name, iter(GAMES[:count]))
    records = read_records(tmp_path / name, rule="freestyle")
    assert [record.position for record in records] == GAMES[:count]


def test_a_guess_is_a_warning(tmp_path):
    path = tmp_path / "moves.log"
    write_records(path, GAMES[0], format_name="text")
    with pytest.warns(UserWarning, match="read as gomoku"):
        read_records(path, rule="freestyle")
    assert read_records(path, game="gomoku", size=9, rule="renju")[0].position.size == 9


def test_a_damaged_game_is_named(tmp_path):
    path = tmp_path / "games.jsonl"
    write_records(path, GAMES)
    path.write_text(path.read_text().replace("o15", "a1"))
    with pytest.warns(UserWarning, match=r"games.jsonl: game 2, move 2: a1 is already taken"):
        read_records(path)
    path.write_text(path.read_text().replace('["a1", "a1", "c3"]', "7"))
    with pytest.raises(RecordError, match=r"game 2 of .*games.jsonl: moves must be a list"):
        read_records(path)


@pytest.mark.parametrize(
    ("name", "games", "cause"),
    [
        ("a.txt", GAMES, "holds one game"),
        ("a.doc", GAMES, "unknown format"),
        ("a.sgf", [*GAMES, new_game("ultimate")], "Gomoku only"),
        ("a.json", [], "no game"),
        ("a.json", None, "a record or a position"),
    ],
)
def test_a_refusal_leaves_the_file_alone(name, games, cause, tmp_path):
    (tmp_path / name).write_text("before")
    with pytest.raises(RecordError, match=cause):
        write_records(tmp_path / name, games)
    assert (tmp_path / name).read_text() == "before"
