"""The command as a process: its signals and its streams."""

import signal
import subprocess
import sys

import psutil
import pytest

from engines.search.compiler import cache
from engines.system.processes import module_command, module_environment
from processes import is_running, wait_until

INTERRUPTED_IMPORT = """
import os, signal, sys, time

class Trap:
    def find_spec(self, name, *others):
        if name == sys.argv[1]:
            try:
                os.kill(os.getpid(), signal.SIGINT)
                time.sleep(60)
            except BaseException:
                pass  # As a compiler's callbacks do.

sys.meta_path.insert(0, Trap())
from tui.cli import pbrain
pbrain()
"""


def start(command, **variables):
    return subprocess.Popen(
        command,
        env=module_environment() | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@pytest.mark.parametrize("module", ["engines", "typer"])
def test_ctrl_c_during_start_up_is_quiet(module):
    with start([sys.executable, "-c", INTERRUPTED_IMPORT, module]) as process:
        assert (process.communicate(timeout=30), process.returncode) == ((b"", b""), 130)


@pytest.mark.parametrize(
    ("command", "number"), [("warmup", signal.SIGINT), ("move gomoku --bot master", signal.SIGTERM)]
)
def test_a_signal_ends_a_compile_and_its_children(command, number, tmp_path):
    variables = {cache.FOLDER_VARIABLE: str(tmp_path / "kernels")}
    with start(module_command("tui", *command.split()), **variables) as process:
        wait_until(psutil.Process(process.pid).children)
        children = psutil.Process(process.pid).children()
        process.send_signal(number)
        assert (process.communicate(timeout=30)[1], process.returncode) == (b"", 128 + number)
    wait_until(lambda: not any(is_running(child.pid) for child in children))
    assert not list(tmp_path.glob("kernels/*.ready"))


@pytest.mark.parametrize(
    ("command", "drawn"), [("compare tictactoe", b"----------"), ("review {}", b"|###")]
)
def test_output_is_what_the_stream_can_carry(command, drawn, tmp_path):
    game = tmp_path / "game.json"
    game.write_text(
        '{"version":1, "game":"tictactoe", "moves":["b2"], "players":["五", "é"]}', "utf-8"
    )
    arguments = command.format(game).split()
    with start(module_command("tui", *arguments), PYTHONIOENCODING="cp1252") as process:
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err, drawn in out) == (0, b"", True)
