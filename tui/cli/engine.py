"""`inarow engine`, which is also installed as `pbrain-inarow`."""

import os
import sys
from contextlib import closing
from typing import Annotated

import typer

from engines import Limit, make_bot
from engines.bots import check_bot
from engines.protocols.gomocup import GomocupServer
from tui.cli import options


def engine(
    bot: Annotated[str, typer.Option(help="A Gomoku bot's spec.")] = "master",
    time: options.Time = None,
    nodes: options.Nodes = None,
    depth: options.Depth = None,
    seed: options.Seed = None,
) -> None:
    """Speak the Gomocup protocol on standard input and output."""
    check_bot(bot, "gomoku")
    # Not sys.stdin: Python aborts at exit if a thread is still blocked in that.
    lines = os.fdopen(os.dup(sys.stdin.fileno()), errors="replace")
    with closing(make_bot(bot, seed)) as player:
        server = GomocupServer(
            player, bot, lambda line: print(line, flush=True), Limit(time, nodes, depth)
        )
        server.serve(lines)
