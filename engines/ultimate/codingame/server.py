"""Puts any of our Ultimate bots behind CodinGame's protocol. One process plays one game."""

import re
import time
from collections.abc import Callable
from itertools import islice

from engines.errors import InputError, quote
from engines.games import Move, Position
from engines.protocols.inbox import Inbox, Line
from engines.protocols.player import Deadline, Player
from engines.search import Limit
from engines.ultimate.codingame.client import from_text, to_text

_FIRST_SECONDS, _USUAL_SECONDS = 0.9, 0.085
"""CodinGame allows 1 s and 100 ms, and these leave a margin."""
_UNTIMED_SECONDS = 3600.0
_NO_MOVE = "-1 -1"
_FIRST_LINE = re.compile(r"-?\d -?\d")


def is_codingames(line: Line | None) -> bool:
    return line is not None and _FIRST_LINE.fullmatch(line.text) is not None


def serve(
    player: Player, inbox: Inbox, say: Callable[[str], None], limit: Limit, start: Position
) -> None:
    """Play one game. With a limit of its own, the bot keeps that rather than CodinGame's."""
    position, answered_at = start, 0.0
    for last in inbox:
        if last.text != _NO_MOVE or position.moves:
            position = position.play(_move_in(last))
        if not (offered := _read_offer(inbox)):
            return
        seconds = _seconds_for_a_move(limit, is_first=not answered_at)
        deadline = Deadline(max(last.sent, answered_at) + seconds, last.stop, inbox)
        # A referee leads us through an opening by offering one move at a time.
        move = offered[0] if len(offered) == 1 else player.choose(position, limit, deadline).move
        if move not in offered:
            raise InputError(
                f"the bot's move {to_text(move)} is legal in Ultimate, but the referee does not "
                "offer it"
            )
        position, answered_at = position.play(move), time.perf_counter()
        say(to_text(move))


def _read_offer(inbox: Inbox) -> list[Move]:
    """Return the legal moves that the referee lists, or none if the input ends first."""
    if (count := next(inbox, None)) is None:
        return []
    if not (count.text.isdecimal() and len(count.text) < 3 and int(count.text)):
        raise InputError(f"{quote(count.text)} is not a number of legal moves")
    offered = list(map(_move_in, islice(inbox, int(count.text))))
    return offered if len(offered) == int(count.text) else []


def _seconds_for_a_move(limit: Limit, *, is_first: bool) -> float:
    if not limit:
        return _FIRST_SECONDS if is_first else _USUAL_SECONDS
    if limit.time is None:
        return _UNTIMED_SECONDS
    return max(limit.time, _FIRST_SECONDS) if is_first else limit.time


def _move_in(line: Line) -> Move:
    if (move := from_text(line.text)) is None:
        raise InputError(f"{quote(line.text)} is not a row and a column")
    return move
