"""How the app feels: launch, keys, quitting and memory."""

import re
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import product
from pathlib import Path
from random import Random

from engines import Outcome, new_game
from engines.bench import Figure
from engines.bench.overhead import resident_megabytes
from engines.bench.terminal import ENTER, LEFT, RIGHT, UP, Terminal
from engines.bots import available_bots
from engines.games import GAMES
from engines.records import HUMAN, GameRecord
from engines.records.library import Library, Shelf
from engines.search.compiler import cache

_KEY_PRESSES = 200
_REVIEWED_MOVES = 60
_UNFINISHED_GAMES = 100
_MEMORY_SECONDS = 12
"""This is long enough for the tree of `mcts` to fill."""


def figures() -> Iterator[Figure]:
    launches = []
    for _ in range(5):
        with _app() as app:
            launches.append(app.wait_for("Ultimate tic-tac-toe") - app.started)
    yield Figure(
        "Launch to first screen", statistics.median(launches), "s", at_most=1, note="median of 5"
    )

    yield _menu_figure(statistics.median(launches))

    with _app(*_thinking("gomoku", "cutoff"), "--size", "19") as app:
        app.wait_for("Nodes")
        yield _key_figure(app, "bot thinking")
        yield _quit_figure("Quit while a bot thinks", app)

    with (
        tempfile.TemporaryDirectory() as empty,
        _app(*_thinking("gomoku", "cutoff"), kernels=empty) as app,
    ):
        app.wait_for("Compiling")
        app.watch(1)
        yield _quit_figure("Quit while a bot compiles", app)


def first_reply_figures() -> Iterator[Figure]:
    """Measure first replies with nothing compiled, and the compiler at work in the background."""
    in_app, by_command = {}, {}
    for game, level in product(GAMES, ("beginner", "easy", "medium")):
        with tempfile.TemporaryDirectory() as empty:
            with _app("play", game, "--second", level, kernels=empty) as app:
                app.wait_for("Your move")
                sent = app.type(ENTER)
                app.wait_until(lambda: re.search(r"1 \w\d+ +\w\d+", app.text) is not None)
                in_app[f"{level}, {game}"] = app.wait_for("Your move") - sent
            with _app("move", game, "--bot", level, "--moves", "b2", kernels=empty) as command:
                by_command[f"{level}, {game}"] = command.wait_for("line:") - command.started
    for name, seconds in (("in the app", in_app), ("from inarow move", by_command)):
        worst = max(seconds, key=seconds.__getitem__)
        title = f"First reply on an empty cache, {name}"
        yield Figure(title, seconds[worst], "s", at_most=1, note=f"worst: {worst}")


def study_figures() -> Iterator[Figure]:
    position, random = new_game("gomoku"), Random(1)
    while len(position.moves) < _REVIEWED_MOVES:
        position = position.play(random.choice(position.legal_moves()))
    record = GameRecord(position, (HUMAN, "medium"), Outcome(None, "recorded result"))
    with tempfile.TemporaryDirectory() as home:
        _store(Path(home), [record], Shelf.PAST)
        with Terminal(home=Path(home)) as app:
            app.wait_for("Library")
            app.type(UP)
            app.wait_for("Replay and review")
            app.type(ENTER)
            app.wait_for("You v medium")
            sent = app.type("v")
            app.wait_for("Reviewing")
            seconds = app.wait_until(lambda: "Reviewing" not in app.text) - sent
            yield Figure(f"Review of {_REVIEWED_MOVES} moves", seconds, "s", at_most=20)

    with _app("play", "gomoku", "--size", "19", "--moves", "j10 k11") as app:
        app.wait_for("Your move")
        app.type("a" + ENTER)
        app.wait_for("nodes")
        yield _key_figure(app, "analysing")


def memory_figures() -> Iterator[Figure]:
    for game in ("gomoku", "ultimate"):
        for bot in (info.name for info in available_bots(game) if info.name in ("mcts", "master")):
            with _app(*_thinking(game, bot)) as app:
                app.wait_for("hinking")
                app.watch(_MEMORY_SECONDS)
                megabytes = resident_megabytes(app.process.pid)
            note = f"the app, after {_MEMORY_SECONDS} s of one search"
            yield Figure(f"Memory: {bot}, {game}", megabytes, "MB", at_most=500, note=note)


def _menu_figure(usual_seconds: float) -> Figure:
    renju = new_game("gomoku", rule="renju").play_all(GAMES["gomoku"].sample_moves)
    launches = []
    with tempfile.TemporaryDirectory() as home:
        _store(Path(home), [GameRecord(renju)] * _UNFINISHED_GAMES, Shelf.PLAYING)
        for _ in range(5):
            with Terminal(home=Path(home)) as app:
                launches.append(app.wait_for("Continue") - app.started)
    ratio = statistics.median(launches) / usual_seconds
    return Figure(f"Launch with {_UNFINISHED_GAMES} unfinished games", ratio, "x", note="to none")


def _store(home: Path, records: list[GameRecord], shelf: Shelf) -> None:
    with closing(Library(home / "data" / "inarow")) as library:
        for record in records:
            library.add(record, shelf)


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


def _key_figure(app: Terminal, doing: str) -> Figure:
    delays = sorted(
        1000 * _key_delay(app, (LEFT, RIGHT)[press % 2]) for press in range(_KEY_PRESSES)
    )
    note = f"19x19, {doing}; median {delays[len(delays) // 2]:.0f} ms"
    return Figure(
        "Key to screen, 95%", delays[len(delays) * 95 // 100], "ms", at_most=20, note=note
    )


def _key_delay(app: Terminal, key: str) -> float:
    """Return the seconds from a key to the output that moves the cursor's bracket."""
    app.watch(0.03)
    before = app.text.index("[")
    sent = app.type(key)
    return app.wait_until(lambda: app.text.find("[") not in (before, -1)) - sent


def _quit_figure(name: str, app: Terminal) -> Figure:
    seconds = app.quit()
    if app.has_processes:
        return Figure(name, float("inf"), "s", at_most=0.5, note="a process was left")
    return Figure(name, seconds, "s", at_most=0.5, note="no process left")
