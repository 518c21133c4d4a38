from random import Random

import pytest

from engines.arena.rating import Sprt, Tally, fit_ratings, score_of


def simulate(random, elo, draws=0.2):
    chance = random.random()
    if chance < draws:
        return Tally(draws=1)
    return Tally(wins=1) if chance < score_of(elo) + draws / 2 else Tally(losses=1)


def test_elo_of_known_scores():
    assert Tally(75, 0, 25).elo == pytest.approx(190.8, abs=0.1)
    assert Tally(10, 5, 10).elo == 0


def test_a_clean_sweep_has_a_finite_rating_and_no_upper_bound():
    low, high = Tally(wins=20).elo_interval
    assert 0 < low < Tally(wins=20).elo < 1000
    assert high is None


def test_the_interval_holds_the_truth_about_95_times_in_100():
    random = Random(1)
    tallies = [sum((simulate(random, 80) for _ in range(100)), Tally()) for _ in range(500)]
    assert 460 <= sum(low < 80 < high for low, high in (one.elo_interval for one in tallies)) <= 490


@pytest.mark.parametrize(("elo", "expected"), [(0, False), (60, True)])
def test_sprt_is_rarely_wrong(elo, expected):
    random, test, right = Random(2), Sprt(0, 60), 0
    for _ in range(200):
        tally = Tally()
        while test.verdict(tally) is None:
            tally += simulate(random, elo)
        right += test.verdict(tally) is expected
    assert right >= 182


def test_ratings_are_recovered_from_a_cross_table():
    truth = [200, 0, -200]

    def result(one, other):
        return (
            Tally(1e5 * score_of(one - other), 0, 1e5 * score_of(other - one))
            if one != other
            else Tally()
        )

    assert fit_ratings([[result(one, other) for other in truth] for one in truth]) == pytest.approx(
        truth, abs=0.5
    )
