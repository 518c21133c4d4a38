"""Ultimate tic-tac-toe behind the kernel interface."""

from engines.ultimate.kernel.heuristics import EVALUATION_SCALE, evaluate, promising_moves
from engines.ultimate.kernel.playout import play_out
from engines.ultimate.kernel.state import State, decode, legal_moves, load, play, random_move, undo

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
