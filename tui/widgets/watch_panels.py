"""The panels of a game between bots: both their searches, and both their values."""

from collections.abc import Sequence

from textual.content import Content

from engines import SearchResult, Side
from engines.games import format_moves
from tui.text import wording
from tui.widgets.panels import MUTED, Panel, fit

SIDE_STYLES = ("$primary", "$secondary")

_LABEL_WIDTH = 6
_POINTS, _AGREED = "●○", "◆"


class ThinkingPanel(Panel):
    """A column for each side. One stays as it was while the other thinks."""

    def __init__(self) -> None:
        super().__init__("Thinking")
        self._columns: Sequence[tuple[str, SearchResult | None]] = ()

    def show(self, columns: Sequence[tuple[str, SearchResult | None]]) -> None:
        if columns != self._columns:
            self._columns = columns
            self.refresh()

    def lines(self) -> list[Content]:
        width = max(2, (self.size.width - _LABEL_WIDTH) // 2)
        labels = ["", "Depth", "Nodes", "Speed", "Value", "Line"]
        columns = [
            [
                Content.styled(f"{_POINTS[side]} {name}", f"bold {SIDE_STYLES[side]}"),
                *_figures(result, width - 1),
            ]
            for side, (name, result) in enumerate(self._columns)
        ]
        return [
            Content.assemble(
                fit("".join(labels[row : row + 1]), _LABEL_WIDTH, MUTED),
                *(
                    Content("")
                    .join(column[row : row + 1])
                    .truncate(width - 1, ellipsis=True, pad=True)
                    + " "
                    for column in columns
                ),
            )
            for row in range(self.size.height)
        ]


def _figures(result: SearchResult | None, width: int) -> list[Content]:
    if result is None:
        return []
    has_speed = result.nodes > 0 and result.seconds > 0
    speed = f"{wording.count(result.nodes / result.seconds)}/s" if has_speed else ""
    return [
        *map(Content, (wording.depth(result), wording.count(result.nodes), speed)),
        Content.styled(wording.value(result.score, result.win_in), "bold"),
        *Content(format_moves(result.line)).wrap(width),
    ]


class ValuesPanel(Panel):
    """It plots both bots' values through the game, from one side's view.

    A bar spans a disagreement.
    """

    def __init__(self) -> None:
        super().__init__("Values")
        self._values: Sequence[Sequence[float | None]] = ((), ())

    def show(self, first_mark: str, values: Sequence[Sequence[float | None]]) -> None:
        self.set_title(f"Their values for {first_mark}")
        self._values = values
        self.refresh()

    def lines(self) -> list[Content]:
        # An odd number of rows has one for zero.
        reach, width = max(1, (self.size.height - 1) // 2), max(1, self.size.width - 3)
        rows = [
            [("─" if row == reach else " ", "$border-blurred")] * width
            for row in range(2 * reach + 1)
        ]
        plies = len(self._values[0])
        count = min(width, plies)
        for column in range(count):
            ply = (column + 1) * plies // count - 1
            places = {
                side: reach - round(value * reach)
                for side in Side
                if (value := self._values[side][ply]) is not None
            }
            for row in range(min(places.values(), default=0), max(places.values(), default=0)):
                rows[row][column] = "│", "$accent"
            for side, row in places.items():
                is_shared = places.get(side.opponent) == row
                rows[row][column] = (
                    (_AGREED, MUTED) if is_shared else (_POINTS[side], SIDE_STYLES[side])
                )
        labels = {0: "+1", reach: "0", 2 * reach: "-1"}
        return [
            Content.assemble((f"{labels.get(number, ''):>2} ", MUTED), *row)
            for number, row in enumerate(rows)
        ]
