"""Puts any of our Ultimate bots behind CodinGame's protocol. One process plays one game."""

import re
import time
from collections.abc import Callable
from itertools import islice

from engines.bots.outside.codingame import from_text, to_text
from engines.errors import InputError, printable, quote
from engines.games import Move, Position
from engines.protocols.inbox import Inbox, Line
from engines.protocols.player import LATE, Deadline, Player
from engines.search import Limit

_FIRST_SECONDS, _USUAL_SECONDS = 0.9, 0.085
"""Of the 1 s and the 100 ms that CodinGame allows."""
_UNTIMED_SECONDS = 3600.0
_NO_MOVE = "-1 -1"
_FIRST_LINE = re.compile(r"-?\d -?\d")


def is_codingames(line: Line | None) -> bool:
    return line is not None and _FIRST_LINE.fullmatch(line.text) is not None


def serve(
    player: Player, inbox: Inbox, say: Callable[[str], None], limit: Limit, start: Position
) -> None:
    """With a limit of its own, the bot keeps that rather than CodinGame's."""
    position, answered_at = start, 0.0
    for last in inbox:
        if last.text != _NO_MOVE:
            position = position.play(_move_in(last))
        if (count := next(inbox, None)) is None:
            return
        if not (count.text.isdecimal() and len(count.text) < 3 and int(count.text)):
            raise InputError(f"{quote(count.text)} is not a number of legal moves")
        offered = list(map(_move_in, islice(inbox, int(count.text))))
        if len(offered) < int(count.text):
            return
        seconds = _USUAL_SECONDS if answered_at else _FIRST_SECONDS
        if limit:
            seconds = (
                _UNTIMED_SECONDS
                if limit.time is None
                else max(limit.time, seconds * (not answered_at))
            )
        deadline, move, remark = (
            Deadline(max(last.sent, answered_at) + seconds, last.stop),
            offered[0],
            "",
        )
        if len(offered) > 1:
            bot, remark = player.bot_by(deadline, inbox.has_ended)
            chosen = bot.choose(position, deadline.bound(limit), deadline)
            remark = LATE if chosen.is_fallback else remark
            # A referee may offer fewer moves than are legal, to lead us through an opening.
            move = chosen.move if chosen.move in offered else move
        position, answered_at = position.play(move), time.perf_counter()
        say(f"{to_text(move)} {printable(remark)}".rstrip())


def _move_in(line: Line) -> Move:
    if (move := from_text(line.text)) is None:
        raise InputError(f"{quote(line.text)} is not a row and a column")
    return move
