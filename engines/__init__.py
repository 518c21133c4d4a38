"""The games and bots of inarow, without the interface.

>>> position = new_game("tictactoe").play("b2")
>>> make_bot("master").choose(position, Limit(time=0.5)).score
0.0
"""

from engines.bots import Bot, available_bots, make_bot
from engines.errors import (
    BotFaultError,
    BotSpecError,
    GameOptionError,
    GameOverError,
    IllegalMoveError,
    InputError,
    LimitError,
    MalformedMoveError,
    RecordError,
    WeightsError,
)
from engines.games import Move, Outcome, Position, Side, new_game, parse_moves
from engines.search import Candidate, Limit, SearchResult

__all__ = [
    "Bot",
    "BotFaultError",
    "BotSpecError",
    "Candidate",
    "GameOptionError",
    "GameOverError",
    "IllegalMoveError",
    "InputError",
    "Limit",
    "LimitError",
    "MalformedMoveError",
    "Move",
    "Outcome",
    "Position",
    "RecordError",
    "SearchResult",
    "Side",
    "WeightsError",
    "available_bots",
    "make_bot",
    "new_game",
    "parse_moves",
]
