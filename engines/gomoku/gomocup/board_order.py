"""The order in which a position's stones are sent to a Gomocup engine.

The protocol gives each stone's owner, but not its colour, and has no word for a pass. Engines take
the stones to alternate from Black, or count them. Under Renju the colours matter, so a side that
is short of stones, as after a pass, is given one where it has no bearing on the game.
"""

from itertools import chain, zip_longest

from engines.errors import InputError
from engines.games import PASS, Move, Position, Side
from engines.games.grid import DIRECTIONS, cell_numbers
from engines.gomoku.rule import FIVE, rule_named

_MOST_BEARING = 1


def stones_to_send(position: Position) -> dict[Move, Side]:
    """Return the stones in playing order, each with its side."""
    played = [move for move in position.moves if move != PASS]
    points = list(cell_numbers(position.size))
    set_up = [move for move in points if position[move] is not None and move not in played]
    stones = {move: side for move in set_up + played for side in Side if position[move] is side}
    if rule_named(position.rule).restricts_black:
        blacks = sum(side is Side.FIRST for side in stones.values())
        blacks_lead = blacks - (len(stones) - blacks)
        excess = blacks_lead - (1 if position.turn is Side.SECOND else 0)
        for _ in range(abs(excess)):
            stones[_idle_point(points, stones, position)] = Side(excess > 0)
    by_side = ([move for move in stones if stones[move] is side] for side in Side)
    return {move: stones[move] for move in chain(*zip_longest(*by_side)) if move is not None}


def _idle_point(points: list[Move], stones: dict[Move, Side], position: Position) -> Move:
    """Return the empty point that matters least, and among those the nearest to a corner."""
    middle = (position.size - 1) / 2
    empty = [point for point in points if point not in stones]
    empty.sort(key=lambda point: -abs(point.column - middle) - abs(point.row - middle))
    bearings = {point: _bearing(point, stones, position) for point in empty}
    best = min(empty, key=bearings.__getitem__, default=None)
    if best is None or bearings[best] > _MOST_BEARING:
        raise InputError("the Gomocup protocol has no pass, and cannot give this Renju position")
    return best


def _bearing(point: Move, stones: dict[Move, Side], position: Position) -> int:
    """Return the most stones in any five through this point that one side could still complete."""
    most = 0
    for across, up in DIRECTIONS:
        for first in range(1 - FIVE, 1):
            five = [point.shifted(step * across, step * up) for step in range(first, first + FIVE)]
            owners = [stones[move] for move in five if move in stones]
            if all(map(position.is_on_board, five)) and len(set(owners)) == 1:
                most = max(most, len(owners))
    return most
