import signal
import subprocess
import sys
import urllib.request

import pytest

from commands import error_of
from engines import Side
from engines.server.addresses import LOOPBACK, listen
from engines.system.processes import module_command, module_environment


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("join nonsense", "not a whole link"),
        ("play gomoku --port 5000", "go with --second friend"),
        ("play gomoku --first easy --second friend", "a friend plays against you"),
        ("play gomoku --first friend --second friend", "a friend plays against you"),
        ("play gomoku --server 127.0.0.1:1 --port 5", "leave out --host and --port"),
        ("serve --port 70000", "--port"),
    ],
)
def test_bad_input(command, cause):
    assert cause in error_of(command)


def test_a_port_in_use_and_a_host_that_does_not_answer():
    with listen(LOOPBACK, 0) as listener:
        port = listener.getsockname()[1]
        assert f"port {port} is in use" in error_of(f"serve --port {port}")
    assert "does not answer" in error_of(f"join http://{LOOPBACK}:{port}/#{'a' * 22}")


@pytest.mark.parametrize(
    ("flags", "side"),
    [
        ("--second friend", Side.FIRST),
        ("--first Friend", Side.SECOND),
        ("--second friend --light", Side.SECOND),
        ("--server 127.0.0.1:1", Side.FIRST),
        ("--server 127.0.0.1:1 --second human", Side.SECOND),
    ],
)
def test_who_starts(monkeypatch, flags, side):
    def refuse(record, side, how):
        raise OSError(f"the user plays {side.name}")

    monkeypatch.setattr("tui.cli.friends.open_room_for", refuse)
    assert side.name in error_of(f"play tictactoe {flags}")


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_serve_listens_on_this_computer_only_until_it_is_stopped():
    command = module_command("tui", "serve", "--port", "0")
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        command,
        env=module_environment(),
        # A run in the background would otherwise pass on that it ignores this signal.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **streams,
    ) as server:
        address = server.stdout.readline().split()[-1]
        assert address.startswith("http://127.0.0.1:")
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(address) as page:
            assert b"Start a game" in page.read()
        server.send_signal(signal.SIGINT)
        said, errors = server.communicate()
    assert errors == ""
    assert server.returncode == 0, said


def test_the_app_starts_without_the_networks_libraries():
    loaded = "import sys, tui.app, tui.cli.commands; print({'aiohttp', 'segno'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", loaded], text=True).strip() == "set()"
