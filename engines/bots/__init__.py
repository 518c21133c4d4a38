"""The bots, and the way to make one from its spec."""

from engines.bots.catalog import DEFAULT_OPPONENTS, BotInfo
from engines.bots.protocol import Bot
from engines.bots.registry import available_bots, make_bot, resolve
from engines.bots.spec import BotSpec

__all__ = [
    "DEFAULT_OPPONENTS",
    "Bot",
    "BotInfo",
    "BotSpec",
    "available_bots",
    "make_bot",
    "resolve",
]
