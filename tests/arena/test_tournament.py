import json
import re
import signal
import subprocess

import pytest

from commands import error_of, json_of, output_of
from engines import new_game
from engines.arena.openings import read_openings
from engines.games import format_moves
from engines.records.formats import native
from engines.system.processes import module_command, module_environment
from processes import wait_until


def records(path):
    return [native.read(line) for line in path.read_text().splitlines()]


def test_each_opening_is_played_with_both_colours(tmp_path):
    out = tmp_path / "games.jsonl"
    result = json_of(f"match ultimate cutoff random --games 6 --depth 3 --seed 1 -j1 --out {out}")
    games = records(out)
    assert [game.players[0] for game in games] == ["cutoff", "random"] * 3
    openings = [game.position.moves[:4] for game in games]
    assert openings[::2] == openings[1::2]
    assert len(set(openings)) == 3
    assert result["wins"] == sum(
        game.outcome.winner == game.players.index("cutoff") for game in games
    )
    assert (result["wins"] + result["draws"] + result["losses"], result["forfeits"]) == (6, 0)
    assert result["elo_interval"][0] < result["elo"]
    assert result["bots"][0]["nodes_per_move"] > result["bots"][1]["nodes_per_move"]


def test_results_do_not_depend_on_jobs(tmp_path):
    def games(jobs):
        out = tmp_path / f"{jobs}.jsonl"
        output_of(
            f"tournament ultimate mcts cutoff random --games 4 --nodes 300 "
            f"--seed 5 -j{jobs} --out {out}"
        )
        return sorted((game.players, game.position.moves) for game in records(out))

    assert games(1) == games(3)


def test_a_perfect_bot_never_loses_to_its_opening():
    assert json_of("match tictactoe master random --games 100 -j1")["losses"] == 0


def test_sprt_stops_a_decided_match_at_the_same_game_on_any_number_of_jobs():
    one, two = (
        json_of(f"match tictactoe master random --sprt --seed 1 -j{jobs}") for jobs in (1, 2)
    )
    assert one["sprt"]["passed"]
    assert one["games"] == two["games"] < 60


def test_a_tournament_prints_standings_and_a_cross_table():
    command = "tournament tictactoe random master cutoff --games 20 --seed 1 -j1"
    result = json_of(command)
    assert result["standings"][-1]["bot"] == "random"
    assert result["cross_table"][0][1]["losses"] == result["cross_table"][1][0]["wins"] > 0
    assert "3 random" in output_of(command)


def test_ctrl_c_prints_the_result_so_far(tmp_path):
    out = tmp_path / "games.jsonl"
    arguments = f"match ultimate random random --games 1000000 -j2 --json --out {out}".split()
    with subprocess.Popen(
        module_command("tui", *arguments),
        env=module_environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        wait_until(lambda: out.exists() and out.read_text().count("\n") > 5)
        process.send_signal(signal.SIGINT)
        stdout, stderr = process.communicate(timeout=60)
    assert process.returncode == 130
    # The signal may come between the two games of a pair.
    assert re.fullmatch(
        rb"(The intervals leave out \d+ games? played with one colour only\.\n)?", stderr
    )
    assert 5 <= json.loads(stdout)["games"] <= len(records(out))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_openings_files_take_moves_and_offsets(tmp_path, encoding):
    path = tmp_path / "openings.txt"
    path.write_bytes("# two ways\r\nH8 i9\r\n\r\n0,0, 1,-1  # the same\r\n".encode(encoding))
    openings = read_openings(path, new_game("gomoku"))
    assert [format_moves(position.moves) for position in openings.listed] == ["h8 i9"] * 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("h8\nh8 h8", "line 2: move 2: h8 is already taken"),
        ("0,0, 1", "dx,dy pairs"),
        ("", "no openings"),
    ],
)
def test_bad_openings_files(tmp_path, content, cause):
    (tmp_path / "openings.txt").write_text(content)
    assert cause in error_of(f"match gomoku random random --openings {tmp_path}/openings.txt")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("tournament gomoku random", "two bots or more"),
        ("match gomoku neural random", "neural does not play gomoku"),
        ("match gomoku random random --games 0", "--games"),
        ("match tictactoe random random --opening-plies 9", "the game is over"),
        ("match gomoku random random --out /no/such/folder/games", "/no/such/folder/games"),
        ("match gomoku random gomocup", "needs path="),
        ("match gomoku random gomocup:path=./no-such-engine", "no-such-engine"),
        ("match gomoku random missing.py", "no bot file"),
    ],
)
def test_bad_input_is_refused_before_any_game(command, cause):
    assert cause in error_of(command)
