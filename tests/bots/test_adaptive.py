"""The player's rating, and the level that follows it."""

from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from commands import json_of
from engines import InputError, make_bot, new_game
from engines.arena.rating import score_of
from engines.bench.levels import career
from engines.bots.catalog import LEVELS
from engines.bots.compiling import job_for
from engines.bots.profile import profile_of
from engines.games import GAMES
from engines.play.rating import Rating, first_rating, rating_of_bot

every_game = pytest.mark.parametrize("game", GAMES)


@every_game
def test_the_ratings_rise(game):
    profile = profile_of(game)
    assert list(profile.ratings) == [one.name for one in LEVELS[:-1] if game in one.games]
    assert all(low.rating < high.rating for low, high in pairwise(profile.ladder.rungs))


def test_a_settled_rating_moves_as_in_glicko():
    # With the drift, the deviation is 65. Glicko's formula then gives 11.75 and 63.9.
    rating = Rating(1500, 60).after(1500, 1)
    assert (rating.value, rating.deviation) == pytest.approx((1511.75, 63.9), abs=0.1)


def test_a_surprise_moves_a_rating_further():
    start = Rating(1000, 200)
    assert start.after(1400, 1).value > start.after(600, 1).value > 1000
    assert start.after(1000, 0.5).value == pytest.approx(1000)
    assert start.after(1e9, 0).value == pytest.approx(1000)


def test_which_bots_have_a_rating():
    ratings = profile_of("gomoku").ratings
    expected = {
        "Easy": ratings["easy"],
        "hard:time=1": ratings["hard"],
        "master": ratings["master"],
        "adaptive": first_rating("gomoku").value,
        "adaptive:rating=1234.5": 1234.5,
        "adaptive:rating=99999": ratings["master"],
    }
    unrated = ["master:time=1", "mcts", "human", "adaptive:rating=nan", "adaptive:rating", ""]
    expected |= dict.fromkeys(unrated)
    assert {spec: rating_of_bot("gomoku", spec) for spec in expected} == expected


def test_a_rating_must_be_a_number():
    with pytest.raises(InputError, match="rating must be a number"):
        make_bot("adaptive:rating=inf")


@pytest.mark.parametrize("game", ["gomoku", "ultimate"])
def test_it_needs_a_compile_only_above_medium(game):
    medium = profile_of(game).ratings["medium"]
    assert (
        job_for("adaptive:rating=-50", game) is job_for(f"adaptive:rating={medium}", game) is None
    )
    job = job_for(f"adaptive:rating={medium + 1}", game)
    assert (job.engine, job.bot) == (f"master-{game}", "master")


@every_game
def test_at_a_levels_rating_it_is_that_level(game):
    position = new_game(game).play("b2")
    for level, rating in list(profile_of(game).ratings.items())[:4]:
        bots = make_bot(level, 1), make_bot(f"adaptive:rating={rating}", 1)
        one, other = ([bot.choose(position).move for _ in range(5)] for bot in bots)
        assert one == other


def test_between_two_levels_it_is_between_them():
    ratings = profile_of("ultimate").ratings
    spec = f"adaptive:rating={(ratings['beginner'] + ratings['easy']) / 2}"
    below, above = (
        json_of(f"match ultimate {spec} {level} --games 40 --seed 1 -j1")["score"]
        for level in ("beginner", "easy")
    )
    assert below > 0.5 > above


@every_game
@pytest.mark.parametrize("level", ["beginner", "medium", "hard"])
def test_ten_games_find_a_players_strength(game, level):
    strength, random = profile_of(game).ratings[level], Random(1)

    def chance_in_the_next_game():
        rating = first_rating(game)
        for _ in range(10):
            rating = rating.after(rating.value, random.random() < score_of(strength - rating.value))
        return score_of(strength - rating.value)

    assert 0.4 <= fmean(chance_in_the_next_game() for _ in range(60)) <= 0.6


def test_a_beginner_comes_to_even_games():
    scores = [fmean(career("tictactoe", "beginner", seed)[10:]) for seed in range(30)]
    assert 0.35 <= fmean(scores) <= 0.65
