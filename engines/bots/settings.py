"""Reads the outside engines that the user has named in settings.toml."""

import tomllib
from dataclasses import replace
from pathlib import Path

from engines.bots.catalog import protocols
from engines.bots.info import BotInfo
from engines.errors import BotSpecError, InputError, printable, quote
from engines.system.files import config_folder, describe
from engines.system.text import REPLACEMENT, read_text

# The time and the memory that tomllib needs grow with the square of a dotted key's length.
MOST_CHARACTERS = 100_000
LONGEST_LINE = 2_000


def settings_file() -> Path:
    return config_folder() / "settings.toml"


def engine_entries() -> dict[str, object]:
    """Return the tables under [engines] by name. Raises InputError if the file is unreadable."""
    path = settings_file()
    try:
        text = read_text(path) if path.exists() else ""
    except OSError as error:
        raise InputError(f"cannot read {describe(error)}") from None
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"{path} has over {MOST_CHARACTERS:,} characters")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise InputError(f"{path}, line {number} has over {LONGEST_LINE:,} characters")
    try:
        entries = tomllib.loads(text).get("engines", {})
    except RecursionError:
        raise InputError(f"{path} is nested too deeply") from None
    except ValueError as error:
        message = f"{path}: {error}."
        if "\\" in str(error) or "hex" in str(error):
            message += " Put a path with backslashes in single quotes."
        raise InputError(message) from None
    if not isinstance(entries, dict):
        raise InputError(f"{path}: engines must be a table, as in [engines.NAME]")
    return entries


def describe_engine(name: str, entry: object) -> BotInfo:
    by_name = {info.name: info for info in protocols()}
    values = dict(entry) if isinstance(entry, dict) else {}
    if isinstance(values.get("info"), dict):
        values |= {f"info.{key}": value for key, value in values.pop("info").items()}
    for key, value in values.items():
        if isinstance(value, dict | list):
            raise BotSpecError(
                f"{settings_file()}: {quote(key)} of the engine {quote(name)} "
                "must be one value, not a table or a list"
            )
    presets = {key: str(value) for key, value in values.items()}
    if REPLACEMENT in f"{name}{presets}":
        raise BotSpecError(
            f"{settings_file()} has letters that are not in UTF-8: save it in that encoding"
        )
    protocol = by_name.get(presets.pop("protocol", "").lower())
    if protocol is None or "path" not in presets:
        raise BotSpecError(
            f"{settings_file()}: the engine {quote(name)} needs a path, "
            f"and a protocol of {' or '.join(by_name)}"
        )
    summary = printable(f"An outside engine: {presets['path']}")
    return replace(protocol, name=name, summary=summary, presets=presets)
