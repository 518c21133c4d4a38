"""A player's record, in words."""

from collections.abc import Mapping, Sequence

from engines.play.rating import Rating, first_rating
from engines.play.results import head_to_head
from engines.records.summary import Standing, Summary


def rating(rating: Rating) -> str:
    """With the margin within which the truth lies 95 times in 100."""
    return f"{rating.value:.0f} ±{2 * rating.deviation:.0f}"


def after_game(games: Sequence[Summary], ratings: Mapping[str, Rating], key: str) -> str:
    """Where the game with this key leaves its players."""
    game = next((game for game in games if game.key == key), None)
    if game is None:
        return ""
    if key in ratings:
        history = [first_rating(game.game), *ratings.values()]
        after = 1 + list(ratings).index(key)
        if after == 1:
            return f"Your first rating, on inarow's own scale: {rating(history[after])}"
        change = round(history[after].value) - round(history[after - 1].value)
        return f"Rating {rating(history[after])} ({change:+})"
    if game.opponent and game.helps:
        return f"Unrated: {', '.join(sorted(game.helps))}."
    for (one, other), counts in head_to_head(games).items():
        if {one.casefold(), other.casefold()} == {name.casefold() for name in game.names}:
            won, drawn, lost = (counts[standing] for standing in Standing)
            return f"In all: {one} {won}, {other} {lost}" + (f", drawn {drawn}." if drawn else ".")
    return ""
