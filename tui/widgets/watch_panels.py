"""The panels of a game between bots: who is ahead and why, and what each is thinking."""

from collections.abc import Sequence

from textual.content import Content

from engines import SearchResult, Side
from engines.games import format_moves
from engines.study.commentary import standing
from tui.text import charts, wording
from tui.widgets.panels import MUTED, Panel, fit

SIDE_STYLES = ("$primary", "$secondary")

_LABEL_WIDTH = 6
_POINTS, _AGREED = "●○", "◆"


class ChancesPanel(Panel):
    """It shows who is ahead: in words, as a bar, and as a curve through the game."""

    def __init__(self) -> None:
        super().__init__("Who is ahead")
        self._names = ("", "")
        self._chances: Sequence[float] = ()

    def show(self, names: tuple[str, str], chances: Sequence[float]) -> None:
        """The chances are the first side's, after each move."""
        self._names, self._chances = names, chances
        self.refresh()

    def lines(self) -> list[Content]:
        if not self._chances:
            return [Content.styled("The judge is getting ready…", MUTED)]
        now, width = self._chances[-1], max(1, self.size.width)
        filled = round(now * max(0, width - 10))
        bar = Content.assemble(
            (f"{now:<5.0%}", f"bold {SIDE_STYLES[0]}"),
            ("█" * filled, SIDE_STYLES[0]),
            ("▒" * (width - 10 - filled), SIDE_STYLES[1]),
            (f"{1 - now:>5.0%}", f"bold {SIDE_STYLES[1]}"),
        )
        curve = charts.columns(self._chances, 0, 1, width, max(1, self.size.height - 2))
        return [
            fit(f"{standing(now, self._names)}.", width, "bold"),
            bar,
            *(
                Content.styled(line, f"{SIDE_STYLES[0]} 60% on {SIDE_STYLES[1]} 25%")
                for line in curve
            ),
        ]


class CommentaryPanel(Panel):
    """Its sentences stay until later ones push them out at the top."""

    def __init__(self) -> None:
        super().__init__("Commentary")
        self._sentences: Sequence[str] = ()

    def show(self, sentences: Sequence[str]) -> None:
        if sentences != self._sentences:
            self._sentences = sentences
            self.refresh()

    def lines(self) -> list[Content]:
        lines: list[Content] = []
        for age, sentence in enumerate(reversed(self._sentences)):
            wrapped = Content.styled(sentence, MUTED if age else "").wrap(max(1, self.size.width))
            if lines and len(lines) + len(wrapped) > self.size.height:
                break
            lines[:0] = wrapped
        return lines or [Content.styled("Nothing to report yet.", MUTED)]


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
