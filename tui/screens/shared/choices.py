"""The form fields for bots, limits and a game's options, and what their values mean."""

from collections.abc import Iterator, Mapping

from engines import Position, available_bots, new_game
from engines.games import Game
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
