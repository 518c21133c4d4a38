"""The form fields that set up a match, and the match that their values mean."""

from collections.abc import Iterator, Mapping

from engines import Side
from engines.games import GAMES, Game
from engines.games.opening import FREE
from engines.play.clock import parse_clock
from engines.records import HUMAN, GameRecord
from tui.preferences import Preferences
from tui.screens.shared.choices import (
    bot_choices,
    bot_fields,
    chosen_opening,
    chosen_player,
    chosen_start,
    game_field,
    opening_fields,
    option_fields,
)
from tui.text import wording
from tui.widgets.form import Choice, Field, settled

TWO_PLAYERS = "two-players"
"""This is the section of the preferences for that form. Each game's own form is under its name."""
LAST_SET_UP = "last"

FIRST_OPPONENT = "beginner"
"""A newcomer can beat it. The form then remembers whichever they choose."""

_OFF = "off"
_CLOCKS = ((1, 0), (2, 1), (3, 0), (3, 2), (5, 3), (10, 5), (15, 10), (30, 20))


def match_fields(game: Game, values: Mapping[str, str]) -> Iterator[Field]:
    for seat, label, default in (("one", "Player 1", HUMAN), ("two", "Player 2", FIRST_OPPONENT)):
        choices = [Choice(HUMAN, "Human", "A person at this keyboard."), *bot_choices(game)]
        yield Field(seat, label, choices, default, starts_group=True)
        yield from bot_fields(game, seat, values)
    yield from _terms_fields(game, values, ("Player 1", "Player 2"))


def two_player_fields(values: Mapping[str, str]) -> Iterator[Field]:
    yield game_field()
    about = "Type a name. The library keeps the record between two names."
    yield Field("one.name", "Player 1", (), "", starts_group=True, about=about)
    yield Field("two.name", "Player 2", (), "", about=about)
    names = values["one.name"].strip() or "Player 1", values["two.name"].strip() or "Player 2"
    yield from _terms_fields(GAMES[values["game"]], values, names)


def chosen_match(game: Game, values: Mapping[str, str]) -> GameRecord:
    order = ("one", "two") if values["starter"] == "one" else ("two", "one")
    first_mark = None
    if game.either_mark_starts:
        first_mark = game.marks[(values["mark"] == game.marks[0]) != (order[0] == "one")]
    first, second = (chosen_player(game, seat, values) for seat in order)
    first_name, second_name = (_chosen_name(seat, values) for seat in order)
    return GameRecord(
        chosen_start(game, values, first_mark),
        (first, second),
        names=(first_name, second_name),
        opening=chosen_opening(game, values),
        clock=None if values["clock"] == _OFF else parse_clock(values["clock"]),
    )


def last_match(preferences: Preferences) -> GameRecord | None:
    """Return the match that the form that was used last would set up now."""
    section = preferences.recall(LAST_SET_UP).get("form", "")
    values = preferences.recall(section)
    if section == TWO_PLAYERS:
        settled(two_player_fields, values)
        return chosen_match(GAMES[values["game"]], values)
    if section not in GAMES:
        return None
    opponents = [values.get(seat) for seat in ("one", "two")]
    settled(lambda values: match_fields(GAMES[section], values), values)
    # A bot that has gone is not replaced by another without a word.
    is_intact = opponents == [values["one"], values["two"]]
    return chosen_match(GAMES[section], values) if is_intact else None


def describe_match(record: GameRecord) -> str:
    return " v ".join(
        f"{wording.player_name(record.shown_players, side)} ({record.position.marks[side]})"
        for side in Side
    )


def _terms_fields(game: Game, values: Mapping[str, str], names: tuple[str, str]) -> Iterator[Field]:
    about = "" if game.either_mark_starts else f"Whoever starts plays {game.marks[0]}."
    starters = [Choice("one", names[0], about), Choice("two", names[1], about)]
    yield Field("starter", "Who starts", starters, "one", starts_group=True)
    if game.either_mark_starts:
        marks = [Choice(mark, mark, "Either mark can start.") for mark in game.marks]
        yield Field("mark", f"{names[0]} is", marks, game.marks[0], is_rare=True)
    yield from option_fields(game)
    yield from opening_fields(game, values, FREE)
    clocks = [Choice(_OFF, "Off", "Take as long as you like."), *map(_clock_choice, _CLOCKS)]
    yield Field("clock", "Clock", clocks, _OFF, is_rare=True)


def _clock_choice(clock: tuple[int, int]) -> Choice:
    minutes, increment = clock
    added = f", and {wording.plural(increment, 'second')} more for each move" if increment else ""
    return Choice(
        f"{minutes}m+{increment}s",
        f"{minutes} min" + (f" + {increment} s" if increment else ""),
        f"{wording.plural(minutes, 'minute')} each{added}. Whoever runs out of time loses.",
    )


def _chosen_name(seat: str, values: Mapping[str, str]) -> str:
    """Beside a player with a name, one without is not left to be taken for the user."""
    names = {one: values.get(f"{one}.name", "").strip() for one in ("one", "two")}
    stand_in = "Player 1" if seat == "one" else "Player 2"
    return names[seat] or (stand_in if any(names.values()) else "")
