import subprocess
import threading
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from commands import error_of, json_of, output_of
from engines import BotSpecError, Limit, available_bots, make_bot, new_game
from engines.bots import bot_problems
from engines.bots.discovery import bots_folder
from engines.bots.settings import settings_file
from engines.records.formats import native
from engines.system.files import data_folder
from engines.system.processes import module_command, module_environment
from processes import is_running, wait_until, write_bot

FIRST_MOVE = "return position.legal_moves()[0]"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", "raised ZeroDivisionError"),
        ("return 'z9'", "illegal move (z9 is off"),
        ("return None", "returned None instead of a move"),
        ("raise SystemExit", "raised SystemExit"),
        ("input()", "raised EOFError"),
        ("import os; os._exit(3)", "exited with status 3"),
        ("while True: print('x' * 999)", "deadline of 2 s"),
    ],
)
def test_a_fault_forfeits_and_says_how_to_reproduce_it(tmp_path, body, cause):
    bot, out = write_bot(tmp_path / "bot.py", body), tmp_path / "games.jsonl"
    spec = f"{bot}:deadline={2 if 'deadline' in cause else 120}"
    result = json_of(f"match tictactoe {spec} random --nodes 5 --games 1 --out {out}")
    assert (result["losses"], result["forfeits"]) == (1, 1)
    record = native.read(out.read_text())
    assert cause in record.outcome.reason
    assert " ".join(map(str, record.position.moves)) in record.comment
    assert ('bot.py", line 4' in record.comment) == ("raised" in cause)


def test_prints_go_to_the_log(tmp_path):
    body = f"print('thinking'); os.write(1, b'raw'); {FIRST_MOVE}"
    bot = write_bot(tmp_path / "noisy.py", body, head="import os; print('loading')")
    assert json_of(f"move tictactoe --bot {bot}")["move"] == "a3"
    assert (data_folder() / "logs" / "noisy.log").read_text() == "loading\nthinking\nraw\n"


def test_a_result_keeps_its_figures(tmp_path):
    body = "move = position.parse('b2'); return SearchResult(move, depth=limit.depth, score=7)"
    bot = write_bot(tmp_path / "bot.py", body, head="from engines import SearchResult")
    result = json_of(f"move tictactoe --bot {bot} --depth 4")
    assert (result["line"], result["depth"], result["score"]) == (["b2"], 4, 1)


def test_the_file_is_read_afresh_for_each_game(tmp_path):
    path, position = write_bot(tmp_path / "bot.py", "return 'a1'"), new_game("tictactoe")
    with closing(make_bot(str(path))) as bot:
        before = bot.choose(position).move
        write_bot(path, "return 'c3'")
        during = bot.choose(position).move
        bot.new_game()
        assert list(map(str, (before, during, bot.choose(position).move))) == ["a1", "a1", "c3"]


def test_one_broken_file_does_not_hide_the_others():
    write_bot(bots_folder() / "good.py", FIRST_MOVE, head='"""Plays [b]first."""')
    write_bot(bots_folder() / "typo.py", "return (")
    write_bot(bots_folder() / "needy.py", FIRST_MOVE, head="import no_such_module")
    write_bot(bots_folder() / "mcts.py", FIRST_MOVE)
    problems = " ".join(bot_problems())
    assert all(text in problems for text in ("typo.py, line 4", "no_such_module", "mcts is taken"))
    assert "Plays [b]first." in output_of("bots")
    assert json_of("move gomoku --bot good")["move"] == "a15"
    assert "no_such_module" in error_of("match gomoku needy random")


def test_a_bot_can_name_its_games():
    write_bot(bots_folder() / "five.py", f"{FIRST_MOVE}\n").write_text(
        "class Five:\n    games = ['gomoku']\n    def choose(self, position, limit): ...\n"
    )
    assert [info.name for info in available_bots("gomoku")][-1] == "five"
    assert "five" not in [info.name for info in available_bots("ultimate")]


def hanging_bot(folder):
    body = f"open({str(folder / 'pid')!r}, 'w').write(str(os.getpid()))\nwhile True: pass"
    return write_bot(folder / "hang.py", body, head="import os")


def pid_of_hanging_bot(folder):
    wait_until(lambda: (folder / "pid").exists() and (folder / "pid").read_text())
    return int((folder / "pid").read_text())


def test_the_stop_signal_ends_a_bot_that_never_returns(tmp_path):
    stop, position = threading.Event(), new_game("tictactoe")
    threading.Thread(target=lambda: pid_of_hanging_bot(tmp_path) and stop.set()).start()
    result = make_bot(str(hanging_bot(tmp_path))).choose(position, Limit(time=600), stop)
    assert result.is_fallback
    assert result.move in position.legal_moves()
    assert not is_running(pid_of_hanging_bot(tmp_path))


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_no_bot_outlives_a_killed_arena(tmp_path, jobs):
    command = module_command(
        "tui", "match", "gomoku", str(hanging_bot(tmp_path)), "random", "--time=600", "-j", jobs
    )
    with subprocess.Popen(command, env=module_environment()) as arena:
        pid = pid_of_hanging_bot(tmp_path)
        assert is_running(pid)
        arena.kill()
    wait_until(lambda: not is_running(pid))


def test_a_config_folder_that_cannot_be_read_hides_no_built_in_bot(unreadable_config):
    assert "alphabeta" in output_of("bots")
    assert [problem[:11] for problem in bot_problems()] == ["cannot read"] * 2


@pytest.mark.parametrize(
    "command",
    [
        "match tictactoe alphabeta random",
        "tournament tictactoe easy random AlphaBeta:depth=2",
        "move tictactoe --bot alphabeta",
        "play tictactoe --second alphabeta",
        "engine --protocol gomocup --bot alphabeta",
    ],
)
def test_a_name_that_two_bots_have_is_refused(command):
    mine = write_bot(bots_folder() / "alphabeta.py", "return 'c1'")
    assert f"inarow's own bot or your file {mine}: rename yours, or give" in error_of(command)
    assert json_of(f"move tictactoe --bot {mine}")["move"] == "c1"


def test_an_engine_cannot_hide_behind_a_file_of_its_name():
    write_bot(bots_folder() / "mine.py", FIRST_MOVE)
    settings_file().write_text("[engines.Mine]\nprotocol = 'gomocup'\npath = 'cat'")
    with pytest.raises(BotSpecError, match=r"your file .*mine\.py or your engine Mine"):
        make_bot("mine")


TWO_BOTS = """
class Corner:
    games = ["tictactoe"]
    def choose(self, position, limit): return "a1"
class Edge(Corner):
    games = ["gomoku"]
    def choose(self, position, limit): return "b1"
"""


def test_a_file_with_two_bots_must_be_told_which_plays(tmp_path):
    path = tmp_path / "two.py"
    path.write_text(TWO_BOTS)
    for command in ("move tictactoe --bot", "tournament tictactoe easy random"):
        assert "(Corner, Edge): choose one, as in two.py:class=" in error_of(f"{command} {path}")
    assert json_of(f"move tictactoe --bot {path}:class=Corner")["move"] == "a1"
    assert json_of(f"move gomoku --bot {path}:class=Edge")["move"] == "b1"
    assert "only gomoku" in error_of(f"move tictactoe --bot {path}:class=Edge")
    assert "use Corner or Edge" in error_of(f"move tictactoe --bot {path}:class=Middle")


def test_a_private_base_or_a_second_name_is_no_second_bot(tmp_path):
    path = tmp_path / "one.py"
    path.write_text(TWO_BOTS.replace("Corner", "_Corner") + "Bot = Edge")
    assert json_of(f"move gomoku --bot {path}")["move"] == "b1"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = " + "[\n" * 5000 + "]\n" * 5000, "nested too deeply"),
        ("x = " + "{a=" * 100_000, "over 100,000 characters"),
        ("a." * 40_000 + "a = 1", "line 1 has over 2,000 characters"),
        ("[engines.x]\npath" + ".a" * 990 + " = 1", "'path' of the engine 'x' must be one value"),
        ("x = " + "9" * 1900 + "e", "line 1"),
    ],
    ids=["arrays", "size", "dotted key", "table as a value", "number"],
)
def test_outlandish_settings_are_reported_and_hide_no_bot(text, cause):
    write_bot(bots_folder() / "good.py", FIRST_MOVE)
    settings_file().write_text(text)
    assert [cause in problem for problem in bot_problems()] == [True]
    assert json_of("move gomoku --bot good")["move"] == "a15"


TOML_PIECES = ["[engines.x]", "[engines]", "engines", "protocol", "path", "info", "'gomocup'"]


@given(st.lists(st.sampled_from([*TOML_PIECES, *"[]{}=.,\n\"'\\1a "]) | st.text(max_size=3)))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_no_settings_file_hides_the_built_in_bots(pieces):
    settings_file().parent.mkdir(parents=True, exist_ok=True)
    settings_file().write_text("".join(pieces))
    assert available_bots()[0].name == "beginner"
