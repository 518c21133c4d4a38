"""Reads the values of a JSON record's keys, with errors that name the key."""

from typing import Any, TypeVar

from engines.errors import RecordError, printable, quote

Value = TypeVar("Value")

_KIND_NAMES = {str: "text", int: "a whole number", list: "a list", dict: "an object"}


class NewerRecordError(RecordError):
    """The record is not damaged, but only a later release can read it."""


def optional(data: dict[str, Any], key: str, kind: type[Value]) -> Value | None:
    value = data.get(key)
    if value is not None and type(value) is not kind:
        raise RecordError(f"{key} must be {_KIND_NAMES[kind]}, not {quote(value)}")
    return value


def required(data: dict[str, Any], key: str, kind: type[Value]) -> Value:
    value = optional(data, key, kind)
    if value is None:
        raise RecordError(f"the record has no {key}")
    return value


def pair(data: dict[str, Any], key: str) -> tuple[str, str] | None:
    match optional(data, key, list):
        case None:
            return None
        case [str(first), str(second)]:
            return printable(first), printable(second)
        case other:
            raise RecordError(f"{key} must be a list of two names, not {quote(other)}")
