"""The Ultimate board: playable boards lit, won ones under a large mark, and the next one framed."""

from collections.abc import Iterator

from textual.geometry import Region

from engines import IllegalMoveError
from engines.ultimate.boards import board_and_cell, move_at
from engines.ultimate.position import BOARD_NAMES, Ultimate
from tui.widgets.boards.canvas import Canvas, mix
from tui.widgets.boards.layout import Axis, Layout
from tui.widgets.boards.marks import MarkBoard

_CENTRE = 4


class NestedBoard(MarkBoard):
    DIGIT_HELP = "Play that cell; on a free move, pick the board first"
    HAS_CURSOR_LAYER = True

    position: Ultimate
    _picked_board: int | None = None
    """On a free move, this is the board that a digit has chosen."""

    def spacings(self) -> Iterator[tuple[Axis, Axis]]:
        for width, height in ((3, 1), (6, 2), (7, 3), (11, 5)):
            yield Axis(width, gap=1, margin=2, extra_every_third=2), Axis(height, gap=1, margin=1)

    def advice(self) -> str:
        if (forced := self.position.forced_board) is not None:
            return f"Play in the {BOARD_NAMES[forced]} board."
        return "Free move: play in any open board."

    def press_digit(self, digit: int) -> None:
        board, self._picked_board = self._numbered_board, None
        if board is not None:
            self.repaint()
            self.move_cursor(move_at(board, digit - 1))
            self.action_choose()
        elif digit - 1 in self.position.closed_boards or not self.shows_cursor:
            # The refusal of this move tells the player what is wrong.
            self.post_message(self.Chosen(move_at(digit - 1, _CENTRE)))
        else:
            self._picked_board = digit - 1
            self._point_into(digit - 1)
            self.repaint()

    def action_step(self, right: int, up: int) -> None:
        if self._picked_board is not None:
            self._picked_board = None
            self.repaint()
        super().action_step(right, up)

    def paint(self, canvas: Canvas, layout: Layout) -> None:
        for board, winner in enumerate(self.position.board_winners):
            tile = _tile(layout, board)
            if winner is None:
                self._paint_open_board(canvas, layout, board)
            elif move_at(board, _CENTRE) in self.winning_line:
                self.paint_winner(canvas, tile, winner)
            else:
                canvas.fill(tile, mix(self.palette.background, self.ink(winner), 0.1))
                self.paint_mark(canvas, tile, winner)
        self.paint_pointers(canvas, layout)

    def paint_cursor(self, canvas: Canvas, layout: Layout) -> None:
        super().paint_cursor(canvas, layout)
        if destination := self._destination(layout):
            canvas.frame(
                destination.grow((1, 1, 1, 1)), "╭╮╰╯╌╎", self.ink(self.position.turn.opponent)
            )

    @property
    def _numbered_board(self) -> int | None:
        """Return the board whose cells the digits play."""
        forced = self.position.forced_board
        return self._picked_board if forced is None else forced

    def _follow_new_position(self) -> None:
        super()._follow_new_position()
        self._picked_board = None
        if self.position.outcome is None and self.position.forced_board is not None:
            self._point_into(self.position.forced_board)

    def _point_into(self, board: int) -> None:
        cells = [move_at(board, cell) for cell in (_CENTRE, *range(9))]
        self.cursor = next((move for move in cells if self.position[move] is None), cells[0])

    def _paint_open_board(self, canvas: Canvas, layout: Layout, board: int) -> None:
        position, palette = self.position, self.palette
        is_playable = (
            position.outcome is None
            and board not in position.closed_boards
            and self._numbered_board in (None, board)
        )
        paper = palette.raised if is_playable else palette.surface
        canvas.fill(_tile(layout, board), paper)
        ink = mix(paper, palette.muted, 0.55 if is_playable else 0.3)
        self.paint_grid(canvas, layout.region(move_at(board, 0)), (3, 3), "─│┼", ink)
        is_numbered = self.shows_cursor and board == self._numbered_board
        for cell in range(9):
            hint = "" if not is_playable else str(cell + 1) if is_numbered else "·"
            move = move_at(board, cell)
            self.paint_cell(canvas, layout.region(move), move, paper, hint)

    def _destination(self, layout: Layout) -> Region | None:
        """Return where the move under the cursor would send the opponent: one board, or all of
        them.
        """
        try:
            after = self.position.play(self.cursor)
        except IllegalMoveError:
            return None
        if after.outcome is not None:
            return None
        _, board = board_and_cell(self.cursor)
        is_free = after.forced_board is None
        return _tile(layout, 0).union(_tile(layout, 8)) if is_free else _tile(layout, board)


def _tile(layout: Layout, board: int) -> Region:
    return layout.region(move_at(board, 0)).union(layout.region(move_at(board, 8)))
