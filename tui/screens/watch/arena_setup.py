"""Which bots meet in the arena, and on what terms."""

from collections.abc import Iterator

from engines.arena.openings import Openings
from engines.arena.tournament import Tournament
from engines.bots.info import limit_from
from engines.bots.profile import profile_of
from engines.games import GAMES
from tui.screens.shared.base import AppScreen
from tui.screens.shared.choices import (
    bot_choices,
    chosen_limit,
    chosen_start,
    game_field,
    game_to_watch,
    limit_fields,
    option_fields,
)
from tui.screens.shared.form import FormPlan, FormScreen, Values
from tui.screens.watch.arena import ArenaScreen
from tui.services import Services
from tui.text import wording
from tui.widgets.form import Choice, Field

_NOBODY = ""
_USUAL_BOTS = ("cutoff", "mcts")
_MOST_BOTS = 6


def _fields(values: Values) -> Iterator[Field]:
    yield game_field(game_to_watch())
    game = GAMES[values["game"]]
    yield from option_fields(game)
    bots = bot_choices(game)
    for place in range(_MOST_BOTS):
        key, label = f"bot{place}", f"Bot {place + 1}"
        if place < len(_USUAL_BOTS):
            yield Field(key, label, bots, _USUAL_BOTS[place], starts_group=place == 0)
        else:
            yield Field(key, label, [Choice(_NOBODY, "Nobody", "Add a bot here."), *bots], _NOBODY)
            if values[key] == _NOBODY:
                break
    about = "For each pair of bots. Every opening is played with both colours."
    counts = [Choice(str(count), f"{count:,}", about) for count in (2, 10, 20, 100, 1000)]
    yield Field("games", "Games", counts, "10", starts_group=True)
    if not profile_of(game.name).needs_even_openings:
        openings = [
            Choice("random", "random", "A few random moves."),
            Choice("even", "even", "Random moves that the master finds even."),
        ]
        yield Field("openings", "Openings", openings, "random")
    yield from limit_fields("all", values, default="time", usual_seconds="0.1")


def arena_form(services: Services) -> FormScreen:
    def start(screen: AppScreen, values: Values) -> None:
        tournament = _tournament(values, services.random.getrandbits(31))
        screen.app.push_screen(ArenaScreen(services, tournament))

    plan = FormPlan(
        title="Arena",
        heading="Bots and terms",
        section="arena",
        fields=_fields,
        summary=_summary,
        start=start,
    )
    return FormScreen(services, plan)


def _summary(values: Values) -> str:
    tournament = _tournament(values, seed=0)
    return f"{len(tournament.specs)} bots, {wording.plural(tournament.game_count, 'game')}"


def _tournament(values: Values, seed: int) -> Tournament:
    names = (values[field.key] for field in _fields(values) if field.key.startswith("bot"))
    start = chosen_start(GAMES[values["game"]], values)
    is_offered = not profile_of(start.game).needs_even_openings
    return Tournament(
        tuple(name for name in names if name != _NOBODY),
        Openings(start, are_even=is_offered and values["openings"] == "even"),
        int(values["games"]),
        limit_from(chosen_limit("all", values)),
        seed,
    )
