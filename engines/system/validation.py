"""Checks decoded JSON against a msgspec type, with errors that name the field in plain words."""

import re
from typing import Any, TypeVar

import msgspec

from engines.errors import InputError, printable

Checked = TypeVar("Checked")
Fields = TypeVar("Fields", bound=msgspec.Struct)

_PLAIN_WORDS = {
    "array": "a list",
    "bool": "true or false",
    "float": "a number",
    "int": "a whole number",
    "object": "an object",
    "str": "text",
}


def validated(data: object, kind: type[Checked], name: str) -> Checked:
    """Return the data as a value of this type. `name` is what an error calls the whole of it."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise InputError(_in_plain_words(str(error), name)) from None


def valid_fields(data: dict[str, Any], kind: type[Fields]) -> tuple[Fields, list[str]]:
    """Return the fields that are valid, and the names of the others. All must have defaults."""
    try:
        return msgspec.convert(data, kind), []
    except msgspec.ValidationError:
        known = {key: data[key] for key in kind.__struct_fields__ if key in data}
        invalid = [key for key, value in known.items() if not _is_valid({key: value}, kind)]
        valid = {key: value for key, value in known.items() if key not in invalid}
        return msgspec.convert(valid, kind), invalid


def _is_valid(data: object, kind: type[msgspec.Struct]) -> bool:
    try:
        msgspec.convert(data, kind)
    except msgspec.ValidationError:
        return False
    return True


def _in_plain_words(message: str, name: str) -> str:
    problem, _, place = message.partition(" - at ")
    field = place.strip("`$.") or name
    problem = problem.replace(" | null", "")
    problem = re.sub(r"`(\w+)`", lambda word: _PLAIN_WORDS.get(word[1], word[1]), problem)
    problem = problem.replace("Expected", "must be").replace(", got", ", not")
    problem = problem.replace("Object missing required field", "has no")
    problem = problem.replace("Invalid enum value", "cannot be")
    return printable(f"{field} {problem}"[:200])
