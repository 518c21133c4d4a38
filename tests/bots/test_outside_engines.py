"""Both ends of the Gomocup protocol, and CodinGame's, against small engines with real faults."""

import subprocess
import sys
from contextlib import closing

import pytest

from commands import json_of
from engines import BotFaultError, InputError, Limit, make_bot, new_game
from engines.bots import bot_problems
from engines.bots.discovery import settings_file
from engines.protocols.gomocup import GomocupServer
from engines.system.processes import module_command, module_environment

GOMOCUP = """
import sys
taken, heard = set(), open(sys.argv[0] + ".heard", "a", buffering=1)
print("A banner")
for line in sys.stdin:
    heard.write(line)
    word, _, rest = line.strip().partition(" ")
    if word == "START":
        print("OK", flush=True)
    elif word == "RESTART":
        print("UNKNOWN", flush=True)
    elif word == "TURN" or word[0].isdigit():
        taken.add(",".join((rest or word).split(",")[:2]))
    if word in ("BEGIN", "TURN", "DONE"):
        move = next(f"{x},{y}" for y in range(9) for x in range(9) if f"{x},{y}" not in taken)
        taken.add(move)
        ANSWER
"""
CODINGAME = """
while True:
    input()
    offered = [input() for _ in range(int(input()))]
    ANSWER
"""


def engine(folder, protocol, answer):
    script = folder / "my engine.py"
    script.write_text(
        {"gomocup": GOMOCUP, "codingame": CODINGAME}[protocol].replace("ANSWER", answer)
    )
    return f"{protocol}:path=\"{sys.executable} -u '{script}'\""


def test_gomocup_conversation(tmp_path):
    spec = engine(tmp_path, "gomocup", r"print('MESSAGE dep \n junk\rDEBUG x\r' + move, end='\r')")
    with closing(make_bot(f"{spec},nodes=77")) as bot:
        position = new_game("gomoku", size=9, rule="standard").play_all("b1 a9 c1")
        position = position.play(bot.choose(position).move).play("i1")
        assert [str(position.moves[-2]), str(bot.choose(position).move)] == ["b9", "c9"]
        bot.new_game()
        assert str(bot.choose(new_game("gomoku", size=9, rule="standard")).move) == "a9"
    heard = (tmp_path / "my engine.py.heard").read_text().splitlines()
    assert {"INFO rule 1", "INFO max_node 77"} <= set(heard)
    assert [line for line in heard if not line.startswith("INFO")][:9] == [
        *("START 9", "BOARD", "1,8,2", "0,0,1", "2,8,2", "DONE"),
        *("TURN 8,8", "RESTART", "START 9"),
    ]


@pytest.mark.parametrize("protocol", ["gomocup", "codingame"])
@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("raise SystemExit(4)", "exited with status 4"),
        ("pass", "deadline of 1.5 s"),
        (r"print('\x1b[31mhello')", r"answered '\\x1b\[31mhello' instead of a move"),
        ("print('99,99' if 'sys' in dir() else '99 99')", "illegal move"),
    ],
)
def test_faults_have_reasons(tmp_path, protocol, answer, cause):
    position = new_game("gomoku" if protocol == "gomocup" else "ultimate")
    with pytest.raises(BotFaultError, match=cause):
        make_bot(f"{engine(tmp_path, protocol, answer)},deadline=1.5").choose(position)


def test_a_codingame_engine_is_led_through_openings_and_undo(tmp_path):
    spec = engine(tmp_path, "codingame", "print(offered[0], 'a comment')")
    with closing(make_bot(spec)) as bot:
        assert str(bot.choose(new_game("ultimate").play_all("e5 d6 b8")).move) == "e6"
        assert str(bot.choose(new_game("ultimate").play("i1")).move) == "g3"


def test_a_codingame_engine_that_ignores_the_offer(tmp_path):
    spec = engine(tmp_path, "codingame", "print('4 4')")
    with closing(make_bot(spec)) as bot:
        start = new_game("ultimate")
        assert str(bot.follow(start, start.parse("a1"))) == "e5"
        with pytest.raises(InputError, match="in the middle"):
            bot.choose(start.play_all("a1 b2"))


def test_engines_named_in_the_settings_play_whole_matches():
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text(
        "[engines.ours]\nprotocol = 'gomocup'\n"
        f"path = '{sys.executable} -m tui engine --bot cutoff'\n"
        "depth = 2\n[engines.half]\npath = 'x'\n"
    )
    assert "'half' needs a path, and a protocol" in bot_problems()[0]
    result = json_of("match gomoku ours random --games 2 -j1")
    assert (result["wins"], result["forfeits"]) == (2, 0)


def answers(script):
    said = []
    GomocupServer(make_bot("cutoff"), "cutoff", said.append, Limit(depth=2)).serve(
        script.split(";")
    )
    return said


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
        ("timeout_turn 800", 0.8),
        ("timeout_turn 9000;INFO time_left 2000", 0.1),
        ("timeout_turn 0", 0),
    ],
)
def test_the_server_keeps_within_the_clocks(settings, most):
    bot, limits = make_bot("random"), []
    choose = bot.choose
    bot.choose = lambda position, limit, stop: limits.append(limit) or choose(position)
    GomocupServer(bot, "random", print, Limit()).serve(f"START 15;INFO {settings};BEGIN".split(";"))
    assert most / 2 < limits[0].time < most if most else limits[0].nodes


def test_the_engine_command_over_real_pipes():
    script = f"START 15;INFO timeout_turn 200;{FOUR_OF_OURS};END;".replace(";", "\r\n")
    command = module_command("tui", "engine", "--bot", "mcts")
    done = subprocess.run(
        command, env=module_environment(), input=script.encode(), capture_output=True
    )
    assert (done.returncode, done.stdout.split(), done.stderr) == (0, [b"OK", b"4,0"], b"")
