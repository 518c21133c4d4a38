import json

import pytest

from commands import error_of, json_of
from engines import Limit, make_bot, new_game
from engines.bots.uniform import RandomMover
from engines.play.actions import (
    SetPaused,
)
from engines.play.clock import parse_clock
from matches import FakeTime, continued, match_of, moves, play, redo, shelved, undo
from processes import write_bot


def think(match, time, seconds):
    match.start_thinking()
    time.now += seconds
    return match


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("3m+2s", (180, 2)), ("1M30s", (90, 0)), ("0.5s + 20ms", (0.5, 0.02)), ("1h+0s", (3600, 0))],
)
def test_clocks_are_read_with_their_units(text, seconds):
    clock = parse_clock(text)
    assert (clock.base, clock.increment) == seconds


@pytest.mark.parametrize("text", ["3+2", "3m+2", "0s+1s", "soon", "-3m", ""])
def test_other_clocks_are_refused(text):
    assert "like 3m+2s" in error_of(f"match tictactoe random random --clock='{text}'")


def test_time_runs_only_while_somebody_thinks_and_is_saved():
    time = FakeTime()
    match = match_of(time=time, clock=parse_clock("1m+2s"))
    play(think(match, time, 10), "a1")
    play(think(match, time, 1), "b2")
    think(match, time, 5).submit(SetPaused(True))
    think(match, time, 1000)
    again = continued(match)
    assert [*again.record.clock.left] == [47, 61]
    assert [node.note.seconds for node in again.record.root().continuation()] == [10, 1]


def test_an_undone_move_loses_its_increment():
    time = FakeTime()
    match = match_of(time=time, clock=parse_clock("20s+5s"))
    for _ in range(3):
        undo(play(think(match, time, 2), "a1 b2"))
    assert [*match.record.clock.left] == [14, 20]
    redo(match)
    assert [*match.record.clock.left] == [19, 25]
    undo(think(match, time, 17))
    assert (match.record.clock.left[0], match.check_flag()) == (1, False)


def test_a_move_after_the_flag_is_too_late_and_undo_plays_on_without_clocks():
    time = FakeTime()
    match = match_of("a1 b2", time=time, clock=parse_clock("5s+9s"))
    play(think(match, time, 15), "c3")
    assert (moves(match), match.outcome.reason) == ("a1 b2", "X ran out of time")
    undo(match)
    assert moves(play(think(match, time, 15), "c3")) == "a1 b2 c3"
    assert [game.result for game in shelved("past")] == ["lost"]


@pytest.mark.parametrize("increment", [0, 2])
def test_a_bot_that_uses_all_of_its_share_never_runs_out(increment):
    left = 10.0
    assert Limit(time_left=left, increment=increment).time > 0.3
    for _ in range(338):
        left -= Limit(time_left=left, increment=increment).time
        assert left > 0.4
        left += increment


def test_the_clock_holds_a_bot_whose_spec_asks_for_more(monkeypatch):
    limits, search = [], RandomMover.search
    monkeypatch.setattr(
        RandomMover,
        "search",
        lambda self, request: limits.append(request.limit) or search(self, request),
    )
    make_bot("random:time=60").choose(new_game("tictactoe"), Limit(time_left=10))
    assert limits[0].time < 1


def test_the_arena_flags_a_bot_that_is_too_slow(tmp_path):
    body = "time.sleep(limit.time_left + 0.01); return position.legal_moves()[0]"
    bot, out = write_bot(tmp_path / "slow.py", body, "import time"), tmp_path / "games.jsonl"
    result = json_of(
        f"match tictactoe {bot} random --clock 200ms --margin 60 --games 1 --out {out}"
    )
    assert (result["losses"], result["forfeits"]) == (1, 1)
    assert "ran out of time" in json.loads(out.read_text())["reason"]
