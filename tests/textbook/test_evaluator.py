"""`cutoff:evaluate=FILE.py`."""

import threading
from contextlib import closing

import pytest

from commands import error_of, json_of
from engines import BotFaultError, Limit, make_bot, new_game
from engines.bots.compiling import job_for
from engines.bots.trust import is_built_in, is_installed

CENTRE = """
def evaluate(position):
    print("thinking aloud")
    holder = position["b2"]
    return 0 if holder is None else 0.25 if holder is position.turn else -0.25
"""


@pytest.fixture
def spec_of(tmp_path):
    def write(source):
        (tmp_path / "mine.py").write_text(source)
        return f"cutoff:evaluate={tmp_path / 'mine.py'}"

    return write


def test_it_shows_the_files_own_value_and_keeps_its_prints_in_the_log(spec_of, home):
    result = json_of(f"move tictactoe --bot {spec_of(CENTRE)}")
    assert (result["move"], result["score"], result["depth"]) == ("b2", 0.25, 3)
    assert "thinking aloud" in next(home.rglob("mine.log")).read_text()


def test_it_honours_limits_and_when_stopped_plays_its_best_so_far(spec_of):
    stop = threading.Event()
    with closing(make_bot(spec_of("def evaluate(position): return 0.125"))) as bot:
        assert bot.choose(new_game("gomoku").play("h8"), Limit(nodes=50)).nodes == 50
        assert bot.choose(new_game("ultimate"), Limit(time=0)).nodes == 0
        result = bot.choose(new_game("ultimate"), Limit(depth=40), stop, lambda _: stop.set())
    assert (result.depth, result.score, result.is_fallback) == (1, -0.125, False)


@pytest.mark.parametrize(
    ("body", "cause", "details"),
    [
        ("return 1 / 0", "raised ZeroDivisionError", 'mine.py", line 1, in evaluate'),
        ("pass", "gave None, not a number", "the position after"),
        ("return float('nan')", "gave nan, not a number", "the position after"),
        ("return 7", "gave 7, not a number .*math.tanh", "the position after"),
    ],
)
def test_a_failure_is_reported_with_its_place(spec_of, body, cause, details):
    spec = spec_of(f"def evaluate(position): {body}")
    with closing(make_bot(spec)) as bot, pytest.raises(BotFaultError, match=cause) as fault:
        bot.choose(new_game("tictactoe"))
    assert details in fault.value.details
    assert "alphabeta" not in fault.value.details


def test_a_file_without_the_function_is_refused_before_a_match(spec_of):
    assert "no function evaluate(position)" in error_of(f"match tictactoe {spec_of('')} random")
    assert "existing Python file" in error_of("move tictactoe --bot cutoff:evaluate=absent.py")


def test_it_needs_no_compile_and_no_record_may_start_it(spec_of):
    spec = spec_of(CENTRE)
    assert job_for(spec, "gomoku") is None
    assert not is_built_in(spec, "gomoku")
    assert not is_installed(spec, "gomoku")
