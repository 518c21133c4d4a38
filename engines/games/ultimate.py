"""The rules of Ultimate tic-tac-toe.

Small boards, and the cells within each, are numbered 0 to 8 in reading order.
"""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Self

from engines.games.diagram import Diagram
from engines.games.game import BALANCED, Game
from engines.games.grid import cell_numbers
from engines.games.notation import Move
from engines.games.position import Outcome, Position, Side
from engines.games.tictactoe import LINES

BOARD_NAMES = (
    *("top-left", "top", "top-right"),
    *("left", "centre", "right"),
    *("bottom-left", "bottom", "bottom-right"),
)
_CENTRE = 4


def board_and_cell(move: Move) -> tuple[int, int]:
    down = 8 - move.row
    return down // 3 * 3 + move.column // 3, down % 3 * 3 + move.column % 3


def move_at(board: int, cell: int) -> Move:
    return Move(board % 3 * 3 + cell % 3, 8 - (board // 3 * 3 + cell // 3))


_BOARD_AND_CELL = {move: board_and_cell(move) for move in cell_numbers(9)}


@functools.cache
def _places_outside(boards: frozenset[int]) -> list[tuple[Move, int]]:
    """Moves in reading order, each with its index into a position's cells."""
    places = cell_numbers(9).items()
    return [(move, cell) for move, cell in places if _BOARD_AND_CELL[move][0] not in boards]


_PLACES = [_places_outside(frozenset(range(9)) - {board}) for board in range(9)]
_HOLDERS = [itemgetter(*(cell for _, cell in places)) for places in _PLACES]
"""Each picks a small board's nine out of a position's cells."""


def _line_of(side: Side, holders: tuple[Side | None, ...]) -> tuple[int, ...] | None:
    for one, two, three in LINES:
        if holders[one] is holders[two] is holders[three] is side:
            return one, two, three
    return None


@dataclass(frozen=True, repr=False)
class Ultimate(Position):
    """A winning `outcome.line` holds the centre cell of each of the three boards."""

    game = "ultimate"

    board_winners: tuple[Side | None, ...] = (None,) * 9
    closed_boards: frozenset[int] = frozenset()
    """The boards that are won or full."""

    @property
    def forced_board(self) -> int | None:
        """The board that the side to move must play in, or None on a free move."""
        if not self.moves:
            return None
        _, board = _BOARD_AND_CELL[self.moves[-1]]
        return None if board in self.closed_boards else board

    def effects(self, move: Move) -> list[str]:
        after, (board, _), effects = self.play(move), board_and_cell(move), []
        if after.board_winners[board] is not None:
            effects.append(f"wins the {BOARD_NAMES[board]} board")
        if after.outcome is None and after.forced_board is None:
            effects.append("gives the opponent a free move")
        return effects

    def threats(self) -> tuple[str, list[Move]] | None:
        def loses(after: Position) -> bool:
            endings = (after.play(reply).outcome for reply in after.legal_moves())
            return any(ending and ending.winner is after.turn for ending in endings)

        if self.board_winners.count(self.turn.opponent) < 2:
            return None
        fatal = [move for move in self.legal_moves() if loses(self.play(move))]
        return ("wins if you play a marked cell", fatal) if fatal else None

    def _objection(self, move: Move) -> str | None:
        board, _ = _BOARD_AND_CELL[move]
        if board in self.closed_boards:
            return f"is in the {BOARD_NAMES[board]} board, which is already won"
        if (forced := self.forced_board) is not None and forced != board:
            return f"is not in the {BOARD_NAMES[forced]} board, where you must play"
        return None

    def _allowed(self) -> list[Move]:
        cells, forced = self.cells, self.forced_board
        places = _places_outside(self.closed_boards) if forced is None else _PLACES[forced]
        return [move for move, cell in places if cells[cell] is None]

    def _judge(self, move: Move) -> Self:
        board, cell = _BOARD_AND_CELL[move]
        holders = _HOLDERS[board](self.cells)
        mover = holders[cell]
        is_won = _line_of(mover, holders) is not None
        if not is_won and None in holders:
            return self
        winners = list(self.board_winners)
        winners[board] = mover if is_won else None
        closed = replace(
            self, board_winners=tuple(winners), closed_boards=self.closed_boards | {board}
        )
        outcome = closed._outcome_after(mover)
        return closed if outcome is None else closed._ended(outcome)

    def _outcome_after(self, mover: Side) -> Outcome | None:
        if line := _line_of(mover, self.board_winners):
            centres = tuple(move_at(board, _CENTRE) for board in line)
            return Outcome(mover, "three boards in a row", centres)
        if len(self.closed_boards) < 9:
            return None
        if self.rule == "standard":
            return Outcome(None, "no line of boards")
        lead = self.board_winners.count(Side.FIRST) - self.board_winners.count(Side.SECOND)
        if lead == 0:
            return Outcome(None, "equal boards")
        return Outcome(Side.FIRST if lead > 0 else Side.SECOND, "most boards")

    def _board_key(self) -> str:
        """All that matters of a closed board is who won it."""
        symbols = list(super()._board_key())
        for board in self.closed_boards:
            winner = self.board_winners[board]
            for _, cell in _PLACES[board]:
                symbols[cell] = "#" if winner is None else "xo"[winner]
        return "".join(symbols)

    def _condition(self) -> str:
        # With one board left, a free move is no freer.
        if (forced := self.forced_board) is None or len(self.closed_boards) == 8:
            return ""
        return f"in the {BOARD_NAMES[forced]} board"

    def _image(self, symmetry: Mapping[Move, Move]) -> Self:
        goes_to = [_BOARD_AND_CELL[symmetry[move_at(board, _CENTRE)]][0] for board in range(9)]
        return replace(
            super()._image(symmetry),
            board_winners=tuple(self.board_winners[goes_to.index(board)] for board in range(9)),
            closed_boards=frozenset(goes_to[board] for board in self.closed_boards),
        )

    def _planes(self) -> list[list[bool]]:
        winners = [self.board_winners[board] for board, _ in _BOARD_AND_CELL.values()]
        won = ([winner is side for winner in winners] for side in (self.turn, self.turn.opponent))
        return [*super()._planes(), *won]

    def _diagram(self) -> Diagram:
        won = {
            move_at(board, _CENTRE): self._symbol(winner)
            for board, winner in enumerate(self.board_winners)
            if winner is not None
        }
        return replace(super()._diagram(), block=3, won_blocks=won, highlighted=self.legal_moves())


GAME = Game(
    position_type=Ultimate,
    title="Ultimate tic-tac-toe",
    summary="Nine boards in one",
    how_to_play=(
        "Win three small boards in a row. The cell you pick sends your opponent to the matching "
        "board. If that one is won or full, they may play anywhere."
    ),
    sizes=range(9, 10),
    default_size=9,
    rules={
        "standard": "Without a line of three boards the game is a draw.",
        "most-boards": "Without a line of three boards, whoever won more boards wins.",
    },
    marks=("X", "O"),
    either_mark_starts=True,
    sample_moves="e5 d6 b8 e6 e8 f6 g9 a7 c3 g7 a1 b2 h5 e2 h6 d9 c9 i7",
    opening_rules={"balanced": BALANCED},
)
