"""The panels beside a board: the players, the search and the moves."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.content import Content
from textual.widget import Widget

from engines import Position, SearchResult, Side
from engines.games import format_moves
from engines.records.record import Score
from tui.text import wording
from tui.widgets.boards import BoardView

MUTED = "$text-muted"
TONES = {"good": "$success", "even": "$accent", "bad": "$error"}


class Panel(Widget):
    """It shows lines of text in a titled frame, and never reads them as markup."""

    def __init__(self, title: str, *, id: str | None = None) -> None:  # noqa: A002
        super().__init__(id=id)
        self.set_title(title)

    def set_title(self, title: str) -> None:
        self.border_title = Content(title)

    def lines(self) -> list[Content]:
        raise NotImplementedError

    def render(self) -> Content:
        return Content("\n").join(self.lines())


def fit(text: str, width: int, style: str = "") -> Content:
    return Content.styled(text, style).truncate(max(1, width), ellipsis=True, pad=True)


def bar(share: float, width: int, style: str, rest_style: str = "$border-blurred") -> Content:
    filled = round(max(0.0, min(1.0, share)) * width)
    return Content.assemble(("━" * filled, style), ("─" * (width - filled), rest_style))


class ClockFace(NamedTuple):
    text: str
    is_low: bool


class PlayersPanel(Panel):
    def __init__(self, board: BoardView) -> None:
        super().__init__("Players")
        self._board = board
        self._players = ("", "")
        self._on_turn: Side | None = None
        self._score: Score | None = None
        self._clocks: Sequence[ClockFace] = ()

    def show(
        self, players: tuple[str, str], on_turn: Side | None, score: Score | None = None
    ) -> None:
        self._players, self._on_turn, self._score = players, on_turn, score
        self.border_subtitle = wording.plural(score.draws, "draw") if score and score.draws else ""
        self.refresh()

    def show_clocks(self, clocks: Sequence[ClockFace]) -> None:
        if clocks != self._clocks:
            self._clocks = clocks
            self.refresh()

    def lines(self) -> list[Content]:
        return [self._line(side) for side in Side]

    def _line(self, side: Side) -> Content:
        weight, clock = "bold" if side is self._on_turn else "", Content("")
        if self._clocks:
            text, is_low = self._clocks[side]
            clock = Content.styled(
                (f"! {text}" if is_low else text).rjust(9), f"{weight} $error" if is_low else weight
            )
        return Content.assemble(
            ("▸" if side is self._on_turn else " ", "bold $accent"),
            self._board.badge(side),
            " ",
            fit(wording.player_name(self._players, side), self.size.width - 9 - len(clock), weight),
            clock,
            (f"{'' if self._score is None else self._score[side]:>4}", "bold"),
        )


class SearchPanel(Panel):
    """A bot's figures, live while it thinks."""

    def __init__(self) -> None:
        super().__init__("Search")
        self._result: SearchResult | None = None
        self._veil = ""

    def show(self, bot: str | None, result: SearchResult | None, veil: str = "") -> None:
        """A `veil` is shown in place of the value and the line, which give the game away."""
        self._veil = veil
        self.set_title(f"Search: {bot}" if bot else "Search")
        self._result = result
        self.refresh()

    def lines(self) -> list[Content]:
        result, width = self._result, self.size.width
        if result is None:
            return [Content.styled("Nothing searched yet.", MUTED)]
        speed = f"{wording.count(result.nodes / result.seconds)}/s" if result.seconds > 0.02 else ""
        verdict = wording.value(result.score, result.win_in)
        gauge = Content("")
        if result.score is not None:
            style = "$success" if result.score >= 0 else "$error"
            gauge = bar((result.score + 1) / 2, max(0, width - 17), style)
        line = Content(format_moves(result.line)).wrap(max(1, width - 6))
        effort = [
            self._pair("Depth", wording.depth(result), "Time", wording.duration(result.seconds)),
            self._pair("Nodes", wording.count(result.nodes), "Rate" if speed else "", speed),
        ]
        if self._veil:
            return [*effort, Content.styled(self._veil, MUTED)]
        return [
            *effort,
            Content.assemble(("Value ", MUTED), fit(verdict, 11, "bold"), gauge),
            *(
                Content.assemble(("Line  " if number == 0 else " " * 6, MUTED), part)
                for number, part in enumerate(line)
            ),
        ]

    @staticmethod
    def _pair(label: str, figure: str, second_label: str, second_figure: str) -> Content:
        return Content.assemble(
            (f"{label:<6}", MUTED), f"{figure:<11}", (f"{second_label:<5}", MUTED), second_figure
        )


class MovesPanel(Panel):
    """The moves in pairs, under the number of the first, in columns. The wheel scrolls back."""

    _NUMBER_WIDTH = 4

    def __init__(self) -> None:
        super().__init__("Moves")
        self._moves: list[str] = []
        self._played = 0
        self._pairs_back = 0
        self._move_width = 0

    def show(
        self, position: Position, played: int | None = None, signs: Mapping[int, str] | None = None
    ) -> None:
        """`played` is how many of the moves are on the board, and `signs` grade them by number."""
        self._moves = [
            f"{move}{(signs or {}).get(number, '')}"
            for number, move in enumerate(position.moves, 1)
        ]
        self._move_width = len("a10?! " if signs else "a10  ")
        self._played = len(self._moves) if played is None else played
        self._pairs_back = 0
        self.refresh()

    def on_mouse_scroll_up(self) -> None:
        self._pairs_back = min(self._pairs_back + 1, self._played // 2)
        self.refresh()

    def on_mouse_scroll_down(self) -> None:
        self._pairs_back = max(self._pairs_back - 1, 0)
        self.refresh()

    def lines(self) -> list[Content]:
        if not self._moves:
            return [Content.styled("None yet.", MUTED)]
        height = max(1, self.size.height)
        room = height * max(1, self.size.width // (self._NUMBER_WIDTH + 2 * self._move_width))
        first = max(0, (self._played + 1) // 2 - self._pairs_back - room)
        shown = range(first, min(first + room, (len(self._moves) + 1) // 2))
        return [Content("").join(map(self._pair, shown[row::height])) for row in range(height)]

    def _pair(self, pair: int) -> Content:
        parts = [Content.styled(f"{2 * pair + 1} ".rjust(self._NUMBER_WIDTH), MUTED)]
        for index, move in enumerate(self._moves[2 * pair : 2 * pair + 2], 2 * pair):
            is_last, is_ahead = index == self._played - 1, index >= self._played
            style = (
                "bold $accent"
                if is_last
                else "$error"
                if "?" in move
                else MUTED
                if is_ahead
                else ""
            )
            parts.append(Content.styled(move.ljust(self._move_width), style))
        return Content("").join(parts)
