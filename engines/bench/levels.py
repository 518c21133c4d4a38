"""How strong the levels are: their ratings, the steps between them, and how `adaptive` keeps up.

Every game starts from the empty board, as a person's does, and the colours alternate.
"""

import functools
from collections.abc import Iterator
from contextlib import closing
from itertools import accumulate, pairwise
from random import Random
from statistics import fmean

from engines.arena.openings import Openings
from engines.arena.rating import Tally
from engines.arena.referee import Fixture, Referee
from engines.arena.standings import Standings
from engines.arena.tournament import Tournament
from engines.bench import Figure, habits
from engines.bots.ladder import Rung
from engines.bots.profile import profile_of
from engines.games import Side, new_game
from engines.play.rating import first_rating, rating_of_bot
from engines.search import Limit

_SEED = 1
_ANCHOR = "beginner"
"""Its rating is fixed, and so fixes the scale."""
_GAMES = {"tictactoe": 2000, "gomoku": 200, "ultimate": 200}
_GAMES_OF_A_SLOW_MASTER = 100
_SLOW_NODES = 10_000

_CAREERS = 30
_GAMES_TO_SETTLE, _GAMES_TO_JUDGE = 10, 5


def figures() -> Iterator[Figure]:
    for game in _GAMES:
        yield from rating_figures(game)
        yield from step_figures(game)
        yield from adaptive_figures(game)
        yield from habits.figures(game)


def rating_figures(game: str) -> Iterator[Figure]:
    """Each rung plays the one below, since `adaptive` meets players near its own strength."""
    ladder = profile_of(game).ladder
    gaps = (_match(game, high, low).elo for low, high in pairwise(ladder.rungs))
    heights = dict(zip(ladder.rungs, accumulate(gaps, initial=0.0), strict=True))
    anchor = ladder.levels[_ANCHOR]
    for rung, height in heights.items():
        rating = round(anchor.rating + height - heights[anchor])
        yield Figure(f"{game}: rating of {_spec(rung)}", rating, note=f"stored: {rung.rating}")


def step_figures(game: str) -> Iterator[Figure]:
    for low, high in pairwise(profile_of(game).ladder.levels.values()):
        tally = _match(game, high, low)
        least, most = tally.score_interval
        yield Figure(
            f"{game}: {high.level} against {low.level}",
            100 * tally.score,
            "%",
            at_least=None if game == "tictactoe" else 70,
            note=f"{tally} ({100 * least:.1f} to {100 * most:.1f})",
        )


def adaptive_figures(game: str) -> Iterator[Figure]:
    for player in (*habits.LEVELS, "cutoff:depth=2"):
        careers = (career(game, player, seed) for seed in range(_CAREERS))
        score = fmean(fmean(scores[_GAMES_TO_SETTLE:]) for scores in careers)
        name = f"{game}: {player} against adaptive, from game {_GAMES_TO_SETTLE + 1}"
        yield Figure(name, 100 * score, "%", note="40 to 60 is even")


def career(game: str, player: str, seed: int) -> list[float]:
    """Return a bot's scores as a newcomer, if `adaptive` is set to its rating before each game."""
    random, rating, scores = Random(f"{player}/{seed}"), first_rating(game), []
    for number in range(_GAMES_TO_SETTLE + _GAMES_TO_JUDGE):
        opponent, side = f"adaptive:rating={rating.value:.0f}", Side((seed + number) % 2)
        fixture = Fixture(number, (side, side.opponent), new_game(game), random.getrandbits(32))
        with closing(Referee(game, (player, opponent), Limit())) as referee:
            outcome = referee(fixture).record.outcome
        opponents_rating = rating_of_bot(game, opponent)
        assert outcome is not None
        assert opponents_rating is not None
        scores.append(0.5 if outcome.winner is None else float(outcome.winner is side))
        rating = rating.after(opponents_rating, scores[-1])
    return scores


def _spec(rung: Rung) -> str:
    if rung.level == "master":
        return f"master:nodes={rung.skill.nodes:.0f}"
    return rung.level or f"adaptive:rating={rung.rating}"


@functools.cache
def _match(game: str, high: Rung, low: Rung) -> Tally:
    games = _GAMES_OF_A_SLOW_MASTER if high.skill.nodes > _SLOW_NODES else _GAMES[game]
    specs, start = (_spec(high), _spec(low)), Openings(new_game(game), plies=0)
    standings = Standings(tournament := Tournament(specs, start, games, Limit(), _SEED))
    for played in tournament.play(jobs=1):
        standings.add(played)
    return standings.table[0][1]
