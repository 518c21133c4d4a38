"""Which of a record's players may be seated. A record must never start a program that it names."""

from engines.bots.catalog import built_in_bots
from engines.bots.registry import available_bots, resolve
from engines.bots.spec import FILE_OPTIONS, BotSpec
from engines.errors import InputError


def is_built_in(spec: str, game: str) -> bool:
    """Return whether it names one of our own bots for this game, and no file."""
    return _is_among(spec, [info.name for info in built_in_bots() if game in info.games])


def is_installed(spec: str, game: str) -> bool:
    """Return whether a spec names a built-in bot, or one in the user's bots folder or settings."""
    return _is_among(spec, [info.name for info in available_bots(game)])


def _is_among(text: str, names: list[str]) -> bool:
    try:
        spec = BotSpec.parse(text)
        return spec.name in names and not FILE_OPTIONS & spec.options.keys() and bool(resolve(text))
    except InputError:
        return False
