"""Rules and notation, in plain Python."""

from engines.games.notation import Move, format_moves, parse_moves
from engines.games.position import Game, Outcome, Position, Side
from engines.games.registry import GAMES, find_game, history, new_game

__all__ = [
    "GAMES",
    "Game",
    "Move",
    "Outcome",
    "Position",
    "Side",
    "find_game",
    "format_moves",
    "history",
    "new_game",
    "parse_moves",
]
