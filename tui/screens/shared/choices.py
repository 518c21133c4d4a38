"""The form fields that say who plays and under which options, and what their values mean."""

from collections.abc import Iterator, Mapping

from engines import Position, Side, available_bots, new_game
from engines.bots import DEFAULT_OPPONENT, BotSpec
from engines.games import Game
from engines.records import HUMAN, GameRecord
from tui.text import wording
from tui.widgets.form import Choice, Field

_DEFAULT = "default"
_LIMIT_KINDS = (
    Choice(_DEFAULT, "Its own", "The bot decides how long to think."),
    Choice("time", "Time", "The bot thinks for this long at most."),
    Choice("depth", "Depth", "The bot looks this many moves ahead at most, counting both sides."),
    Choice("nodes", "Nodes", "The bot visits this many positions at most, on any machine."),
)
_AMOUNTS = {
    "time": ("Seconds", [f"{time:g}" for time in (0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60)]),
    "depth": ("Plies", [str(depth) for depth in (*range(1, 11), 12, 16, 20)]),
    "nodes": ("Nodes", [str(10**power) for power in range(1, 9)]),
}


def bot_choices(game: Game) -> list[Choice]:
    return [Choice(info.name, info.name, info.summary) for info in available_bots(game.name)]


def limit_fields(
    seat: str, values: Mapping[str, str], default: str = _DEFAULT, usual_seconds: str = "1"
) -> Iterator[Field]:
    yield Field(f"{seat}.limit", "  Limit", _LIMIT_KINDS, default)
    if (kind := values[f"{seat}.limit"]) != _DEFAULT:
        unit, amounts = _AMOUNTS[kind]
        about = next(choice.description for choice in _LIMIT_KINDS if choice.value == kind)
        choices = [
            Choice(one, one if kind == "time" else f"{int(one):,}", about) for one in amounts
        ]
        usual = {"time": usual_seconds, "depth": "4", "nodes": "10000"}[kind]
        yield Field(f"{seat}.{kind}", f"  {unit}", choices, usual)


def chosen_limit(seat: str, values: Mapping[str, str]) -> dict[str, str]:
    """As the options of a spec."""
    kind = values[f"{seat}.limit"]
    return {} if kind == _DEFAULT else {kind: values[f"{seat}.{kind}"]}


def player_fields(
    game: Game, seat: str, label: str, default: str, values: Mapping[str, str]
) -> Iterator[Field]:
    choices = [Choice(HUMAN, "Human", "A person at this keyboard."), *bot_choices(game)]
    yield Field(seat, label, choices, default, starts_group=True)
    if _takes_limit(game, values[seat]):
        yield from limit_fields(seat, values)


def chosen_player(game: Game, seat: str, values: Mapping[str, str]) -> str:
    """`human`, or a bot spec with the limit in it."""
    name = values[seat]
    return str(BotSpec(name, chosen_limit(seat, values))) if _takes_limit(game, name) else name


def _takes_limit(game: Game, name: str) -> bool:
    return any(info.name == name and info.takes_limit for info in available_bots(game.name))


def option_fields(game: Game) -> Iterator[Field]:
    if len(game.sizes) > 1:
        about = f"Tournaments use {game.default_size}×{game.default_size}."
        sizes = [Choice(str(size), f"{size}×{size}", about) for size in game.sizes]
        yield Field("size", "Board", sizes, str(game.default_size), starts_group=True)
    if game.default_rule is not None:
        rules = [Choice(rule, rule, about) for rule, about in game.rules.items()]
        yield Field("rule", "Rule", rules, game.default_rule, starts_group=len(game.sizes) == 1)


def chosen_start(game: Game, values: Mapping[str, str], first_mark: str | None = None) -> Position:
    size = int(values["size"]) if len(game.sizes) > 1 else None
    rule = values["rule"] if game.rules else None
    return new_game(game.name, size=size, rule=rule, first_mark=first_mark)


def match_fields(game: Game, values: Mapping[str, str]) -> Iterator[Field]:
    yield from player_fields(game, "one", "Player 1", HUMAN, values)
    yield from player_fields(game, "two", "Player 2", DEFAULT_OPPONENT, values)
    about = "" if game.either_mark_starts else f"Whoever starts plays {game.marks[0]}."
    starters = [Choice("one", "Player 1", about), Choice("two", "Player 2", about)]
    yield Field("starter", "Who starts", starters, "one", starts_group=True)
    if game.either_mark_starts:
        marks = [Choice(mark, mark, "Either mark can start.") for mark in game.marks]
        yield Field("mark", "Player 1 is", marks, game.marks[0])
    yield from option_fields(game)


def chosen_match(game: Game, values: Mapping[str, str]) -> GameRecord:
    one, two = (chosen_player(game, seat, values) for seat in ("one", "two"))
    one_starts = values["starter"] == "one"
    first_mark = None
    if game.either_mark_starts:
        first_mark = game.marks[(values["mark"] == game.marks[0]) != one_starts]
    return GameRecord(
        chosen_start(game, values, first_mark), (one, two) if one_starts else (two, one)
    )


def describe_match(record: GameRecord) -> str:
    first, second = (
        f"{wording.player_name(record.players, side)} ({record.position.marks[side]})"
        for side in Side
    )
    return f"{first} v {second}"
