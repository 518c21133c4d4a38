"""`inarow engine`, which is also installed as `pbrain-inarow`."""

import os
import sys
from contextlib import closing, suppress
from functools import partial
from typing import Annotated

from engines import InputError, new_game
from engines.bots import BotSpec, resolve
from engines.bots.discovery import refuse_ambiguous
from engines.errors import NoAnswerError, printable, quote
from engines.gomoku.gomocup.server import GomocupServer
from engines.protocols.inbox import Inbox
from engines.protocols.player import Player
from engines.system.processes import take_standard_input
from engines.ultimate.codingame import server as codingame
from engines.ultimate.rule import MOST_BOARDS
from tui import cli
from tui.cli import options
from tui.cli.options import option
from tui.terminal import signals

_GAMES = {"gomocup": "gomoku", "codingame": "ultimate"}


def engine(
    *,
    bot: Annotated[str, option("--bot", "SPEC", "A Gomoku or Ultimate bot.")] = "master",
    protocol: Annotated[
        str | None, option("--protocol", "NAME", "gomocup or codingame; else the first line tells.")
    ] = None,
    rule: Annotated[
        str, option("--rule", "RULE", "Ultimate's, under CodinGame's protocol.")
    ] = MOST_BOARDS.name,
    search: options.Searching,
) -> None:
    """Speak the Gomocup protocol or CodinGame's on standard input and output."""
    if protocol not in (None, *_GAMES):
        raise InputError(f"the protocol is {' or '.join(_GAMES)}, not {quote(protocol)}")
    refuse_ambiguous(BotSpec.parse(bot).name)
    resolve(bot)
    start, limit, say = new_game("ultimate", rule=rule), search.limit, partial(print, flush=True)
    inbox = Inbox(os.fdopen(take_standard_input(), encoding="utf-8", errors="replace"), cli.STARTED)
    game = _GAMES[protocol or ("codingame" if codingame.is_codingames(inbox.peek()) else "gomocup")]
    with closing(Player(bot, game, search.seed)) as player:
        if game == start.game:
            # CodinGame shows standard error to the bot's author.
            player.start_game(start, lambda text: print(printable(text), file=sys.stderr))
            with suppress(NoAnswerError):
                codingame.serve(player, inbox, say, limit, start)
        else:
            GomocupServer(player, inbox, say, limit, search.seed).serve()
    if signals.is_listening:
        signals.exit_now(0)
