"""The rules of Ultimate tic-tac-toe.

Small boards, and the cells within each, are numbered 0 to 8 in reading order.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from engines.games.game import BALANCED, Game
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


_BOARD_MOVES = [[move_at(board, cell) for cell in range(9)] for board in range(9)]


def _line_of(side: Side, holders: Sequence[Side | None]) -> tuple[int, ...] | None:
    return next((line for line in LINES if all(holders[i] is side for i in line)), None)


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
        _, board = board_and_cell(self.moves[-1])
        return None if board in self.closed_boards else board

    def legal_moves(self) -> list[Move]:
        if self.outcome is None and (board := self.forced_board) is not None:
            return [move for move in _BOARD_MOVES[board] if self[move] is None]
        return super().legal_moves()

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
        board, _ = board_and_cell(move)
        if board in self.closed_boards:
            return f"is in the {BOARD_NAMES[board]} board, which is already won"
        if (forced := self.forced_board) not in (None, board):
            return f"is not in the {BOARD_NAMES[forced]} board, where you must play"
        return None

    def _judge(self, move: Move) -> Self:
        mover = self.turn.opponent
        board, _ = board_and_cell(move)
        holders = [self[cell] for cell in _BOARD_MOVES[board]]
        winners = list(self.board_winners)
        if _line_of(mover, holders):
            winners[board] = mover
        elif None in holders:
            return self
        closed = replace(
            self, board_winners=tuple(winners), closed_boards=self.closed_boards | {board}
        )
        return replace(closed, outcome=closed._outcome_after(mover))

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
