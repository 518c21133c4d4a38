"""Which two bots to watch, and for how long."""

from collections.abc import Iterator

from engines.games import GAMES
from engines.play.dealing import with_opening
from engines.records import GameRecord
from tui.screens.shared import choices
from tui.screens.shared.base import AppScreen
from tui.screens.shared.form import FormPlan, FormScreen, Values
from tui.services import Services
from tui.widgets.form import Choice, Field

_USUAL_BOTS = {"one": "cutoff", "two": "mcts"}
"""They think in different ways, and so often disagree."""


def _fields(values: Values) -> Iterator[Field]:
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


def watch_form(services: Services) -> FormScreen:
    def start(screen: AppScreen, values: Values) -> None:
        record = with_opening(_record(values), services.random)
        services.navigator.start_match(record, length=int(values["games"]))

    plan = FormPlan(
        title="Watch",
        heading="Bots and terms",
        section="watch",
        fields=_fields,
        summary=lambda values: " v ".join(_record(values).players),
        start=start,
        on_change=lambda values: services.expect_bots([*_record(values).players], values["game"]),
    )
    return FormScreen(services, plan)


def _record(values: Values) -> GameRecord:
    game = GAMES[values["game"]]
    first, second = (choices.chosen_player(game, seat, values) for seat in _USUAL_BOTS)
    start = choices.chosen_start(game, values)
    return GameRecord(start, (first, second), opening=choices.chosen_opening(game, values))
