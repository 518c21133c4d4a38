import pytest

from commands import json_of, output_of
from engines import Limit, make_bot, new_game
from engines.arena import play_match
from engines.bots.profile import profile_of
from engines.games import format_moves, history
from engines.records import GameRecord, read_records, write_records
from engines.records.library import Library
from engines.study.faults import fault_in
from engines.study.hints import reason_for
from engines.study.lines import score_move, scored_line_of
from positions import random_game, stones


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (new_game("tictactoe", board="XX./OO./..."), "c3", "wins"),
        (new_game("tictactoe", board="X../.O./..X"), "b3", "threatens to win"),
        (
            new_game("tictactoe", board="X.O/.O./..X"),
            "a1",
            "blocks a line and makes a double threat",
        ),
        (stones("a1 c1 e9 o9", "a3 b3 d3 e3"), "c3", "blocks a four"),
        (stones("a1 e9 o9", "g8 h8 i8"), "j8", "blocks an open three"),
        (stones("f8 g8 h9 h10", "a1 a3 a5 a9"), "h8", "makes a double threat"),
        (stones("f8 g8 h8", "e8 a1 a5"), "i8", "makes a four"),
        (stones("h8", "h9"), "a1", ""),
        (
            stones("f8 g8 h9 h10 c3", "d4 e5 f6 a15", rule="renju"),
            "g7",
            "makes a four that Black may not block",
        ),
        (new_game("ultimate").play_all("e5 d6 b8 e6 e8"), "f6", "wins the centre board"),
        (
            new_game("ultimate").play_all("e5 d6 b8 e6 e8 f6"),
            "h8",
            "gives the opponent a free move",
        ),
    ],
)
def test_reasons(position, move, reason):
    assert reason_for(position, position.parse(move)) == reason


def test_a_forced_win_is_counted_in_the_winners_moves():
    position = stones("h8", "h9")
    assert reason_for(position, position.parse("a1"), win_in=5) == "forces a win in 3"


def test_a_review_of_tictactoe_is_exact(tmp_path):
    (tmp_path / "game.txt").write_text("b2 b3 a3 c1 a1 a2 c3")
    review = json_of(f"review {tmp_path}/game.txt")
    assert review["chances"] == [0.5, 0.5, 1, 1, 1, 1, 1, 1]
    assert [move["number"] for move in review["moves"] if move["grade"] == "blunder"] == [2]
    assert review["turning_point"] == 2
    assert review["moves"][1]["best"] in ("a1", "a3", "c1", "c3")
    assert "The turning point is move 2: b3 is a blunder" in output_of(
        f"review {tmp_path}/game.txt"
    )


def test_a_review_finds_the_win_that_was_thrown_away(tmp_path):
    (tmp_path / "game.txt").write_text("h8 h9 i8 i9 j8 j9 a1 k9 l9 g9")
    review = json_of(f"review {tmp_path}/game.txt --nodes 5000")
    assert (review["turning_point"], review["moves"][6]["best"] in ("g8", "k8")) == (7, True)


def test_a_forced_block_takes_its_chances_from_the_position_after_it(tmp_path):
    (tmp_path / "game.txt").write_text("h8 g8 i8 g9 j8 f10 k8 l8 h7")
    review = json_of(f"review {tmp_path}/game.txt --nodes 5000")
    assert 0 < review["chances"][7] == review["chances"][8] < 1


@pytest.mark.parametrize("game", ["gomoku", "ultimate"])
def test_chances_are_fitted_to_results(game):
    # With fewer games, luck moves a band's score by more than the margin here.
    bands = json_of(f"train chances {game} --games 300 --nodes 300 --seed 0")["bands"]
    assert bands[0][1] < 0.35 < 0.65 < bands[-1][1]


FORBIDDEN_BLOCK = "g8 d4 i8 e5 c3 f6 h7 a15 h9 g7"


@pytest.mark.parametrize("bot", ["master", "master:lines=4"])
def test_a_four_whose_block_is_forbidden_is_a_proven_loss_with_its_reason(bot):
    command = f"move gomoku --rule renju --bot {bot} --moves '{FORBIDDEN_BLOCK}'"
    result = json_of(command)
    assert (result["score"], result["win_in"], result["candidates"][0]["win_in"]) == (-1, -2, -2)
    assert "Black's only block, h8, is forbidden: it makes a double three." in output_of(command)


def test_a_review_credits_the_four_that_cannot_be_blocked(tmp_path):
    (tmp_path / "game.txt").write_text(f"# gomoku rule=renju\n{FORBIDDEN_BLOCK}")
    last = json_of(f"review {tmp_path}/game.txt --nodes 2000")["moves"][-1]
    assert (last["grade"], last["before"], last["after"]) == ("best", 1, 1)


def reviewed(tmp_path, moves, flags=""):
    (tmp_path / "game.txt").write_text(moves)
    return json_of(f"review {tmp_path}/game.txt --nodes 5000 {flags}")


def test_a_mistake_says_what_it_missed_and_shows_the_line(tmp_path):
    moves = "h8 h9 i8 i9 j8 j9 a1"
    last = reviewed(tmp_path, moves)["moves"][-1]
    assert last["explanation"].startswith("wastes the open three h8-j8: after ")
    assert new_game("gomoku").play_all([*moves.split(), *last["punishment"]]).outcome.winner == 1


@pytest.mark.parametrize(
    ("moves", "grade", "missed"),
    [("b1 c3", "best", None), ("b1 b2", "good", "quicker win"), ("b2 c1", "blunder", "win")],
)
def test_a_slower_win_and_a_missed_win_are_not_best(tmp_path, moves, grade, missed):
    last = reviewed(tmp_path, f"a3 a2 b3 {moves}")["moves"][-1]
    assert (last["grade"], last["missed"]) == (grade, missed)


def test_accuracy_leaves_out_the_moves_of_a_lost_game(tmp_path):
    assert reviewed(tmp_path, "b2 b3 a3 c1 a1 a2 c3")["accuracy"] == [1, 0.1]


def test_a_review_is_written_as_comments_and_variations_and_is_not_searched_again(tmp_path):
    first = reviewed(tmp_path, "h8 h9 i8 i9 j8 j9 a1", f"--out {tmp_path}/out.json")
    again = json_of(f"review {tmp_path}/out.json --out {tmp_path}/out.sgf")
    assert again["chances"] == pytest.approx(first["chances"], abs=1e-4)
    (record,) = read_records(tmp_path / "out.sgf")
    end = record.cursor()
    assert (len(record.position.moves), end.note.comment.count("a1 is a blunder")) == (7, 1)
    assert [len(list(end.continuation())), len(end.parent.children)] == [3, 2]
    assert record.tree.note.comment.startswith("Accuracy: Black")


def test_chances_can_be_checked_on_the_librarys_games():
    for seed in range(3):
        Library().add(GameRecord(random_game(seed, "ultimate")[-1]))
    check = json_of("train chances ultimate --library --check --nodes 300")
    assert (check["slope"], check["positions"] > 60) == (profile_of("ultimate").chances_slope, True)


def test_chances_can_be_checked_on_imported_games(tmp_path):
    records = [GameRecord(random_game(seed, "ultimate")[-1]) for seed in range(3)]
    write_records(tmp_path / "games.jsonl", records)
    output_of(f"import {tmp_path / 'games.jsonl'}")
    assert json_of("train chances ultimate --library --check --nodes 300")["positions"] > 60


def test_the_winner_by_a_foul_has_no_turning_point(tmp_path):
    assert (
        reviewed(tmp_path, "# gomoku rule=renju\ng8 a1 i8 c1 h9 e1 h7 g1 h8")["turning_point"]
        is None
    )


@pytest.mark.parametrize("game", ["gomoku", "ultimate"])
def test_no_move_gains_chances_and_no_best_move_loses_any(game, tmp_path):
    for record in play_match(game, "medium", "hard", games=2, seed=1).records:
        moves = reviewed(tmp_path, f"# {game}\n{format_moves(record.position.moves)}")["moves"]
        assert all(move["after"] <= move["before"] + 1e-9 for move in moves)
        best = [move for move in moves if move["grade"] == "best"]
        assert all(move["after"] == pytest.approx(move["before"]) for move in best)


@pytest.mark.parametrize(
    ("moves", "explanation"),
    [
        ("f6 f7 g7 g6 h8 a1", "leaves the open three f6-h8 unanswered"),
        ("h8 g8 i8 a1 j8 a3 k8 a5", "leaves the four h8-k8 unanswered"),
        ("h8 g8 i8 a1 j8 a3 k8 a5 o1", "misses the win: l8 completes the four h8-k8"),
    ],
)
def test_a_mistake_is_explained_by_what_is_on_the_board(moves, explanation):
    position = new_game("gomoku").play_all(moves)
    *_, before, _ = history(position)
    master = make_bot("master:lines=2", 1)
    best = scored_line_of(before, master.choose(before, Limit(nodes=5000)))
    played = score_move(before, position.moves[-1], master.choose, [(5000, 0)])
    assert fault_in(before, played, best).text == explanation
