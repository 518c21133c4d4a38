"""The project's own record format: one JSON object for a game. docs/records.md describes it."""

import json
from typing import Any, TypeVar

from engines.errors import InputError, RecordError, printable, quote
from engines.games import Outcome, Side, new_game
from engines.records.record import HUMAN, GameRecord

VERSION = 1

_WINNERS = {"first": Side.FIRST, "second": Side.SECOND, "draw": None}
_KIND_NAMES = {str: "text", int: "a whole number", list: "a list", dict: "an object"}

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
    }


def write(record: GameRecord) -> str:
    """One line, so that a file can hold a game on each."""
    return json.dumps(to_json(record)) + "\n"


def read(text: str) -> GameRecord:
    try:
        return from_json(json.loads(text))
    except RecordError:
        raise
    except (ValueError, RecursionError) as error:
        raise RecordError(f"not valid JSON: {error}") from None


def from_json(data: object) -> GameRecord:
    if not isinstance(data, dict):
        raise RecordError("a record must be a JSON object")
    version = _required(data, "version", int)
    if version > VERSION:
        raise NewerRecordError(f"record version {quote(version)} needs a newer inarow")
    options = _optional(data, "options", dict) or {}
    try:
        position = new_game(
            _required(data, "game", str),
            size=_optional(options, "size", int),
            rule=_optional(options, "rule", str),
            board=_optional(data, "board", str),
            first_mark=(_pair(data, "marks") or (None,))[0],
        ).play_all(_required(data, "moves", list))
    except InputError as error:
        raise RecordError(str(error)) from None
    return GameRecord(
        position,
        players=_pair(data, "players") or (HUMAN, HUMAN),
        verdict=None if position.outcome else _verdict(data),
        date=printable(_optional(data, "date", str) or ""),
        comment=_optional(data, "comment", str) or "",
    )


def _verdict(data: dict[str, Any]) -> Outcome | None:
    result = _optional(data, "result", str)
    if result is None:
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
