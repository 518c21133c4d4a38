from random import Random

import pytest

from engines.arena.rating import (
    PairedTally,
    Pairs,
    Sprt,
    Tally,
    fit_ratings,
    rating_margins,
    score_of,
)
from engines.bench.statistics import WORLDS, coverage, error_rate

in_every_world = pytest.mark.parametrize("world", WORLDS, ids=lambda world: world.name)


def test_elo_of_known_scores():
    assert Tally(75, 0, 25).elo == pytest.approx(190.8, abs=0.1)
    assert Tally(10, 5, 10).elo == 0


def test_a_clean_sweep_has_a_finite_rating_and_no_upper_bound():
    low, high = Tally(wins=20).elo_interval
    assert 0 < low < Tally(wins=20).elo < 1000
    assert high is None


@in_every_world
def test_the_interval_holds_the_truth_about_95_times_in_100(world):
    assert 0.935 <= coverage(world, 80, pairs=100, matches=1500, random=Random(1)) <= 0.975


@in_every_world
@pytest.mark.parametrize("is_better", [False, True])
def test_sprt_is_rarely_wrong(world, is_better):
    assert error_rate(world, Sprt(0, 60), is_better, trials=400, random=Random(2)) <= 0.07


def test_pairs_that_the_colour_decides_narrow_the_interval_as_draws_do():
    split = Pairs((0, 0, 50, 0, 0))
    assert PairedTally(50, 0, 50, split, split).score_interval == pytest.approx(
        Tally(0, 100, 0).score_interval, abs=0.01
    )


def test_ratings_are_recovered_from_a_gauntlet():
    results = {
        (0, at): Tally(1e5 * score_of(gap), 0, 1e5 * score_of(-gap))
        for at, gap in ((1, 200), (2, 400))
    }
    assert fit_ratings(results, 3) == pytest.approx([200, 0, -200], abs=0.5)


@pytest.mark.parametrize("pairings", [[(0, 1), (0, 2), (1, 2)], [(0, 1), (0, 2)]])
def test_a_ratings_interval_holds_the_truth_about_95_times_in_100(pairings):
    random, truth, covered = Random(3), [100, 0, -100], 0
    chances = {
        (one, other): WORLDS[3].with_elo(truth[one] - truth[other]) for one, other in pairings
    }

    def played(weights):
        drawn = random.choices(range(5), weights, k=60)
        pairs, points = Pairs(tuple(map(drawn.count, range(5)))), sum(drawn) / 2
        return PairedTally(points, 0, 120 - points, pairs, pairs)

    for _ in range(300):
        results = {pairing: played(weights) for pairing, weights in chances.items()}
        ratings = fit_ratings(results, 3)
        margins = rating_margins(results, ratings)
        covered += sum(abs(ratings[at] - truth[at]) <= margins[at] for at in range(3))
    assert 0.935 <= covered / 900 <= 0.985
