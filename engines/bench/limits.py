"""How promptly the compiled bots stop, and how long they take to compile."""

import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from engines.bench import Figure
from engines.bots import Bot, available_bots, resolve
from engines.bots.compiling import all_jobs, follow
from engines.games import GAMES, Position, new_game
from engines.search import Limit

_THINKING_SECONDS = 0.25


def stopping_figures() -> Iterator[Figure]:
    stops, overruns = {}, {}
    for info in available_bots():
        for game, implementation in info.games.items():
            if implementation.engine is not None:
                position = new_game(game).play_all(GAMES[game].sample_moves.split()[:4])
                with closing(resolve(info.name).make(seed=1)) as bot:
                    bot.prepare(position)
                    stops[f"{info.name}, {game}"] = _stop_delay(bot, position)
                    overruns[f"{info.name}, {game}"] = _overrun(bot, position)
    for name, delays in (("Stop signal to return", stops), ("Overrun of a time limit", overruns)):
        worst = max(delays, key=delays.__getitem__)
        yield Figure(name, delays[worst] * 1000, "ms", at_most=50, note=f"worst: {worst}")


def compile_figures() -> Iterator[Figure]:
    seconds = {}
    for job in all_jobs():
        with tempfile.TemporaryDirectory() as empty_cache:
            started = time.perf_counter()
            follow(job.start(Path(empty_cache)), lambda share: None)
            seconds[job.engine] = time.perf_counter() - started
    for kind, is_master, target in (("a textbook bot", False, 20), ("a master", True, 45)):
        worst = max(
            (name for name in seconds if name.startswith("master") == is_master),
            key=seconds.__getitem__,
        )
        yield Figure(
            f"First compile of {kind}", seconds[worst], "s", at_most=target, note=f"worst: {worst}"
        )


def _stop_delay(bot: Bot, position: Position) -> float:
    stop = threading.Event()
    timer = threading.Timer(_THINKING_SECONDS, stop.set)
    due = time.perf_counter() + _THINKING_SECONDS
    timer.start()
    bot.choose(position, Limit(time=60), stop)
    timer.cancel()
    return max(0.0, time.perf_counter() - due)


def _overrun(bot: Bot, position: Position) -> float:
    due = time.perf_counter() + _THINKING_SECONDS
    bot.choose(position, Limit(time=_THINKING_SECONDS))
    return max(0.0, time.perf_counter() - due)
