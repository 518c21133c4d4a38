"""A position that is being set up, and may well be impossible so far."""

from dataclasses import dataclass, replace

from engines.games import Move, Position, Side
from engines.games.boards import FORCED
from engines.games.grid import cell_numbers
from engines.games.position import Cells
from engines.games.registry import set_up_like


@dataclass(frozen=True)
class Draft:
    empty: Position
    cells: Cells
    turn: Side
    forced: tuple[Move, ...] = ()
    """This is the region that the next move is confined to, in a game that has such."""

    @classmethod
    def of(cls, position: Position) -> "Draft":
        symbols = zip(cell_numbers(position.size), position.board.replace("/", ""), strict=True)
        forced = next((position.region_of(move) for move, one in symbols if one == FORCED), ())
        return cls(set_up_like(position, None, None), position.cells, position.turn, forced)

    @property
    def board(self) -> str:
        size, held = self.empty.size, zip(cell_numbers(self.empty.size), self.cells, strict=True)
        symbols = "".join(
            FORCED if side is None and move in self.forced else self.empty.symbol(side)
            for move, side in held
        )
        return "/".join(symbols[start : start + size] for start in range(0, size**2, size))

    @property
    def picture(self) -> Position:
        """Return a position that is for drawing only: nothing in it has been judged."""
        return replace(self.empty, cells=self.cells, turn=self.turn, start_board=self.board)

    def position(self) -> Position:
        """Return the position, or raise an InputError that says why it is impossible."""
        return set_up_like(self.empty, self.board, self.turn)

    def placing(self, move: Move, side: Side | None) -> "Draft":
        cell = move.cell(self.empty.size)
        return replace(self, cells=(*self.cells[:cell], side, *self.cells[cell + 1 :]))

    def forcing(self, move: Move) -> "Draft":
        """Confine the next move to the region of a cell or, if it is confined there already, free
        it.
        """
        return replace(self, forced=() if move in self.forced else self.empty.region_of(move))
