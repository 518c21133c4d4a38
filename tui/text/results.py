"""A player's record, in words."""

from collections.abc import Sequence

from engines.play.results import head_to_head
from engines.records.summary import Standing, Summary


def after_game(games: Sequence[Summary], key: str) -> str:
    """Where the game with this key leaves its players."""
    game = next((game for game in games if game.key == key), None)
    if game is None:
        return ""
    for (one, other), counts in head_to_head(games).items():
        if {one.casefold(), other.casefold()} == {name.casefold() for name in game.names}:
            won, drawn, lost = (counts[standing] for standing in Standing)
            return f"In all: {one} {won}, {other} {lost}" + (f", drawn {drawn}." if drawn else ".")
    return ""
