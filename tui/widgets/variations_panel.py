"""The variations around the cursor, as a tree that grows to the right."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message

from engines.records.tree import Node
from tui.widgets.panels import MUTED, Panel

_WIDTH = 6
"""A move takes this many columns: the line that leads to it, its text, and a sign."""

_Row = dict[int, tuple[str, Node | None]]
"""For each column, it has the stroke before a move, and the move."""


class VariationsPanel(Panel):
    """Only the forks of the cursor's line are opened. A `+` marks a move that leads to another."""

    ALLOW_SELECT = False

    @dataclass
    class Chosen(Message):
        node: Node

    def __init__(self) -> None:
        super().__init__("Variations")
        self._line: Sequence[Node] = ()
        self._ply = 0
        self._signs: Mapping[Node, str] = {}

    def show(self, line: Sequence[Node], cursor: Node, signs: Mapping[Node, str]) -> None:
        self._line, self._ply, self._signs = line, line.index(cursor), signs
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        place, rows = event.get_content_offset(self), self._visible_rows()
        if place is not None and 0 < place.y <= len(rows):
            _, node = rows[place.y - 1].get(place.x // _WIDTH, ("", None))
            if node is not None:
                self.post_message(self.Chosen(node))

    def lines(self) -> list[Content]:
        if not self._line:
            return []
        rows, columns = self._visible_rows(), range(self._columns)
        used = max(map(max, rows), default=-1)
        numbers = "".join(f" {self._first + at:<{_WIDTH - 1}}" for at in range(used + 1))
        return [
            Content.styled(numbers, MUTED),
            *(
                Content("").join(self._cell(*row.get(at, (" ", None))) for at in columns)
                for row in rows
            ),
        ]

    @property
    def _columns(self) -> int:
        return max(2, self.size.width // _WIDTH)

    @property
    def _first(self) -> int:
        """Return the number of the leftmost move."""
        return max(1, min(self._ply - self._columns // 2, len(self._line) + 1 - self._columns))

    def _visible_rows(self) -> list[_Row]:
        rows: list[_Row] = []
        self._add_rows(self._line[self._first - 1], 0, rows)
        cursor, room = self._line[self._ply], max(1, self.size.height - 1)
        here = next(
            (at for at, row in enumerate(rows) if cursor in (node for _, node in row.values())), 0
        )
        top = max(0, min(here - room // 2, len(rows) - room))
        self.border_subtitle = f"{len(rows) - room} more" if len(rows) > room else ""
        return rows[top : top + room]

    def _add_rows(self, node: Node, column: int, rows: list[_Row]) -> None:
        """The first child goes on in the last row, and each other one starts a row."""
        children = node.children if node in self._line else node.children[:1]
        if column >= self._columns:
            children = []
        for index, child in enumerate(children):
            if index or not rows:
                rows.append({})
            is_last, start = index == len(children) - 1, len(rows)
            stroke = "├└"[is_last] if index else "┬ "[is_last]
            rows[-1][column] = stroke, child
            self._add_rows(child, column + 1, rows)
            for row in () if is_last else rows[start:]:
                row[column] = "│", None

    def _cell(self, stroke: str, node: Node | None) -> Content:
        if node is None:
            return Content.styled(stroke.ljust(_WIDTH), MUTED)
        is_closed = len(node.children) > 1 and node not in self._line
        sign = self._signs.get(node) or ("+" if is_closed else "*" if node.note.comment else "")
        style = "$error" if "?" in sign else "" if node in self._line else MUTED
        text = f"{node.move}{sign}"[: _WIDTH - 1]
        return Content.assemble(
            (stroke, MUTED),
            (text, "bold reverse $accent" if node is self._line[self._ply] else style),
            " " * (_WIDTH - 1 - len(text)),
        )
