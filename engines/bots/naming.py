"""What a player is called on screen. A bot goes by a name, and never by its spec."""

import functools
import re
from pathlib import PurePath

from engines.bots.spec import FILE_OPTIONS, BotSpec
from engines.errors import InputError, printable

_SPEC = re.compile(r"[^:]+:[\w.-]+=.*|.*\.py(:.*)?", re.IGNORECASE)
_OPTION_WORDS = {"time": "{} s", "nodes": "{} nodes", "deadline": "", "name": ""}


def short_name(player: str) -> str:
    """Return a bot's name without its options. Anybody else's name stays as it is."""
    return _name_and_terms(player)[0]


def full_name(player: str) -> str:
    """Return a name that tells a bot from the same one on other terms, as in "mcts, 0.5 s"."""
    return ", ".join(_name_and_terms(player))


@functools.lru_cache(maxsize=1000)
def _name_and_terms(player: str) -> tuple[str, ...]:
    try:
        spec = BotSpec.parse(player) if _SPEC.fullmatch(player) else None
    except InputError:
        spec = None
    if spec is None:
        return (player,)
    options = dict(spec.options)
    name = options.get("name") or PurePath(options.pop("path", spec.name)).stem
    terms = (
        PurePath(value).stem
        if key in FILE_OPTIONS
        else _OPTION_WORDS.get(key, f"{key} {{}}").format(value)
        for key, value in options.items()
    )
    return tuple(map(printable, (name, *filter(None, terms))))
