"""Who plays, and under which options."""

from collections.abc import Callable
from functools import partial

from engines.games import GAMES, Game, Side
from engines.play.dealing import with_opening
from engines.play.seats import FRIEND, unbeatable_warning
from engines.records import GameRecord
from tui.preferences import FRIEND_SECTION
from tui.screens.play.fields import (
    LAST_SET_UP,
    NAME,
    REACH,
    SERVER,
    TWO_PLAYERS,
    chosen_match,
    describe_match,
    friend_fields,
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
    return _form(
        services, "Two players", "At one keyboard", TWO_PLAYERS, two_player_fields, _chosen_game
    )


def friend_form(services: Services) -> FormScreen:
    return _form(services, "A friend", "By a link", FRIEND_SECTION, friend_fields, _chosen_game)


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

    def is_with_a_friend(values: Values) -> bool:
        return section == FRIEND_SECTION or values.get("two") == FRIEND

    def own_side(values: Values) -> Side:
        return Side.FIRST if values["starter"] == "one" else Side.SECOND

    def summary(values: Values) -> str:
        match = record(values)
        if not is_with_a_friend(values):
            return "\n".join(filter(None, [describe_match(match), unbeatable_warning(match)]))
        marks, side = match.position.marks, own_side(values)
        return f"You ({marks[side]}) v a friend ({marks[side.opponent]})"

    def recall(stored: dict[str, str]) -> Values:
        return stored | _inviting(services.preferences.recall(FRIEND_SECTION))

    def start(screen: AppScreen, values: Values) -> None:
        match = with_opening(record(values), services.random)
        if is_with_a_friend(values):
            remembered = services.preferences.recall(FRIEND_SECTION)
            services.remember(FRIEND_SECTION, remembered | _inviting(values))
            services.navigator.invite(match, own_side(values), values)
        else:
            services.remember(LAST_SET_UP, {"form": section})
            services.navigator.start_match(match)

    plan = FormPlan(
        title=title,
        heading=heading,
        section=section,
        fields=fields,
        summary=summary,
        recall=recall,
        start=start,
        on_change=expect_bots,
        intro=lambda values: game_in(values).how_to_play,
    )
    return FormScreen(services, plan)


def _inviting(values: Values) -> dict[str, str]:
    """Return the values that all forms share, so that a name need be typed only once."""
    return {key: values[key] for key in (NAME, REACH, SERVER) if key in values}


def _chosen_game(values: Values) -> Game:
    return GAMES[values["game"]]
