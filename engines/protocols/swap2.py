"""A bot's answer to SWAP2BOARD, which may be several of our opening rule's steps."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from engines.bots import Bot
from engines.errors import InputError
from engines.games import Move, Position
from engines.games.opening import Opening
from engines.games.steps import Choice
from engines.play.answers import answer
from engines.play.cursor import Cursor
from engines.play.match import Task
from engines.play.seats import BotSeat
from engines.protocols.player import Deadline
from engines.records.tree import Node
from engines.search import Limit

_SHARE_OF_A_CHOICE = 0.4


def swap2_squares(
    bot: Bot,
    start: Position,
    stones: Sequence[Move],
    limit: Limit,
    deadline: Deadline,
    random: Random,
) -> list[Move]:
    """The stones that it adds. With none, it takes Black."""
    if len(stones) not in (0, 3, 5):
        raise InputError(f"SWAP2BOARD takes 0, 3 or 5 stones, not {len(stones)}")
    opening = Opening("swap2", (Choice.ADD_TWO,) * (len(stones) == 5))
    cursor = Cursor(Node.root(start.play_all(stones)), opening)
    place = cursor.place
    while cursor.place == place:
        task = Task(BotSeat(""), place, cursor.position, cursor.opening, cursor.step, Limit())
        bounded = deadline.bound(limit)
        if cursor.step.choices and bounded.time:
            bounded = replace(bounded, time=bounded.time * _SHARE_OF_A_CHOICE)
        cursor = cursor.after(answer(bot, task, bounded, random, deadline).action)
    return list(cursor.position.moves[len(stones) :])
