"""A player's record, in words."""

from engines.play.rating import Rating
from engines.play.results import head_to_head, rating_history, same_rivals
from engines.records.library import Library, Query, Result, Shelf


def rating(rating: Rating) -> str:
    """Write a rating with the margin within which the truth lies 95 times in 100."""
    return f"{rating.value:.0f} ±{2 * rating.deviation:.0f}"


def after_game(library: Library, game_id: int) -> str:
    """Say where a finished game leaves its players."""
    game = library.summary(game_id, Shelf.PAST)
    if game is None or game.rivalry is None:
        return ""
    if game.opponent is None:
        pair, _ = game.rivalry
        records = head_to_head(library, Query(players=pair[:1]))
        one, other = rivals = next(one for one in records if same_rivals(one) == same_rivals(pair))
        won, drawn, lost = (records[rivals][result] for result in Result)
        return f"In all: {one} {won}, {other} {lost}" + (f", drawn {drawn}." if drawn else ".")
    if game.helps:
        return f"Unrated: {', '.join(sorted(game.helps))}."
    ratings = rating_history(library, game.game)
    if game_id not in ratings:
        return ""
    place = list(ratings).index(game_id)
    if place == 0:
        return f"Your first rating is {rating(ratings[game_id])}. It rises when you win."
    change = round(ratings[game_id].value) - round(list(ratings.values())[place - 1].value)
    return f"Rating {rating(ratings[game_id])} ({change:+})"
