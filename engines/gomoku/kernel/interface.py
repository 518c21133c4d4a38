"""Gomoku behind the kernel interface."""

from engines.gomoku.kernel.heuristics import EVALUATION_SCALE, evaluate, promising_moves
from engines.gomoku.kernel.state import State, legal_moves, load, play, random_move, undo
from engines.gomoku.kernel.stones import decode

__all__ = [
    "EVALUATION_SCALE",
    "State",
    "decode",
    "evaluate",
    "legal_moves",
    "load",
    "play",
    "promising_moves",
    "random_move",
    "undo",
]
