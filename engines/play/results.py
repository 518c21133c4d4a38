"""What the kept games add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from engines.games import Side
from engines.play.seats import one_spelling
from engines.records.store import GameStore
from engines.records.summary import Standing, Summary, standing_in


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
        if (outcome := game.counted_outcome) and all(game.names):
            names = [spellings.setdefault(name.casefold(), name) for name in game.names]
            one, other = sorted(names, key=str.casefold)
            results[one, other][standing_in(outcome, Side(names.index(one)))] += 1
    return dict(sorted(results.items(), key=lambda item: -item[1].total()))


def adapted(store: GameStore, spec: str, game: str) -> str:
    return spec
