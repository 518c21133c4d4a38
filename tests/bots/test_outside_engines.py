"""The Gomocup protocol and CodinGame's, against small engines with real faults."""

import shlex
import sys
from contextlib import closing

import pytest

from commands import json_of, notes_of
from engines import BotFaultError, InputError, Side, make_bot, new_game
from engines.arena import play_match
from engines.bots import BotSpec, bot_problems
from engines.bots.info import split_command
from engines.bots.settings import settings_file
from engines.games import format_moves
from engines.records import read_records
from engines.system.files import data_folder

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
    deadline = 1.5 if "deadline" in cause else 120
    with pytest.raises(BotFaultError, match=cause):
        make_bot(f"{engine(tmp_path, protocol, answer)},deadline={deadline}").choose(position)


@pytest.mark.parametrize(
    ("moves", "owners"), [("h8 i9 pass", "212"), ("h8 pass", "12"), ("pass h8 pass h9", "1212")]
)
def test_after_a_pass_the_stones_still_alternate_from_black(tmp_path, moves, owners):
    position = new_game("gomoku", rule="renju").play_all(moves)
    with closing(make_bot(engine(tmp_path, "gomocup", "print(move)"))) as bot:
        bot.choose(position)
    heard = (tmp_path / "my engine.py.heard").read_text().splitlines()
    assert "".join(line[-1] for line in heard if line.count(",") == 2) == owners


def test_a_pass_is_refused_where_every_point_matters(tmp_path):
    position = new_game(
        "gomoku", size=5, rule="renju", board="XXX../OOO../XX.../OO.../XX...", turn=Side.FIRST
    )
    crowded = position.play("pass").play("e2").play("pass").play("d2").play("pass")
    with (
        closing(make_bot(engine(tmp_path, "gomocup", "print(move)"))) as bot,
        pytest.raises(InputError, match="has no pass"),
    ):
        bot.choose(crowded)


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


def test_an_engine_is_told_the_clock_and_its_own_keys_and_its_figures_are_kept(tmp_path):
    spec = engine(tmp_path, "gomocup", r"print('MESSAGE Depth 7-9 | Node 1.5K\n' + move)")
    out = tmp_path / "games.jsonl"
    flags = f"-n 9 --opening-plies 0 --games 1 --clock 60s+100s --time 5 --margin 60 --out {out}"
    json_of(
        f"match gomoku {shlex.quote(spec + ',info.thread_num=2,info.mood=bold')} random {flags}"
    )
    heard = (tmp_path / "my engine.py.heard").read_text().splitlines()
    told = {
        "INFO thread_num 2",
        "INFO mood bold",
        "INFO timeout_match 60000",
        "INFO timeout_turn 5000",
    }
    assert told <= set(heard)
    left = [int(line.split()[-1]) for line in heard if "time_left" in line]
    assert left[0] <= 60_000 < left[-1]
    note = read_records(out)[0].cursor().path()[1].note
    assert (note.depth, note.nodes) == (7, 1500)
    assert "game 1] MESSAGE Depth" in (data_folder() / "logs" / "my_engine.log").read_text()


SWAP2 = """
import sys
replies, stones = dict(zip((0, 3, 5), sys.argv[1:])), None
for line in map(str.strip, sys.stdin):
    if line.endswith("START") or line.startswith("START"):
        print("OK")
    elif line == "SWAP2BOARD":
        stones = 0
    elif line == "DONE":
        print("ERROR enough" if stones is None else replies[stones])
        stones = None
    elif stones is not None:
        stones += 1
"""


@pytest.mark.parametrize(
    ("second", "first", "moves", "decisions"),
    [
        ("SWAP", "", "", "swap"),
        ("3,0", "", " d15", "keep"),
        ("3,0 4,0", "SWAP", " d15 e15", "add-two keep"),
        ("3,0 4,0", "5,0", " d15 e15 f15", "add-two swap"),
    ],
)
def test_engines_open_a_game_by_swap2(tmp_path, second, first, moves, decisions):
    (tmp_path / "swap.py").write_text(SWAP2)
    replies = shlex.join(["0,0 1,0 2,0", second, first])
    spec = f'gomocup:path="{sys.executable} -u {tmp_path}/swap.py {replies}"'
    (record,) = play_match("gomoku", spec, spec, games=1, opening_rule="swap2").records
    assert format_moves(record.position.moves) == f"a15 b15 c15{moves}"
    assert " ".join(record.opening.decisions) == decisions


def test_an_engine_without_swap2_is_said_to_open_at_random(tmp_path):
    spec = engine(tmp_path, "gomocup", "print('UNKNOWN' if not taken - {move} else move)")
    command = (
        f"match gomoku {shlex.quote(spec)} random -n 9 --games 1 --opening-rule swap2 --seed 1"
    )
    assert "gives no opinion under swap2" in notes_of(command)


def test_a_windows_command_keeps_its_backslashes():
    command = r'"C:\Program Files\Python\python.exe" C:\bots\new.py --fast'
    assert split_command(command, is_posix=False) == [
        r"C:\Program Files\Python\python.exe",
        r"C:\bots\new.py",
        "--fast",
    ]
    spec = BotSpec.parse(r"C:\bots\mine.py:book=D:\new\b.txt")
    assert (spec.name, spec.options) == (r"C:\bots\mine.py", {"book": r"D:\new\b.txt"})
