"""The keys of a JSON record that a match adds: names, help, the score, the opening and the clock.

Version 1 ignores keys that it does not know, so one of these that has another shape is somebody
else's, and is ignored too.
"""

from typing import Any

from engines.errors import GameOptionError, printable
from engines.games import Position, start_of
from engines.games.opening import FREE, Opening
from engines.games.steps import Choice
from engines.records.formats.fields import NewerRecordError
from engines.records.record import ClockState, GameRecord, Score

_LONGEST_CLOCK = 1e9


def match_keys(record: GameRecord) -> dict[str, Any]:
    opening, clock = record.opening, record.clock
    keys = {
        "names": any(record.names) and list(record.names),
        "score": any(record.score) and record.score._asdict(),
        "opening": opening.rule != FREE
        and vars(opening) | {"decisions": list(map(str, opening.decisions))},
        "clock": clock and vars(clock) | {"left": [round(left, 3) for left in clock.left]},
    }
    helps = {} if record.helps is None else {"help": sorted(record.helps)}
    return helps | {key: value for key, value in keys.items() if value}


def names_in(data: dict[str, Any]) -> tuple[str, str]:
    match data.get("names"):
        case [str(first), str(second)]:
            return printable(first), printable(second)
    return "", ""


def helps_in(data: dict[str, Any]) -> frozenset[str] | None:
    match data.get("help"):
        case [*helps]:
            return frozenset(printable(one) for one in helps if isinstance(one, str))
    return None


def score_in(data: dict[str, Any]) -> Score:
    match data.get("score"):
        case {"first": int(first), "second": int(second), "draws": int(draws)}:
            return Score(first, second, draws)
    return Score()


def opening_in(data: dict[str, Any], position: Position) -> Opening:
    match data.get("opening"):
        case {"rule": str(rule), "decisions": [*texts], "dealt": int(dealt)}:
            choices = {choice.value: choice for choice in Choice}
            try:
                Opening(rule).fitted_to(start_of(position))
            except GameOptionError as error:
                raise NewerRecordError(f"it may need a newer inarow: {error}") from None
            decisions = tuple(choices.get(text) or position.parse(text) for text in map(str, texts))
            return Opening(rule, decisions, dealt).fitted_to(position)
    return Opening()


def clock_in(data: dict[str, Any]) -> ClockState | None:
    match data.get("clock"):
        case {"base": base, "increment": increment, "left": [first, second]} if all(
            isinstance(seconds, int | float) and 0 <= seconds < _LONGEST_CLOCK
            for seconds in (base, increment, first, second)
        ):
            return ClockState(base, increment, (first, second))
    return None
