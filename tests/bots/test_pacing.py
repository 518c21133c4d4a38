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
