"""The board widgets: one for each style in which a game can ask to be drawn."""

from engines import Position
from engines.games import GAMES
from engines.games.game import BoardStyle
from tui.widgets.boards.board import BoardView
from tui.widgets.boards.cells import CellBoard
from tui.widgets.boards.nested import NestedBoard
from tui.widgets.boards.stones import StoneBoard

_VIEWS: dict[BoardStyle, type[BoardView]] = {
    BoardStyle.CELLS: CellBoard,
    BoardStyle.STONES: StoneBoard,
    BoardStyle.NESTED: NestedBoard,
}


def board_for(position: Position, *, is_interactive: bool = True) -> BoardView:
    view = _VIEWS[GAMES[position.game].board_style]
    return view(position, is_interactive=is_interactive)


__all__ = ["BoardView", "board_for"]
