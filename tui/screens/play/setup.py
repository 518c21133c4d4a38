"""Who plays, and under which options."""

from collections.abc import Callable
from functools import partial

from engines.games import GAMES, Game
from engines.play.dealing import with_opening
from engines.records import GameRecord
from tui.screens.play.fields import (
    LAST_SET_UP,
    TWO_PLAYERS,
    chosen_match,
    describe_match,
    match_fields,
    two_player_fields,
)
from tui.screens.shared.base import AppScreen
from tui.screens.shared.form import FormPlan, FormScreen, Values
from tui.services import Services
from tui.widgets.form import Fields


def match_form(services: Services, game: Game) -> FormScreen:
    fields = partial(match_fields, game)
    return _form(services, game.title, "Players and options", game.name, fields, lambda _: game)


def two_players_form(services: Services) -> FormScreen:
    def game_in(values: Values) -> Game:
        return GAMES[values["game"]]

    return _form(
        services, "Two players", "At one keyboard", TWO_PLAYERS, two_player_fields, game_in
    )


def _form(
    services: Services,
    title: str,
    heading: str,
    section: str,
    fields: Fields,
    game_in: Callable[[Values], Game],
) -> FormScreen:
    def record(values: Values) -> GameRecord:
        return chosen_match(game_in(values), values)

    def expect_bots(values: Values) -> None:
        services.expect_bots([*record(values).players, "master"], game_in(values).name)

    def start(screen: AppScreen, values: Values) -> None:
        services.remember(LAST_SET_UP, {"form": section})
        services.navigator.start_match(with_opening(record(values), services.random))

    plan = FormPlan(
        title=title,
        heading=heading,
        section=section,
        fields=fields,
        summary=lambda values: describe_match(record(values)),
        start=start,
        on_change=expect_bots,
        intro=lambda values: game_in(values).how_to_play,
    )
    return FormScreen(services, plan)
