"""The child process of `compiling.py`. Its arguments are an engine, a game and a bot."""

import os
import sys

from engines.bots.registry import resolve
from engines.games import new_game
from engines.search.compiler import cache, jit
from engines.system.processes import exit_with_parent


def main(engine: str, game: str, bot: str) -> None:
    exit_with_parent()
    if hasattr(os, "nice"):
        os.nice(5)
    with jit.reporting_progress(lambda share: print(share, flush=True)):
        resolve(bot).make().prepare(new_game(game))
    cache.mark_ready(engine, jit.entries_used)


if __name__ == "__main__":
    main(*sys.argv[1:])
