"""Tells a game that was played again from a new one."""

from engines.games import Move, Position
from engines.games.grid import symmetries


def game_key(end: Position) -> tuple[Move, ...]:
    """Return a key that is equal for games that are each other's mirror images."""
    images = symmetries(end.size) if end.start_board is None else symmetries(end.size)[:1]
    return min(tuple(image[move] for move in end.moves) for image in images)
