"""The project's own record format: one JSON object for a game. docs/records.md describes it."""

import json
import re
from functools import partial
from itertools import accumulate
from typing import Any, TypeVar

from engines.errors import InputError, RecordError, printable, quote
from engines.games import Outcome, Side, find_game, new_game
from engines.records.formats.reading import (
    DEEPEST_NESTING,
    FoundGame,
    check_game_count,
    check_nesting,
)
from engines.records.record import HUMAN, GameRecord
from engines.records.summary import Summary

VERSION = 1

_WINNERS = {"first": Side.FIRST, "second": Side.SECOND, "draw": None}
_KIND_NAMES = {str: "text", int: "a whole number", list: "a list", dict: "an object"}

_WHOLE_LINE = re.compile(r'^\{"version".*\}$', re.MULTILINE)
_DECODER = json.JSONDecoder()
_VALUE_START = re.compile(r"\S")
_NOT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++', re.DOTALL)

Value = TypeVar("Value")


class NewerRecordError(RecordError):
    """The record is not damaged, but only a later release can read it."""


def to_json(record: GameRecord) -> dict[str, Any]:
    position, outcome = record.position, record.outcome
    results = {side: name for name, side in _WINNERS.items()}
    return {
        "version": VERSION,
        "game": position.game,
        "options": {"size": position.size, "rule": position.rule},
        "board": position.start_board,
        "marks": list(position.marks),
        "players": list(record.players),
        "moves": list(map(str, position.moves)),
        "result": outcome and results[outcome.winner],
        "reason": outcome and outcome.reason,
        "date": record.date,
        "comment": record.comment,
    } | ({"undone": list(map(str, record.undone))} if record.undone else {})


def write(record: GameRecord) -> str:
    """One line, so that a file can hold a game on each."""
    return json.dumps(to_json(record)) + "\n"


def read(text: str) -> GameRecord:
    return from_json(_only_value(text))


def read_all(text: str) -> list[FoundGame]:
    """One record, a list of them, or one after another as the arena writes them."""
    lines = list(filter(str.strip, text.split("\n")))
    if len(lines) > 1 and all(line[0] == "{" for line in lines) and _WHOLE_LINE.search(text):
        check_game_count(len(lines))
        return list(map(_game_on_line, lines))
    values = _values(text)
    if len(values) == 1 and isinstance(values[0], list):
        values = values[0]
    if not values:
        raise RecordError("it holds no game")
    check_game_count(len(values))
    return [FoundGame(_title(value), partial(from_json, value)) for value in values]


def _game_on_line(line: str) -> FoundGame:
    """A line that was cut off, as when the arena is killed, spoils no other."""
    try:
        title = _title(_only_value(line))
    except RecordError:
        title = "damaged"
    return FoundGame(title, partial(read, line))


def summarise(key: str, text: str) -> Summary:
    data = _checked(_only_value(text))
    return Summary(
        key,
        find_game(_required(data, "game", str).lower()).name,
        _pair(data, "players") or (HUMAN, HUMAN),
        len(_required(data, "moves", list)),
        _verdict(data),
        printable(_optional(data, "date", str) or ""),
    )


def _values(text: str) -> list[Any]:
    if text.count("[") + text.count("{") > DEEPEST_NESTING:
        brackets = _NOT_BRACKETS.sub("", text)
        check_nesting(max(accumulate(1 if char in "[{" else -1 for char in brackets), default=0))
    values: list[Any] = []
    place = 0
    while start := _VALUE_START.search(text, place):
        try:
            value, place = _DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise RecordError(f"not valid JSON: {error}") from None
        values.append(value)
        check_game_count(len(values))
    return values


def _only_value(text: str) -> object:
    values = _values(text)
    if len(values) != 1:
        raise RecordError(f"it holds {len(values)} records, not one")
    return values[0]


def _title(data: object) -> str:
    players = data.get("players") if isinstance(data, dict) else None
    return printable(" v ".join(map(str, players[:2]))) if isinstance(players, list) else ""


def _checked(data: object) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise RecordError("a record must be a JSON object")
    data = _with_small_keys(data)
    version = _required(data, "version", int)
    if version > VERSION:
        raise NewerRecordError(f"record version {quote(version)} needs a newer inarow")
    return data


def _with_small_keys(data: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in data.items()}


def from_json(value: object) -> GameRecord:
    data = _checked(value)
    options = _with_small_keys(_optional(data, "options", dict) or {})
    rule = _optional(options, "rule", str)
    try:
        position = new_game(
            _required(data, "game", str).lower(),
            size=_optional(options, "size", int),
            rule=rule and rule.lower(),
            board=_optional(data, "board", str),
            first_mark=(_pair(data, "marks") or (None,))[0],
        ).play_all(_required(data, "moves", list))
        furthest = position.play_all(_optional(data, "undone", list) or ())
    except InputError as error:
        raise RecordError(str(error)) from None
    return GameRecord(
        position,
        players=_pair(data, "players") or (HUMAN, HUMAN),
        verdict=None if position.outcome else _verdict(data),
        date=printable(_optional(data, "date", str) or ""),
        comment=_optional(data, "comment", str) or "",
        undone=furthest.moves[len(position.moves) :],
    )


def _verdict(data: dict[str, Any]) -> Outcome | None:
    result = (_optional(data, "result", str) or "").lower()
    if not result:
        return None
    if result not in _WINNERS:
        raise RecordError(f"result must be {', '.join(_WINNERS)} or null, not {quote(result)}")
    return Outcome(_WINNERS[result], printable(_optional(data, "reason", str) or "recorded result"))


def _optional(data: dict[str, Any], key: str, kind: type[Value]) -> Value | None:
    value = data.get(key)
    if value is not None and type(value) is not kind:
        raise RecordError(f"{key} must be {_KIND_NAMES[kind]}, not {quote(value)}")
    return value


def _required(data: dict[str, Any], key: str, kind: type[Value]) -> Value:
    value = _optional(data, key, kind)
    if value is None:
        raise RecordError(f"the record has no {key}")
    return value


def _pair(data: dict[str, Any], key: str) -> tuple[str, str] | None:
    match _optional(data, key, list):
        case None:
            return None
        case [str(first), str(second)]:
            return printable(first), printable(second)
        case other:
            raise RecordError(f"{key} must be a list of two names, not {quote(other)}")
