"""The panels that add up the library's games."""

from collections import Counter
from collections.abc import Mapping

from textual.content import Content

from engines.records.summary import Standing
from tui.widgets.panels import MUTED, Panel, fit


class RecordPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Your record")
        self._results: Mapping[str, Counter[Standing]] = {}

    def show(self, results: Mapping[str, Counter[Standing]]) -> None:
        self._results = results
        self.refresh(layout=True)

    def lines(self) -> list[Content]:
        room = max(0, self.size.width - 12)
        return [Content.styled(f"{'':{room}}{'W':>4}{'D':>4}{'L':>4}", MUTED)] + [
            Content.assemble(fit(name, room), *(f"{counts[one]:>4}" for one in Standing))
            for name, counts in self._results.items()
        ]
