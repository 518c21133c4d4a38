"""What the arena itself costs, in time and in memory."""

import subprocess
import time
from collections.abc import Iterator
from os import getpid

from engines.arena.openings import Openings
from engines.arena.standings import Standings
from engines.arena.tournament import Tournament
from engines.bench import Figure
from engines.games import new_game
from engines.search import Limit

_TIMED_GAMES = 16
_MANY_GAMES = 10_000


def figures() -> Iterator[Figure]:
    openings = Openings(new_game("ultimate"))
    games = Tournament(("mcts", "mcts"), openings, _TIMED_GAMES + 1, Limit(time=0.02), 1).play(
        jobs=1
    )
    next(games)
    started = time.perf_counter()
    thinking = sum(effort.seconds for game in games for effort in game.efforts)
    overhead = 100 * (1 - thinking / (time.perf_counter() - started))
    yield Figure(
        "Arena overhead at 20 ms a move", overhead, "%", at_most=5, note="time outside the bots"
    )

    tournament = Tournament(
        ("random", "random"), Openings(new_game("tictactoe")), _MANY_GAMES, Limit(), 1
    )
    standings, early = Standings(tournament), 0.0
    for game in tournament.play(jobs=2):
        standings.add(game)
        if standings.games == _MANY_GAMES // 10:
            early = resident_megabytes(getpid())
    growth = resident_megabytes(getpid()) - early
    yield Figure("Arena memory growth", growth, "MB", at_most=2, note="from game 1,000 to 10,000")


def resident_megabytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024
