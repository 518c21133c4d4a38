"""What the kept games add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from engines.games import Side
from engines.play.rating import Rating, first_rating, rating_of_bot
from engines.play.seats import one_spelling
from engines.records import HUMAN
from engines.records.store import GameStore
from engines.records.summary import Standing, Summary, standing_in

_ADAPTIVE = "adaptive"
_POINTS = {Standing.WON: 1, Standing.DRAWN: 0.5, Standing.LOST: 0}


def opponent_in(game: Summary) -> str | None:
    return game.opponent and one_spelling(game.opponent)


def record_against_bots(games: Iterable[Summary]) -> dict[str, Counter[Standing]]:
    """The most played opponent first."""
    results: dict[str, Counter[Standing]] = defaultdict(Counter)
    for game in games:
        if (standing := game.standing) and (opponent := opponent_in(game)):
            results[opponent][standing] += 1
    return dict(sorted(results.items(), key=lambda item: -item[1].total()))


def head_to_head(games: Iterable[Summary]) -> dict[tuple[str, str], Counter[Standing]]:
    """Between people with names, as the first of each pair sees it. The most played pair first."""
    results: dict[tuple[str, str], Counter[Standing]] = defaultdict(Counter)
    spellings: dict[str, str] = {}
    for game in games:
        if (outcome := game.counted_outcome) and all(game.names) and game.players == (HUMAN, HUMAN):
            names = [spellings.setdefault(name.casefold(), name) for name in game.names]
            one, other = sorted(names, key=str.casefold)
            results[one, other][standing_in(outcome, Side(names.index(one)))] += 1
    return dict(sorted(results.items(), key=lambda item: -item[1].total()))


def ratings_after(games: Sequence[Summary], game: str) -> dict[str, Rating]:
    """By key, oldest first, for each rated one of the library's games, which come newest first.

    A game is rated if it is known to have had no help, against a bot whose rating is known.
    """
    rating, ratings = first_rating(game), {}
    for one in reversed(games):
        if one.game == game and one.helps == frozenset() and one.standing and one.opponent:
            opponent = rating_of_bot(game, _at_rating(one_spelling(one.opponent), rating))
            if opponent is not None:
                ratings[one.key] = rating = rating.after(opponent, _POINTS[one.standing])
    return ratings


def adapted(store: GameStore, spec: str, game: str) -> str:
    """The spec that plays for a seat: `adaptive` gets the player's rating from the library."""
    if spec != _ADAPTIVE:
        return spec
    ratings = [first_rating(game), *ratings_after(list(store.past()), game).values()]
    return _at_rating(spec, ratings[-1])


def _at_rating(spec: str, rating: Rating) -> str:
    return f"{spec}:rating={max(0, round(rating.value))}" if spec == _ADAPTIVE else spec
