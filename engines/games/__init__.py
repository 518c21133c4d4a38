"""Rules and notation, in plain Python."""

from engines.games.game import Game
from engines.games.notation import PASS, Move, format_moves, parse_moves
from engines.games.position import Outcome, Position, Side
from engines.games.registry import GAMES, find_game, history, new_game, start_of

__all__ = [
    "GAMES",
    "PASS",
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
    "start_of",
]
