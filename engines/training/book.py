"""Grows an opening book by drop-out expansion: the likelier a line, the deeper it is followed.

Each step walks down the book to a position that it lacks, searches that, and backs the score up by
negamax. One side walks as the book would play. The other stands for any good opponent.
"""

import math
from collections.abc import Iterator
from itertools import cycle
from random import Random

from engines.bots.book import Book, Moves, sound_moves
from engines.bots.masters import network_of
from engines.bots.variety import MASTER_VARIETY
from engines.games import Move, Position, Side
from engines.search import Limit, SearchRequest
from engines.search.masters.driver import MasterSearch

_REPLIES = 4
_TEMPERATURE = 0.035
"""The opponent is e times less likely to play a move that scores this much less."""


def grow(book: Book, start: Position, nodes: int, random: Random) -> Iterator[Moves]:
    """Add positions one by one, until a walk meets the end of a game."""
    search = network_of(start.game).make_search(None)
    for side in cycle(Side):
        position = _walk(book, start, side, random)
        if position.outcome is not None:
            return
        book[position.moves] = _replies(search, position, nodes)
        _back_up(book, position.moves)
        yield position.moves


def _walk(book: Book, position: Position, books_side: Side, random: Random) -> Position:
    while replies := book.get(position.moves):
        if position.turn is books_side:
            move = random.choice(sound_moves(replies, MASTER_VARIETY.margin))
        else:
            weights = [math.exp(score / _TEMPERATURE) for score in replies.values()]
            (move,) = random.choices(list(replies), weights)
        position = position.play(move)
    return position


def _replies(search: MasterSearch, position: Position, nodes: int) -> dict[Move, float]:
    """Return the best few replies, no two of which mirror each other."""
    fixing = [at for at, image in enumerate(position.symmetries()) if image.key == position.key]
    # Mirror images would crowd out the other moves.
    request = SearchRequest(position, Limit(nodes=nodes * len(fixing)))
    result = search.run(request, _REPLIES * len(fixing))
    replies: dict[Move, float] = {}
    for candidate in result.candidates:
        images = candidate.move.symmetries(position.size)
        if len(replies) < _REPLIES and replies.keys().isdisjoint(images[at] for at in fixing):
            replies[candidate.move] = candidate.score or 0
    return replies or {result.move: result.score or 0}


def _back_up(book: Book, moves: Moves) -> None:
    while moves:
        book[moves[:-1]][moves[-1]] = -max(book[moves].values())
        moves = moves[:-1]
