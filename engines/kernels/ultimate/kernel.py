"""Ultimate tic-tac-toe behind the kernel interface."""

from engines.kernels.ultimate.heuristics import EVALUATION_SCALE, evaluate, promising_moves
from engines.kernels.ultimate.playout import play_out
from engines.kernels.ultimate.state import State, decode, legal_moves, load, play, random_move, undo

__all__ = [
    "EVALUATION_SCALE",
    "State",
    "decode",
    "evaluate",
    "legal_moves",
    "load",
    "play",
    "play_out",
    "promising_moves",
    "random_move",
    "undo",
]
