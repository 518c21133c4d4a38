"""The bots, and the way to make one from its spec."""

from engines.bots.catalog import DEFAULT_OPPONENT
from engines.bots.info import BotInfo
from engines.bots.protocol import Bot
from engines.bots.registry import available_bots, bot_problems, check_bot, make_bot, resolve
from engines.bots.spec import BotSpec

__all__ = [
    "DEFAULT_OPPONENT",
    "Bot",
    "BotInfo",
    "BotSpec",
    "available_bots",
    "bot_problems",
    "check_bot",
    "make_bot",
    "resolve",
]
