"""A board to look at, of whichever game."""

from textual.app import ComposeResult
from textual.widgets import ContentSwitcher

from engines import Position, new_game
from engines.games import GAMES
from tui.widgets.boards import board_for


class Preview(ContentSwitcher):
    def __init__(self) -> None:
        super().__init__()
        self._boards = {name: board_for(new_game(name), is_interactive=False) for name in GAMES}

    def compose(self) -> ComposeResult:
        for name, board in self._boards.items():
            board.id = name
            yield board

    def show(self, position: Position | None) -> None:
        self.current = position.game if position else None
        if position is not None:
            self._boards[position.game].show(position)
