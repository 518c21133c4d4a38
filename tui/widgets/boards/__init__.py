"""The board widget of each game."""

from tui.widgets.boards.board import BoardView
from tui.widgets.boards.gomoku import GomokuBoard
from tui.widgets.boards.tictactoe import TicTacToeBoard
from tui.widgets.boards.ultimate import UltimateBoard

BOARD_VIEWS: dict[str, type[BoardView]] = {
    "tictactoe": TicTacToeBoard,
    "gomoku": GomokuBoard,
    "ultimate": UltimateBoard,
}

__all__ = ["BOARD_VIEWS", "BoardView"]
