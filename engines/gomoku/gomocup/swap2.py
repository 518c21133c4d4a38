"""A bot's answer to SWAP2BOARD, which may be several of our opening rule's steps."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from engines.bots import Bot
from engines.errors import InputError
from engines.games import Move, Position
from engines.games.opening import Opening
from engines.games.steps import Choice
from engines.play.answers import Answer, answer
from engines.play.cursor import Cursor
from engines.play.seats import BotSeat
from engines.play.snapshot import Task
from engines.protocols.player import Deadline, Player
from engines.records.tree import Node
from engines.search import Limit, StopSignal

_SHARE_OF_A_CHOICE = 0.4


def swap2_squares(
    player: Player,
    start: Position,
    stones: Sequence[Move],
    limit: Limit,
    deadline: Deadline,
    random: Random,
) -> tuple[list[Move], bool]:
    """Return the stones that the bot adds, and whether a lot was drawn. No stones take Black."""
    if len(stones) not in (0, 3, 5):
        raise InputError(f"SWAP2BOARD takes 0, 3 or 5 stones, not {len(stones)}")
    opening = Opening("swap2", (Choice.ADD_TWO,) if len(stones) == 5 else ())
    cursor = Cursor(Node.root(start.play_all(stones)), opening)
    place, is_by_lot = cursor.place, False

    def take_step(bot: Bot, stop: StopSignal) -> Answer:
        task = Task(BotSeat(""), place, cursor.position, cursor.opening, cursor.step, Limit())
        bounded = deadline.bound(limit)
        if cursor.step.choices and bounded.time:
            bounded = replace(bounded, time=bounded.time * _SHARE_OF_A_CHOICE)
        return answer(bot, task, bounded, random, stop)

    while cursor.place == place:
        reply = player.ask(take_step, deadline)
        cursor, is_by_lot = cursor.after(reply.action), is_by_lot or reply.is_random
    return list(cursor.position.moves[len(stones) :]), is_by_lot
