"""inarow as an engine, under other programs' managers."""

import io
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commands import json_of
from engines import InputError, Limit, SearchResult, make_bot, new_game
from engines.bots.compiling import CompileJob
from engines.gomoku.gomocup.server import GomocupServer
from engines.protocols.inbox import LONGEST_LINE, Inbox
from engines.protocols.player import Player
from engines.system.processes import module_command, module_environment
from engines.ultimate.codingame import server as codingame
from processes import write_bot


def inbox_of(script, started=None):
    return Inbox(io.StringIO(script.replace(";", "\n")), started)


def conversation(script, spec="cutoff", limit=None, started=None):
    said = []
    with closing(Player(spec, "gomoku", 1)) as player:
        inbox = inbox_of(script, started)
        GomocupServer(player, inbox, said.append, limit or Limit(depth=2), 1).serve()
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
        f"ABOUT;INFO timeout_turn 500000;start 21;;BEGIN;TAKEBACK 10,10;BEGIN;"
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
    inbox = inbox_of("BEGIN;yxstop;TURN 1,1")
    assert [line.stop.is_set() for line in list(inbox)] == [True, False]


def test_it_compiles_before_it_answers_start_and_says_so(monkeypatch):
    compiled = []
    monkeypatch.setattr(CompileJob, "is_done", False)
    monkeypatch.setattr(CompileJob, "run", lambda job: compiled.append(job.engine))
    said = conversation(f"START 15;INFO max_memory 9000;{FOUR_OF_OURS}", "master")
    assert (said[0][:24], said[1], said[-1]) == ("MESSAGE compiling master", "OK", "4,0")
    assert (compiled, "cannot be honoured" in said[2]) == (["master-gomoku"], True)


@pytest.mark.parametrize("ending", ["", ";YXSTOP", ";END"])
def test_a_slow_bot_plays_its_own_first_move_however_little_time_is_left(tmp_path, ending):
    bot = write_bot(tmp_path / "slow.py", "time.sleep(0.3)\nreturn 'b3'", "import time")
    said = conversation(f"START 15;INFO timeout_turn 1;BEGIN{ending}", f"{bot}:deadline=60")
    assert (said[0][:15], said[1:]) == ("MESSAGE loading", ["OK", "1,12"])


def test_a_bot_that_cannot_load_is_an_error_and_nothing_plays_for_it(tmp_path):
    bot = write_bot(tmp_path / "broken.py", "return 'a1'", "import nowhere")
    said = answers("START 15;BEGIN", str(bot))
    assert [line[:40] for line in said] == ["ERROR the bot raised ModuleNotFoundError"] * 2


AFTER_A_PASS = "o15 c3 o13 d3 o11 e3 o9 g3 o7 h3 pass"


def test_white_is_still_white_after_black_has_passed():
    position = new_game("gomoku", rule="renju").play_all(AFTER_A_PASS)
    spec = f"gomocup:path={sys.executable} -m tui engine,depth=3,deadline=120"
    with closing(make_bot(spec)) as engine:
        assert str(engine.choose(position).move) == "f3"


@pytest.mark.parametrize("closing_pass", ["", "-1,-1,2;"])
def test_under_renju_the_first_stone_is_blacks_whatever_the_counts(closing_pass):
    pairs = zip((0, 2, 4, 6, 8), (2, 3, 4, 6, 7), strict=True)
    stones = "".join(f"14,{black},2;{white},12,1;" for black, white in pairs)
    assert answers(f"START 15;INFO rule 4;BOARD;{stones}{closing_pass}DONE", "master")[-1] == "5,12"


@pytest.mark.parametrize(
    "script",
    [
        "INFO rule 0;BEGIN;TURN 8,6",
        "INFO rule 1;BOARD;7,7,1;7,6,2;DONE",
        "INFO rule 0;BEGIN;BOARD;7,6,2;7,7,1;DONE",
        "INFO rule 0;BEGIN;YXBOARD;7,6,2;7,7,1;DONE;YXNBEST 1",
        "INFO rule 4;BEGIN;TURN 8,6",
        "INFO rule 4;BEGIN;TURN -1,-1",
        "INFO rule 4;YXBOARD;7,7,1;-1,-1,2;DONE;TAKEBACK -1,-1;TURN 8,6",
    ],
)
def test_the_master_keeps_to_the_proof_as_an_engine(script):
    said = conversation(f"START 15;{script}", "master")
    assert "value win in" in said[-2]


@pytest.mark.parametrize("stones", ["7,7,2;-1,-1,1;-1,-1,2", "0,0,1;1,0,1;5,5,2;6,5,2"])
def test_stones_that_make_no_game_are_still_answered(stones):
    said = answers(f"START 15;INFO rule 4;BOARD;{stones};DONE")
    assert said[-1].replace(",", "").isdecimal()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("START 15;" + "x" * (LONGEST_LINE + 1), "over 100,000 characters"),
        ("START 15;BOARD;" + "1,1,1;" * 5000, "over 2,000 lines"),
    ],
    ids=["line", "board"],
)
def test_endless_input_is_refused(script, cause):
    with pytest.raises(InputError, match=cause):
        conversation(script, "random")


NUMBERS = st.sampled_from(["0", "1", "2", "4", "5", "9", "-1", "15", "9" * 400, "-" + "9" * 400])
SQUARES = st.lists(NUMBERS, min_size=1, max_size=3).map(",".join)
COMMANDS = st.sampled_from(
    [
        *("START", "RESTART", "BEGIN", "TURN", "BOARD", "DONE", "TAKEBACK", "SWAP2BOARD", "ABOUT"),
        *("YXBOARD", "YXNBEST", "YXSHOWFORBID", "INFO rule", "INFO time_left", "INFO max_node"),
        *("INFO timeout_turn", "INFO timeout_match", "INFO thread_num", ""),
    ]
)
LINES = st.tuples(COMMANDS, st.just("") | SQUARES | st.text(max_size=5)).map(" ".join)


@settings(max_examples=300)
@given(st.lists(LINES, max_size=20))
def test_no_gomocup_input_breaks_the_server(lines):
    said = conversation(";".join(["START 6", *lines, "DONE", "START 7"]), "random")
    assert said[-1] == "OK"
    assert all(line.isprintable() for line in said)


def codingame_answers(script, spec="random"):
    said = []
    with closing(Player(spec, "ultimate", 1)) as player:
        codingame.serve(player, inbox_of(script), said.append, Limit(), new_game("ultimate"))
    return said


@settings(max_examples=300)
@given(st.lists(st.lists(NUMBERS, min_size=1, max_size=2).map(" ".join) | st.text(max_size=4)))
def test_any_codingame_input_gets_offered_moves_or_one_error(lines):
    try:
        said = codingame_answers(";".join(["-1 -1", "1", "4 4", *lines]))
    except InputError as error:
        said = [] if str(error).isprintable() else None
    assert set(said) <= {"4 4", *lines}


def test_a_move_that_the_referee_does_not_offer_is_not_replaced_by_another(tmp_path):
    bot = write_bot(tmp_path / "corner.py", "return 'a1'")
    with pytest.raises(InputError, match="does not offer"):
        codingame_answers("-1 -1;2;0 0;0 1", f"{bot}:deadline=60")


DOUBLE_THREE = "yxboard;6,7,1;0,0,2;8,7,1;2,0,2;7,6,1;4,0,2;7,8,1;6,0,2;done"


def test_what_yixin_board_sends():
    script = (
        f"yxshowinfo;start 15 15;info rule 2;{DOUBLE_THREE};yxshowforbid;yxnbest 3;yxshowforbid"
    )
    _, ok, forbidden, *thoughts, move, for_white = conversation(script, "master", Limit(depth=4))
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
    script = f"START 15;INFO timeout_turn 60000;INFO max_node 20000;{FOUR_OF_OURS};".replace(
        ";", "\r\n"
    )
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
