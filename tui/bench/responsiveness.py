"""How the app feels: launch, keys, quitting and memory."""

import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engines.arena.bench import Figure
from engines.arena.bench.overhead import resident_megabytes
from engines.bots import available_bots
from engines.kernels import cache
from tui.bench.terminal import LEFT, RIGHT, Terminal

_KEY_PRESSES = 200
_MEMORY_SECONDS = 12
"""Long enough for the tree of `mcts` to fill."""


def figures() -> Iterator[Figure]:
    launches = []
    for _ in range(5):
        with _app() as app:
            launches.append(app.wait_for("Ultimate tic-tac-toe") - app.started)
    yield Figure(
        "Launch to first screen", statistics.median(launches), "s", at_most=1, note="median of 5"
    )

    with _app(*_thinking("gomoku", "cutoff"), "--size", "19") as app:
        app.wait_for("Nodes")
        delays = sorted(_key_delay(app, (LEFT, RIGHT)[press % 2]) for press in range(_KEY_PRESSES))
        note = f"19x19, bot thinking; median {delays[len(delays) // 2] * 1000:.0f} ms"
        yield Figure(
            "Key to screen, 95%",
            delays[len(delays) * 95 // 100] * 1000,
            "ms",
            at_most=50,
            note=note,
        )
        yield _quit_figure("Quit while a bot thinks", app)

    with (
        tempfile.TemporaryDirectory() as empty,
        _app(*_thinking("gomoku", "cutoff"), kernels=empty) as app,
    ):
        app.wait_for("Compiling")
        app.watch(1)
        yield _quit_figure("Quit while a bot compiles", app)


def memory_figures() -> Iterator[Figure]:
    for game in ("gomoku", "ultimate"):
        for bot in (info.name for info in available_bots(game) if info.name in ("mcts", "master")):
            with _app(*_thinking(game, bot)) as app:
                app.wait_for("Nodes")
                app.watch(_MEMORY_SECONDS)
                megabytes = resident_megabytes(app.process.pid)
            note = f"the app, after {_MEMORY_SECONDS} s of one search"
            yield Figure(f"Memory: {bot}, {game}", megabytes, "MB", at_most=500, note=note)


@contextmanager
def _app(*arguments: str, kernels: str | None = None) -> Iterator[Terminal]:
    environment = {cache.FOLDER_VARIABLE: kernels} if kernels else {}
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal(*arguments, home=Path(home), environment=environment) as app,
    ):
        yield app


def _thinking(game: str, bot: str) -> list[str]:
    return ["play", game, "--moves", "e5 d6 b8", "--second", f"{bot}:time=600"]


def _key_delay(app: Terminal, key: str) -> float:
    """From the key to the output that moves the cursor's bracket."""
    app.watch(0.03)
    before = app.text.index("[")
    sent = app.type(key)
    return app.wait_until(lambda: app.text.find("[") not in (before, -1)) - sent


def _quit_figure(name: str, app: Terminal) -> Figure:
    seconds = app.quit()
    if app.has_processes:
        return Figure(name, float("inf"), "s", at_most=0.5, note="a process was left")
    return Figure(name, seconds, "s", at_most=0.5, note="no process left")
