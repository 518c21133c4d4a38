"""Which two bots to watch, and for how long."""

from collections.abc import Iterator, Mapping

from engines.games import GAMES
from engines.play.dealing import opened
from engines.records import GameRecord
from tui.screens.shared import choices
from tui.screens.shared.form import FormScreen
from tui.services import Services
from tui.widgets.form import Choice, Field

_USUAL_BOTS = {"one": "cutoff", "two": "mcts"}
"""They think in different ways, and so often disagree."""


def _fields(values: Mapping[str, str]) -> Iterator[Field]:
    yield choices.game_field(choices.game_to_watch())
    game = GAMES[values["game"]]
    for number, (seat, usual) in enumerate(_USUAL_BOTS.items(), 1):
        yield Field(seat, f"Bot {number}", choices.bot_choices(game), usual, starts_group=True)
        yield from choices.bot_fields(game, seat, values, default="time", usual_seconds="0.5")
    lengths = [
        Choice(str(count), str(count), "They swap sides after each.")
        for count in (1, 2, 4, 6, 10, 20, 100)
    ]
    yield Field("games", "Games", lengths, "4", starts_group=True)
    yield from choices.option_fields(game)
    yield from choices.opening_fields(game, values, "balanced")


class WatchSetupScreen(FormScreen):
    def __init__(self, services: Services) -> None:
        super().__init__(services, "Watch", "watch", "Bots and terms", _fields)

    def summary(self) -> str:
        return " v ".join(self._record.players)

    def on_form_changed(self) -> None:
        self.services.expect_bots(list(self._record.players), self.form.values["game"])

    def start(self) -> None:
        record = opened(self._record, self.services.random)
        self.services.navigator.start_match(record, length=int(self.form.values["games"]))

    @property
    def _record(self) -> GameRecord:
        values = self.form.values
        game = GAMES[values["game"]]
        first, second = (choices.chosen_player(game, seat, values) for seat in _USUAL_BOTS)
        start = choices.chosen_start(game, values)
        return GameRecord(start, (first, second), opening=choices.chosen_opening(game, values))
