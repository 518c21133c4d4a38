import re

import pytest

import surface
from commands import error_of, json_of, output_of
from engines.bots import DEFAULT_OPPONENT
from tui.cli import play

OPPONENT = DEFAULT_OPPONENT


def test_version_and_help():
    assert re.fullmatch(r"inarow \d+\.\d+\.\d+\n", output_of("--version"))
    assert all(name in output_of("--help") for name in ("play", "bots", "move", "warmup", "bench"))


def test_bots():
    assert "alphabeta" in output_of("bots")
    assert {"master", "mcts"} <= {bot["name"] for bot in json_of("bots tictactoe")}


def test_move():
    result = json_of("move tictactoe --bot minimax --board XX./OO./...")
    assert (result["move"], result["line"], result["win_in"], result["score"]) == (
        "c3",
        ["c3"],
        1,
        1,
    )
    assert {"depth", "nodes", "seconds", "candidates"} <= result.keys()
    assert output_of("move gomoku -n 9 --bot cutoff --depth 1").startswith("e5\n")


def test_warmup_finds_everything_compiled():
    assert json_of("warmup")["mcts-ultimate"] is None


def test_bench_reports_figures_beside_targets():
    figures = json_of("bench speed")
    assert [figure["at_least"] for figure in figures] == [3, 20]
    assert "simulations/s" in figures[0]["note"]


@pytest.mark.parametrize(
    ("flags", "players"),
    [
        ("", ("human", OPPONENT)),
        ("-l", (OPPONENT, "human")),
        ("-l --second mcts", ("mcts", "human")),
        ("--first mcts", ("mcts", "human")),
        ("--second human", (OPPONENT, "human")),
        ("--second Master", ("human", "master")),
        ("--first human --second human", ("human", "human")),
        ("--first mcts --second cutoff:depth=2 --time 3", ("mcts:time=3", "cutoff:depth=2,time=3")),
    ],
)
def test_play_fills_the_seats(monkeypatch, flags, players):
    opened = []
    monkeypatch.setattr(play, "open_app", lambda record, *options: opened.append(record))
    output_of(f"play gomoku {flags}")
    assert opened[0].players == players


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("dance", "No such command"),
        ("move", "GAME"),
        ("move chess", "unknown game"),
        ("move gomoku --size big", "--size"),
        ("move gomoku --time -1", "zero or more"),
        ("move gomoku --moves 'h8 h8'", "move 2: h8 is already taken"),
        ("move tictactoe --board XXX/OO./...", "game is over"),
        ("play tictactoe --board XXX/.../...", "impossible board"),
        ("play gomoku --second nobody", "unknown bot"),
        ("play gomoku", "needs a terminal"),
        ("bench everything", "unknown benchmark"),
    ],
)
def test_bad_input_gets_one_line(command, cause):
    assert cause in error_of(command)


@pytest.mark.parametrize("command", [name[7:] for name in surface.commands()])
def test_help_shows_flags_as_flags_and_names_its_values(command):
    text = output_of(f"{command} --help")
    assert not re.search(r"<\w+( range)?>|\b(TEXT|INTEGER|FLOAT)\b", text)
    assert re.search(r"--help +-h +Show this", text)
    assert "--seed" not in text or re.search(r"--seed +N ", text)
