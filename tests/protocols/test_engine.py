"""inarow as an engine, under other programs' managers."""

import subprocess
import sys
import threading
import time

import pytest

from commands import json_of
from engines import Limit, SearchResult
from engines.bots.compiling import CompileJob
from engines.protocols.gomocup import GomocupServer
from engines.protocols.inbox import Inbox
from engines.protocols.player import Player
from engines.system.processes import module_command, module_environment


def conversation(script, spec="cutoff", limit=None, started=None):
    said, player = [], Player(spec, "gomoku", 1)
    player.wait(lambda: not CompileJob("master-gomoku", "gomoku", spec).is_done)
    GomocupServer(
        player, Inbox(script.split(";"), started), said.append, limit or Limit(depth=2), 1
    ).serve()
    return said


def answers(script, *arguments):
    return [line for line in conversation(script, *arguments) if not line.startswith("MESSAGE")]


@pytest.fixture
def limits(monkeypatch):
    """What the bot is given. It thinks until it is stopped, if that is longer than a minute."""
    given = []

    def choose(self, position, limit, stop, on_progress):
        given.append(limit)
        while (limit.time or 0) > 60 and not stop.is_set():
            threading.Event().wait(0.01)
        return SearchResult(position.legal_moves()[0])

    monkeypatch.setattr("engines.bots.shared.SharedBot.choose", choose)
    return given


FOUR_OF_OURS = "BOARD;0,0,1;1,0,1;2,0,1;3,0,1;0,5,2;1,5,2;2,5,2;9,9,2;DONE"


def test_the_server_answers_every_required_command():
    said = answers(
        f"ABOUT;INFO timeout_turn 500;start 21;;BEGIN;TAKEBACK 10,10;BEGIN;"
        f"RESTART;{FOUR_OF_OURS};DANCE;END;BEGIN"
    )
    assert said[0].startswith('name="inarow cutoff", version="')
    assert said[1:] == ["OK", "10,10", "OK", "10,10", "OK", "4,0", "UNKNOWN command 'DANCE'"]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("BEGIN", "START first"),
        ("START 99", "from 5 to 26"),
        ("START x", "not a board size"),
        ("RECTSTART 15,20", "square"),
        ("START 15;TURN 15,0", "not a square"),
        ("START 15;BEGIN;TURN 7,7", "already taken"),
        ("START 15;TAKEBACK 1,1", "no stone"),
        ("START 15;BOARD;1,1,3;DONE", "owner"),
        ("START 15;INFO rule 8;BEGIN", "rule 8"),
    ],
)
def test_the_server_reports_errors_and_goes_on(script, cause):
    *_, error, after = answers(f"{script};START 15")
    assert (error.split()[0], cause in error, after) == ("ERROR", True, "OK")


@pytest.mark.parametrize(
    ("settings", "most"),
    [
        ("timeout_turn 8000", 8),
        ("timeout_turn 90000;INFO time_left 200000", 10),
        ("timeout_turn 0", 0),
    ],
)
def test_the_server_keeps_within_the_clocks(limits, settings, most):
    answers(f"START 15;INFO {settings};BEGIN", "random")
    assert most / 2 < limits[0].time < most if most else limits[0].nodes


def test_starting_is_charged_to_a_question_that_was_waiting(limits):
    conversation(
        "START 15;INFO timeout_turn 30000;BEGIN;TURN 5,5",
        "random",
        started=time.perf_counter() - 20,
    )
    assert limits[0].time < 10 < 20 < limits[1].time


@pytest.mark.parametrize("stop", ["YXSTOP", "END"])
def test_a_stop_right_behind_its_question_is_heard(limits, stop):
    assert answers(f"START 15;INFO timeout_turn 999000;BEGIN;{stop}", "random") == ["OK", "0,0"]


def test_a_stop_before_a_question_is_not_for_it():
    inbox = Inbox(["BEGIN", "yxstop", "TURN 1,1"])
    assert [line.stop.is_set() for line in list(inbox)] == [True, False]


def test_while_it_compiles_a_stand_in_moves_and_says_so(monkeypatch):
    monkeypatch.setattr(CompileJob, "is_done", False)
    monkeypatch.setattr(CompileJob, "run", lambda job: threading.Event().wait(60))
    said = conversation(
        f"START 15;INFO timeout_turn 300;INFO max_memory 9000;{FOUR_OF_OURS}", "master"
    )
    assert (said[0], said[-1]) == ("OK", "4,0")
    assert ["cannot be honoured" in said[1], "master is still compiling" in said[2]] == [True] * 2


DOUBLE_THREE = "yxboard;6,7,1;0,0,2;8,7,1;2,0,2;7,6,1;4,0,2;7,8,1;6,0,2;done"


def test_what_yixin_board_sends():
    script = (
        f"yxshowinfo;start 15 15;info rule 2;{DOUBLE_THREE};yxshowforbid;yxnbest 3;yxshowforbid"
    )
    ok, forbidden, *thoughts, move, for_white = conversation(script, "master", Limit(depth=4))
    assert (ok, forbidden, for_white) == ("OK", "FORBID 0707.", "FORBID .")
    assert [line[:19] for line in thoughts[-3:]] == [
        f"MESSAGE ({rank}) depth 4" for rank in (1, 2, 3)
    ]
    assert f"line {move}" in thoughts[-3]


@pytest.mark.parametrize(
    ("stones", "squares"),
    [
        ("", 3),
        ("7,7;0,0;8,7;", 0),
        ("0,0;7,7;14,14;", 1),
        ("7,7;0,0;8,7;0,14;8,8;", 0),
        ("0,0;7,7;14,14;8,8;0,14;", 1),
    ],
)
def test_swap2_takes_the_better_colour(stones, squares):
    _, answer = answers(f"START 15;SWAP2BOARD;{stones}DONE", "master", Limit(nodes=2000))
    assert (answer.count(","), answer == "SWAP") == (squares, not squares)


def test_the_engine_command_over_real_pipes():
    script = f"START 15;INFO timeout_turn 200;{FOUR_OF_OURS};END;".replace(";", "\r\n")
    command = module_command("tui", "engine", "--bot", "mcts")
    done = subprocess.run(
        command, env=module_environment(), input=script.encode(), capture_output=True
    )
    said = [line for line in done.stdout.splitlines() if not line.startswith(b"MESSAGE")]
    assert (done.returncode, said, done.stderr) == (0, [b"OK", b"4,0"], b"")


def test_a_codingame_referee_can_run_our_bots():
    spec = f"'codingame:path={sys.executable} -m tui engine --bot medium --depth 3'"
    result = json_of(
        f"match ultimate {spec} random --rule most-boards --games 2 -j1 --seed 1 --margin 30"
    )
    assert (result["wins"], result["forfeits"]) == (2, 0)
