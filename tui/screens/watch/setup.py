"""Which two bots to watch, and for how long."""

from collections.abc import Iterator

from engines.bots.profile import profile_of
from engines.games import GAMES, Game
from engines.play.dealing import with_opening
from engines.records import GameRecord
from tui.screens.shared import choices
from tui.screens.shared.base import AppScreen
from tui.screens.shared.form import FormPlan, FormScreen, Values
from tui.services import Services
from tui.text import wording
from tui.widgets.form import Choice, Field

_SEATS = ("one", "two")


def _seats(game: Game) -> list[str]:
    """Each game remembers a pair of its own, since a close contest in one is none in another."""
    return [f"{game.name}.{seat}" for seat in _SEATS]


def _by_game(stored: dict[str, str]) -> dict[str, str]:
    """Earlier releases stored one pair for all games. It stays that of the game last watched."""
    return {
        f"{stored.get('game')}.{key}" if key.split(".")[0] in _SEATS else key: value
        for key, value in stored.items()
    }


def _fields(values: Values) -> Iterator[Field]:
    yield choices.game_field(choices.game_to_watch())
    game = GAMES[values["game"]]
    pairs = zip(_seats(game), profile_of(game.name).sparring_partners, strict=True)
    for number, (seat, usual) in enumerate(pairs, 1):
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
        recall=_by_game,
        summary=lambda values: wording.pairing(_record(values).players),
        start=start,
        on_change=lambda values: services.expect_bots([*_record(values).players], values["game"]),
    )
    return FormScreen(services, plan)


def _record(values: Values) -> GameRecord:
    game = GAMES[values["game"]]
    first, second = (choices.chosen_player(game, seat, values) for seat in _seats(game))
    start = choices.chosen_start(game, values)
    return GameRecord(start, (first, second), opening=choices.chosen_opening(game, values))
