"""The compile cache, tried from fresh processes."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import engines
from engines.bots.compiling import job_for
from engines.search.compiler import cache
from engines.system.processes import module_environment

PLAY_EVERY_BOT = """
from numba.core import event
from engines import Limit
from engines import available_bots
from engines import make_bot
from engines import new_game

with event.install_recorder("numba:compile") as compiles:
    for info in available_bots():
        for game in info.games:
            position = new_game(game)
            position.play(make_bot(info.name).choose(position, Limit(nodes=3000)).move)
print(len(compiles.buffer))
"""
WINNING_MOVE = [
    "-m",
    "tui",
    "move",
    "tictactoe",
    "--bot=alphabeta",
    "--board=XX./OO./...",
    "--json",
]


def python(*arguments, **variables):
    environment = {
        name: value for name, value in (module_environment() | variables).items() if value
    }
    done = subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_every_bot_runs_in_a_second_process_without_compiling():
    assert python("-c", PLAY_EVERY_BOT) == "0\n"


def test_the_first_game_needs_no_numba():
    script = (
        "import sys, engines, tui.cli, tui.app;"
        "engines.make_bot('master').choose(engines.new_game('tictactoe'));"
        "print(sorted({'numba', 'numpy'} & set(sys.modules)))"
    )
    assert python("-c", script) == "[]\n"


def test_a_damaged_cache_costs_time_only(tmp_path, monkeypatch):
    damaged = shutil.copytree(
        cache.folder(), tmp_path / "kernels", ignore=shutil.ignore_patterns(".*")
    )
    for entry in damaged.glob("*.bin"):
        content = bytearray(entry.read_bytes())
        content[len(content) // 2] ^= 0xFF
        entry.write_bytes(content)
    monkeypatch.setattr(cache, "folder", lambda: damaged)
    assert not job_for("alphabeta", "tictactoe").is_done
    assert (
        json.loads(python(*WINNING_MOVE, **{cache.FOLDER_VARIABLE: str(damaged)}))["move"] == "c3"
    )
    assert job_for("alphabeta", "tictactoe").is_done


def test_an_unwritable_cache_costs_time_only(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "tmp").mkdir()
    variables = {"XDG_CACHE_HOME": str(tmp_path / "file"), "TMPDIR": str(tmp_path / "tmp")}
    assert (
        json.loads(python(*WINNING_MOVE, **variables, **{cache.FOLDER_VARIABLE: ""}))["move"]
        == "c3"
    )
    assert not any((tmp_path / "tmp").iterdir())


def test_the_cache_is_keyed_by_all_that_compiled_code_depends_on(tmp_path):
    copy = shutil.copytree(
        Path(engines.__file__).parent,
        tmp_path / "engines",
        ignore=shutil.ignore_patterns("*.npz", "__pycache__"),
    )

    def key(before="", **variables):
        script = (
            f"from engines.search.compiler import cache; {before}print(cache.preferred_folder())"
        )
        return python("-P", "-c", script, PYTHONPATH=str(tmp_path), **variables)

    keys = [key(), key(NUMBA_CPU_NAME="generic")]
    keys.append(key("import llvmlite.binding as llvm; llvm.get_host_cpu_name = lambda: 'other'; "))
    for source in ("tictactoe/position.py", "search/compiler/vectors.py", "gomoku/master/vcf.py"):
        with (copy / source).open("a") as file:
            file.write("# An edit.\n")
        keys.append(key())
    assert len(set(keys)) == len(keys)
    (copy / "bots" / "spec.py").write_text((copy / "bots" / "spec.py").read_text() + "# An edit.")
    assert key() == keys[-1]
