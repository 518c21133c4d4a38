"""What every board does: fit the space, show coordinates, follow a cursor, take keys and clicks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Offset, Region, Size, clamp
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from engines import Move, Position, Side
from engines.games.notation import column_letter
from tui.widgets.boards.canvas import Canvas, Cell, mix, to_strip
from tui.widgets.boards.layout import Axis, Layout
from tui.widgets.themes import Palette, palette_of


class Label(NamedTuple):
    """A note on an empty cell."""

    texts: tuple[str, ...]
    """The longest comes first, and the first that fits is drawn."""
    tone: str
    """It is good, even or bad."""

    def fitting(self, width: int) -> str:
        return next((text for text in self.texts if len(text) <= width), "")


class BoardView(Widget):
    """A subclass offers spacings and paints. Painting lines is many times faster than widgets."""

    ALLOW_SELECT = False
    BINDINGS = [
        Binding(
            "up,k", "step(0, 1)", "Move the cursor", id="board.up", key_display="←↑↓→", show=False
        ),
        Binding("down,j", "step(0, -1)", "Cursor down", show=False),
        Binding("left,h", "step(-1, 0)", "Cursor left", show=False),
        Binding("right,l", "step(1, 0)", "Cursor right", show=False),
        Binding(
            "shift+up,pageup",
            "leap(0, 1)",
            "Move the cursor far",
            id="board.leap",
            key_display="shift ←→",
            show=False,
        ),
        Binding("shift+down,pagedown", "leap(0, -1)", "Leap down", show=False),
        Binding("shift+left,home", "leap(-1, 0)", "Leap left", show=False),
        Binding("shift+right,end", "leap(1, 0)", "Leap right", show=False),
        Binding("0", "find_last_move", "Cursor to the last move", id="board.last", show=False),
        Binding("enter,space", "choose", "Play", id="board.play", show=False),
    ]
    DIGIT_HELP = ""
    """This is what the keys 1 to 9 do, on a board that uses them."""

    CAN_NUMBER = False
    """It says whether its pieces can show their move numbers."""

    HAS_CURSOR_LAYER = False
    """It says whether `paint` leaves the cursor to `paint_cursor`.

    A cursor step then reuses its work.
    """

    @dataclass
    class Chosen(Message):
        """The player picked a cell, which may well be illegal."""

        move: Move

    class CursorMoved(Message):
        pass

    def __init__(self, position: Position, *, is_interactive: bool = True) -> None:
        super().__init__()
        self.can_focus = is_interactive
        self.position = position
        self.cursor = Move(position.size // 2, position.size // 2)
        self.shows_cursor = is_interactive
        self.is_numbered = False
        self.shows_digits = True
        """The keys that play cells are hidden where they could be taken for a search's numbers."""
        self.labels: Mapping[Move, Label] = {}
        self.allowed: frozenset[Move] | None = None
        self.offers: tuple[Move, ...] = ()
        self.marked: tuple[Move, ...] = ()
        self._picture: Canvas | None = None
        self._painted_for: tuple[Layout, bool] | None = None
        """This is the layout and numbering of the picture, which is what `paint` last drew."""
        self._rows: list[list[Cell]] | None = None
        self._strips: list[Strip] = []
        self._visible = Region()
        """This is the part of the board that is on screen."""
        self._origin = Offset()
        """It says where in the widget that part is."""

    @property
    def palette(self) -> Palette:
        return palette_of(self.app)

    @property
    def is_ascii(self) -> bool:
        return self.app.has_class("-ascii")

    @property
    def last_move(self) -> Move | None:
        """Return the last piece placed. A pass, being off the board, places none."""
        return next(filter(self.position.is_on_board, reversed(self.position.moves)), None)

    @property
    def winning_line(self) -> tuple[Move, ...]:
        return self.position.outcome.line if self.position.outcome else ()

    def spacings(self) -> Iterator[tuple[Axis, Axis]]:
        """Yield the ways to space this board across and down, smallest first."""
        raise NotImplementedError

    def paint(self, canvas: Canvas, layout: Layout) -> None:
        raise NotImplementedError

    def paint_cursor(self, canvas: Canvas, layout: Layout) -> None:
        """With `HAS_CURSOR_LAYER`, paint all that depends on the cursor over the picture."""
        raise NotImplementedError

    def badge(self, side: Side) -> Content:
        """Return a side's piece, three characters wide, for use beside the board."""
        raise NotImplementedError

    def advice(self) -> str:
        """Return what the human on turn should know before moving."""
        return ""

    def press_digit(self, digit: int) -> None:
        """Handle a key from 1 to 9."""

    def show(self, position: Position, *, with_cursor: bool = False) -> None:
        is_new = position is not self.position
        is_same = not is_new and with_cursor == self.shows_cursor
        self.position, self.shows_cursor = position, with_cursor
        if not position.is_on_board(self.cursor):
            self.cursor = Move(0, 0)
        if is_new:
            self.labels = {}
            self._follow_new_position()
        if is_same:
            self._repaint_cursor()
        else:
            self.repaint()

    def show_labels(self, labels: Mapping[Move, Label]) -> None:
        if labels != self.labels:
            self.labels = labels
            self.repaint()

    def show_allowed(self, moves: frozenset[Move] | None) -> None:
        """Show where a piece may go, until the next call. None means no restriction."""
        if moves != self.allowed:
            self.allowed = moves
            self.repaint()

    def show_offers(self, moves: Sequence[Move]) -> None:
        """Show ghost stones of the side to move, until the next call."""
        if tuple(moves) != self.offers:
            self.offers = tuple(moves)
            self.repaint()

    def show_marked(self, moves: Sequence[Move]) -> None:
        """Tint the cells that an explanation speaks of, until the next call."""
        if tuple(moves) != self.marked:
            self.marked = tuple(moves)
            self.repaint()

    def move_cursor(self, move: Move) -> None:
        if self.position.is_on_board(move):
            self.cursor = move
            self._bring_into_view(move)
            self._repaint_cursor()

    def repaint(self) -> None:
        """Paint the board anew, and send only what changed."""
        self._picture = None
        self._send_changes()

    def action_step(self, right: int, up: int) -> None:
        self.move_cursor(self.cursor.shifted(right, up))
        self.post_message(self.CursorMoved())

    def action_leap(self, right: int, up: int) -> None:
        """Leap by a quarter of the board or three cells, whichever is more, and at most to the
        edge.
        """
        last, stride = self.position.size - 1, max(3, self.position.size // 4)
        target = Move(
            *(clamp(place, 0, last) for place in self.cursor.shifted(right * stride, up * stride))
        )
        self.action_step(target.column - self.cursor.column, target.row - self.cursor.row)

    def action_find_last_move(self) -> None:
        if (last := self.last_move) is not None:
            self.action_step(last.column - self.cursor.column, last.row - self.cursor.row)

    def action_choose(self) -> None:
        self.post_message(self.Chosen(self.cursor))

    def on_key(self, event: events.Key) -> None:
        if len(event.key) == 1 and event.key in "123456789":
            self.press_digit(int(event.key))

    def on_click(self, event: events.Click) -> None:
        place = event.offset - self._origin + self._visible.offset
        if self.can_focus and event.button == 1 and self._visible.contains_point(place):
            self.move_cursor(self._fit().move_at(place))
            self.action_choose()

    def on_mouse_scroll_up(self) -> None:
        self.action_step(0, 1)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(0, -1)

    def on_mount(self) -> None:
        self._follow_new_position()
        self.app.theme_changed_signal.subscribe(self, lambda _: self.repaint())

    def on_resize(self) -> None:
        self._rows = None
        self._bring_into_view(self.cursor)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        if self._rows is None or len(self._rows) != self.size.height:
            self._rows = self._compose_rows()
            self._strips = [to_strip(row) for row in self._rows]
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    def _repaint_cursor(self) -> None:
        if self.HAS_CURSOR_LAYER:
            self._send_changes()
        else:
            self.repaint()

    def _send_changes(self) -> None:
        before, strips = self._rows, self._strips
        # The size changes a moment before `on_resize` hears of it.
        if not before or (len(before[0]), len(before)) != self.size:
            self._rows = None
            self.refresh()
            return
        self._rows = self._compose_rows()
        for y, (old, new) in enumerate(zip(before, self._rows, strict=True)):
            if old != new:
                strips[y] = to_strip(new)
                changed = [x for x, cell in enumerate(new) if cell != old[x]]
                self.refresh(Region(changed[0], y, changed[-1] - changed[0] + 1, 1))

    def _follow_new_position(self) -> None:
        if self.last_move is not None:
            self._bring_into_view(self.last_move)

    @property
    def _gutter(self) -> int:
        """Return the columns that the row numbers take."""
        return len(str(self.position.size)) + 1

    @property
    def _room(self) -> Size:
        """Return what the coordinates leave for the board."""
        return Size(max(0, self.size.width - self._gutter), max(0, self.size.height - 1))

    def _fit(self) -> Layout:
        """Return the largest layout that fits, or else the smallest, which then scrolls."""
        room = self._room
        size, height = self.position.size, self.position.height
        layouts = [Layout(size, *spacing, height) for spacing in self.spacings()]
        fitting = (one for one in reversed(layouts) if room.region.contains_region(one.size.region))
        return next(fitting, layouts[0])

    def _bring_into_view(self, move: Move | None) -> None:
        """Fit the visible part to the room, and bring a cell and its neighbours into it."""
        layout, room = self._fit(), self._room
        width, height = min(layout.size.width, room.width), min(layout.size.height, room.height)
        x, y = self._visible.offset
        if move is not None:
            target = layout.region(move).grow((1, 2, 1, 2))
            x = min(max(x, target.right - width), target.x)
            y = min(max(y, target.bottom - height), target.y)
        x, y = clamp(x, 0, layout.size.width - width), clamp(y, 0, layout.size.height - height)
        self._visible = Region(x, y, width, height)
        self._origin = Offset((room.width - width) // 2 + self._gutter, (room.height - height) // 2)

    def _compose_rows(self) -> list[list[Cell]]:
        self._bring_into_view(None)
        layout, paper = self._fit(), self.palette.background
        if self._picture is None or self._painted_for != (layout, self.is_numbered):
            self._painted_for = layout, self.is_numbered
            self._picture = Canvas(*layout.size, paper)
            self.paint(self._picture, layout)
            self._paint_marked(self._picture, layout)
        board, page = self._picture, Canvas(*self.size, paper)
        if self.HAS_CURSOR_LAYER and self.shows_cursor:
            board = board.copy()
            self.paint_cursor(board, layout)
        self._paint_border(page, Region(*self._origin, *self._visible.size))
        page.paste(board, self._visible, self._origin)
        self._paint_coordinates(page, layout)
        return page.rows

    def _paint_marked(self, canvas: Canvas, layout: Layout) -> None:
        for move in filter(self.position.is_on_board, set(self.marked)):
            canvas.recolour(layout.region(move), lambda colour: mix(colour, self.palette.bad, 0.4))
            if self.app.no_color:
                canvas.underline(layout.region(move))

    def _paint_border(self, page: Canvas, board: Region) -> None:
        """Paint what lies around the board, and under its coordinates."""

    def _coordinate_ink(self, is_lit: bool) -> str:
        return self.palette.accent if is_lit else self.palette.muted

    def _paint_coordinates(self, page: Canvas, layout: Layout) -> None:
        visible, size = self._visible, self.position.size
        shift = self._origin - visible.offset
        left, bottom = self._origin.x - self._gutter, self._origin.y + visible.height
        plain, lit = self._coordinate_ink(is_lit=False), self._coordinate_ink(is_lit=True)
        columns, lines = visible.column_range, visible.line_range

        def label(x: int, y: int, text: str, is_cursors: bool) -> None:
            is_lit = is_cursors and self.shows_cursor
            page.write(x, y, text, lit if is_lit else plain, bold=is_lit)

        for index in range(size):
            if (x := layout.across.middle(index)) in columns:
                label(x + shift.x, bottom, column_letter(index), index == self.cursor.column)
        for index in range(layout.rows):
            if (y := layout.down.middle(layout.rows - 1 - index)) in lines:
                number = str(index + 1).rjust(self._gutter - 1)
                label(left, y + shift.y, number, index == self.cursor.row)
        for arrow, x, y, has_more in (
            ("▴", self._origin.x - 1, self._origin.y, visible.y > 0),
            ("▾", self._origin.x - 1, bottom - 1, visible.bottom < layout.size.height),
            ("◂", self._origin.x - 1, bottom, visible.x > 0),
            ("▸", self._origin.x + visible.width - 1, bottom, visible.right < layout.size.width),
        ):
            if has_more:
                page.write(x, y, arrow, lit)
