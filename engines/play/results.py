"""What the library's games add up to: records against opponents, and the user's ratings."""

from collections import Counter, defaultdict
from contextlib import suppress

from engines.bots.profile import profile_of
from engines.play.rating import Rating, first_rating, rating_of_bot
from engines.play.seats import normalise_spec
from engines.records import HUMAN
from engines.records.library import Library, LibraryError, Query, Result, Summary, statistics

_ADAPTIVE = "adaptive"
_POINTS = {Result.WON: 1, Result.DRAWN: 0.5, Result.LOST: 0}
_LONGEST_HISTORY = 200
_RUN = 3

Rivals = tuple[str, ...]
"""This is the user's opponent, or the names of two people in alphabetical order."""


def head_to_head(library: Library, query: Query) -> dict[Rivals, Counter[Result]]:
    """Return each record as the user, or the first of two people, sees it.

    The user's records come first, and within each kind the most played.
    """
    records: dict[Rivals, Counter[Result]] = defaultdict(Counter)
    spellings: dict[Rivals, Rivals] = {}
    for rivals, result, count in statistics.rivalries(library.database, query):
        shown = (normalise_spec(rivals[0]),) if len(rivals) == 1 else rivals
        records[spellings.setdefault(same_rivals(rivals), shown)][result] += count
    return dict(sorted(records.items(), key=lambda item: (len(item[0]), -item[1].total())))


def same_rivals(rivals: Rivals) -> Rivals:
    """Return a key that is equal for all spellings of these rivals."""
    return tuple(normalise_spec(name).casefold() for name in rivals)


def rating_history(library: Library, game: str) -> dict[int, Rating]:
    """Return the rating after each of the latest rated games, by the game's id, oldest first.

    A game is rated if it is known to have had no help, against a bot whose rating is known.
    """

    def rate(stored: statistics.StoredRating, summary: Summary) -> statistics.StoredRating | None:
        assert summary.opponent is not None
        assert summary.result is not None
        rating = Rating(*stored)
        opponent = rating_of_bot(game, _at_rating(normalise_spec(summary.opponent), rating))
        if opponent is None:
            return None
        rating = rating.after(opponent, _POINTS[summary.result])
        return rating.value, rating.deviation

    first = first_rating(game)
    statistics.update_ratings(library.database, game, (first.value, first.deviation), rate)
    latest = statistics.latest_ratings(library.database, game, _LONGEST_HISTORY)
    return {game_id: Rating(*stored) for game_id, stored in latest.items()}


def ratings_to_plot(library: Library, game: str) -> list[Rating]:
    """Return the latest ratings, from the newcomer's if they reach back that far."""
    ratings = list(rating_history(library, game).values())
    return [first_rating(game), *ratings] if 0 < len(ratings) < _LONGEST_HISTORY else ratings


def adapted(library: Library, spec: str, game: str) -> str:
    """Return the spec that plays for a seat: `adaptive` gets the user's rating from the library."""
    if spec != _ADAPTIVE:
        return spec
    ratings = [first_rating(game)]
    # The game goes on without the library, whose failure is reported when a move is saved.
    with suppress(LibraryError):
        ratings += rating_history(library, game).values()
    return _at_rating(spec, ratings[-1])


def _at_rating(spec: str, rating: Rating) -> str:
    return f"{spec}:rating={max(0, round(rating.value))}" if spec == _ADAPTIVE else spec


def level_to_try(library: Library, game: Summary) -> str | None:
    """Return the next level down after three losses in a row, or up after three wins."""
    ladder = list(profile_of(game.game).ladder.levels)
    if game.opponent not in ladder or game.result not in (Result.WON, Result.LOST):
        return None
    latest = library.find(Query(game=game.game, players=(HUMAN,))).between(0, _RUN)
    if [(one.opponent, one.result) for one in latest] != [(game.opponent, game.result)] * _RUN:
        return None
    place = ladder.index(game.opponent) + (1 if game.result is Result.WON else -1)
    return ladder[place] if 0 <= place < len(ladder) else None


def has_finished_a_game(library: Library, game: str) -> bool:
    return any(len(library.find(Query(game=game, result=result))) for result in Result)
