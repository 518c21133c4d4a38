"""The panels that add up the library's games."""

from collections import Counter
from collections.abc import Mapping, Sequence

from textual.content import Content

from engines.play.rating import Rating
from engines.records.library import Result
from tui.text import charts, results, wording
from tui.widgets.panels import MUTED, Panel, fit


class RecordPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Your record")
        self._results: Mapping[str, Counter[Result]] = {}
        self._current: str | None = None

    def show(self, counts: Mapping[str, Counter[Result]]) -> None:
        self._results = counts
        self.refresh(layout=True)

    def highlight(self, row: str | None) -> None:
        """Mark a row, and keep it in sight."""
        self._current = row
        self.refresh()

    def lines(self) -> list[Content]:
        room, names = max(0, self.size.width - 12), list(self._results)
        rows = [
            Content.assemble(
                fit(name, room), *(f"{self._results[name][one]:>4}" for one in Result)
            ).stylize("bold" if name == self._current else "")
            for name in names
        ]
        place = names.index(self._current) if self._current in names else 0
        if 1 < self.size.height <= place + 1:
            rows[self.size.height - 2] = rows[place]
        return [Content.styled(f"{'':{room}}{'W':>4}{'D':>4}{'L':>4}", MUTED), *rows]


class RatingPanel(Panel):
    """It plots the latest ratings, between the lowest and the highest of them."""

    def __init__(self) -> None:
        super().__init__("Rating")
        self.border_subtitle = "inarow's own scale"
        self._ratings: Sequence[Rating] = ()

    def show(self, game: str, ratings: Sequence[Rating]) -> None:
        self._ratings = ratings
        latest = f" {results.rating(ratings[-1])}" if ratings else ""
        self.set_title(f"{wording.short_title(game)} rating{latest}")
        self.refresh()

    def lines(self) -> list[Content]:
        if not self._ratings:
            return [
                Content.styled(line, MUTED)
                for line in ("None yet. Finish a game", "against a level, unhelped.")
            ]
        values, height = [rating.value for rating in self._ratings], max(2, self.size.height)
        low, high = min(values), max(values)
        labels = [f"{high:.0f}", *[""] * (height - 2), f"{low:.0f}"]
        graph = charts.columns(values, low, high, max(1, self.size.width - 5), height)
        return [
            Content.assemble((f"{label:>4} ", MUTED), (line, "$primary"))
            for label, line in zip(labels, graph, strict=True)
        ]
