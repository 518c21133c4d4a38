"""`inarow engine`, which is also installed as `pbrain-inarow`."""

import os
import sys
from contextlib import closing
from typing import Annotated

from engines import make_bot
from engines.bots import check_bot
from engines.protocols.gomocup import GomocupServer
from tui.cli import options


def engine(
    *,
    bot: Annotated[str, options.option("--bot", "SPEC", "A Gomoku bot.")] = "master",
    search: options.Searching,
) -> None:
    """Speak the Gomocup protocol on standard input and output."""
    check_bot(bot, "gomoku")
    # Not sys.stdin: Python aborts at exit if a thread is still blocked in that.
    lines = os.fdopen(os.dup(sys.stdin.fileno()), errors="replace")
    with closing(make_bot(bot, search.seed)) as player:
        server = GomocupServer(player, bot, lambda line: print(line, flush=True), search.limit)
        server.serve(lines)
