"""Minimax, alpha-beta and MCTS in plain Python, to read, step through and copy.

>>> from engines import new_game
>>> alphabeta(new_game("tictactoe").play_all("b2 b3")).win_in
5
"""

from engines.textbook.alphabeta import alphabeta
from engines.textbook.mcts import mcts
from engines.textbook.minimax import minimax

__all__ = ["alphabeta", "mcts", "minimax"]
