"""The child process of `compiling.py`. Its arguments are an engine, a game and a bot."""

import gc
import os
import subprocess
import sys

from engines.bots.masters import master_of
from engines.bots.profile import profile_of
from engines.bots.registry import resolve
from engines.games import new_game
from engines.search.compiler import cache, jit
from engines.system.pool import available_cores
from engines.system.processes import exit_with_parent, module_command

_OBJECTS_BETWEEN_COLLECTIONS = 200_000
"""The compiler makes millions of small objects, and little garbage."""
_SECOND_HALF = "second-half"


def main(engine: str, game: str, bot: str, *flags: str) -> None:
    exit_with_parent()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    network = profile_of(game).network
    halves = network.halves if network and engine == master_of(game).engine else None
    if halves and _SECOND_HALF in flags:
        halves[1]()
        return
    if hasattr(os, "nice"):
        os.nice(5)
    with jit.reporting_progress(lambda share: print(share, flush=True)):
        if halves and available_cores() > 1:
            command = module_command(__spec__.name, engine, game, bot, _SECOND_HALF)
            with subprocess.Popen(command, stdin=subprocess.PIPE) as other:
                halves[0]()
                other.wait()
        resolve(bot).make().prepare(new_game(game))
    cache.mark_ready(engine, jit.entries_used)


if __name__ == "__main__":
    main(*sys.argv[1:])
