from random import Random

import pytest

from engines import Limit, make_bot, new_game
from engines.search import SearchRequest
from engines.search.masters.pacing import Pace


def deserved(moves, values):
    pace = Pace()
    return [pace.after_pass(move, value) for move, value in zip(moves, values, strict=True)][-1]


def test_a_clear_move_saves_time_and_an_unsettled_one_takes_more():
    clear = deserved([1] * 6, [50] * 6)
    assert clear == deserved([1] * 6, [0, 20, 40, 60, 80, 100]) < 1
    assert deserved([1, 1, 1, 1, 2, 1], [50] * 6) > 2
    assert deserved([1] * 6, [50] * 5 + [-50]) > 1
    assert deserved([1, 2] + [1] * 12, [50] * 14) == pytest.approx(clear, abs=0.02)


@pytest.mark.parametrize(
    ("limit", "longest"),
    [
        (Limit(), None),
        (Limit(time=3), 3),
        (Limit(time_left=50.5), 8),
        (Limit(time=1, time_left=50.5), 1),
        (Limit(time=3, time_left=50.5), 3),
        (Limit(time=3).under_clock_of(Limit(time_left=50.5)), 3),
        (Limit(time_left=2.5, increment=10), 1),
        (Limit(time_left=0.2), 0),
    ],
)
def test_the_longest_time_respects_the_clock_and_the_limit_on_a_move(limit, longest):
    assert limit.longest_time == longest


@pytest.mark.parametrize(
    ("limit", "depth"),
    [(Limit(depth=4, time_left=25_000), 1), (Limit(depth=4, time=1000), 4)],
    ids=["clock", "each move"],
)
def test_only_a_clock_makes_it_stop_early(limit, depth, monkeypatch):
    bot, position = make_bot("master"), new_game("ultimate").play_all("e5 d6")
    monkeypatch.setattr(SearchRequest, "elapsed", 900)
    assert bot.choose(position, limit).depth == depth


@pytest.mark.parametrize(
    ("limit", "times"),
    [
        (Limit(time_left=50.5), (10, 25)),
        (Limit(time=12, time_left=50.5), (10, 12)),
        (Limit(time=3, time_left=50.5), (3, 3)),
        (Limit(time=1, time_left=50.5), (1, 1)),
        (Limit(time=3), (3, 3)),
    ],
)
def test_few_moves_to_go_get_larger_shares_within_the_same_bounds(limit, times):
    assert limit.usual_and_longest_time(5) == times


def test_the_ultimate_master_thinks_longer_as_the_ending_nears(monkeypatch):
    position, random, depths = new_game("ultimate"), Random(1), []
    monkeypatch.setattr(SearchRequest, "elapsed", 900)
    for plies in 2, 28:
        for _ in range(plies):
            position = position.play(random.choice(position.legal_moves()))
        depths.append(make_bot("master").choose(position, Limit(depth=4, time_left=25_000)).depth)
    assert depths == [1, 4]
