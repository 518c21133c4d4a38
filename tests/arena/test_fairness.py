"""A result says what happened: whose code played, in what time, and from which openings."""

import sys

import pytest

from commands import json_of, notes_of
from engines import BotFaultError, InputError, Limit, Move, SearchResult, new_game
from engines.arena import play_match
from engines.arena.lateness import Lateness
from engines.arena.openings import Openings
from engines.arena.tournament import Tournament
from engines.games import GAMES
from processes import write_bot

ANY_MOVE = "return position.legal_moves()[0]"


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_run_plays_the_code_that_it_began_with(tmp_path, jobs):
    """The bot forfeits each game, so that its process is started again every time."""
    bot = write_bot(
        tmp_path / "mine.py", "raise ValueError('old' + aid.WORD)", "from aids import aid"
    )
    (tmp_path / "aids").mkdir()
    (tmp_path / "aids" / "aid.py").write_text("from words import WORD")
    (tmp_path / "words.py").write_text("WORD = 'en'")
    bot.write_text(f"import words\n{bot.read_text()}")

    def edit(record):
        bot.write_text("this is no longer Python")
        (tmp_path / "aids" / "aid.py").write_text("WORD = 'er'")
        (tmp_path / "words.py").unlink(missing_ok=True)

    spec = f"{bot}:deadline=60"
    result = play_match("tictactoe", spec, "random", games=6, seed=1, jobs=jobs, on_game=edit)
    assert ["ValueError: olden" in record.comment for record in result.records] == [True] * 6
    assert "raise ValueError('old' + aid.WORD)" in result.records[-1].comment


def test_an_edit_to_a_module_that_lies_elsewhere_stops_the_run(tmp_path):
    far = tmp_path / "library" / "far.py"
    far.parent.mkdir()
    far.write_text("")
    head = f"import sys\nsys.path.append({str(far.parent)!r})\nimport far"
    bot = write_bot(tmp_path / "mine.py", "raise SystemExit", head)
    with pytest.raises(InputError, match=r"far\.py has changed since the run began"):
        play_match("tictactoe", str(bot), "random", games=2, on_game=lambda _: far.write_text("#"))


def test_a_bot_still_finds_its_data_beside_itself(tmp_path):
    body = "raise ValueError(pathlib.Path(__file__).with_name('book.txt').read_text())"
    bot = write_bot(tmp_path / "mine.py", body, "import pathlib")
    (tmp_path / "book.txt").write_text("found")
    result = play_match("tictactoe", f"{bot}:deadline=60", "random", games=1, seed=1)
    assert "ValueError: found" in result.records[0].comment


def test_an_engine_that_changes_between_games_stops_the_run(tmp_path):
    script = tmp_path / "engine.py"
    script.write_text("while True: input(); print([input() for _ in range(int(input()))][0])")
    spec = f"codingame:path={sys.executable} -u {script},deadline=60"
    with pytest.raises(InputError, match=r"engine\.py has changed since the run began"):
        play_match(
            "ultimate", spec, "random", games=2, seed=1, on_game=lambda _: script.write_text("")
        )


def lateness_after(*seconds):
    lateness = Lateness()
    for taken in seconds:
        lateness.add(SearchResult(Move(0, 0), seconds=taken, overrun=max(0, taken - 0.05)))
    return lateness


def test_a_hiccup_is_forgiven_and_a_habit_is_not():
    assert lateness_after(0.05, 1.0, *[0.06] * 100, 0.1).moves == 2
    with pytest.raises(BotFaultError, match=r"limit of 0\.05 s on 2 moves"):
        lateness_after(0.5, 0.5)
    with pytest.raises(BotFaultError, match="on 3 moves"):
        lateness_after(*[0.07] * 30)
    with pytest.raises(BotFaultError, match="on 4 moves"):
        lateness_after(*[0.05, 0.05, 0.1] * 30)


def test_a_bot_that_is_always_late_forfeits_unless_a_margin_allows_it(tmp_path):
    bot = write_bot(tmp_path / "slow.py", f"time.sleep(0.15)\n{ANY_MOVE}", "import time")
    command = f"match tictactoe {bot} {bot}:name=twin --games 1 --time 0.01 --seed 1"
    assert json_of(command)["forfeits"] == 1
    said = notes_of(f"{command} --margin 60")
    assert ("Forfeit" in said, "outlasted its time limit" in said) == (False, True)


@pytest.mark.parametrize(
    ("spec", "jobs"),
    [
        ("master", 8),
        ("master:threads=3", 2),
        ("gomocup:path=sh,info.thread_num=4", 2),
        ("master:threads=9", 1),
    ],
)
def test_the_usual_jobs_count_the_bots_threads(monkeypatch, spec, jobs):
    monkeypatch.setattr("engines.arena.tournament.available_cores", lambda: 8)
    tournament = Tournament((spec, "random"), Openings(new_game("gomoku")), 2, Limit(), 1)
    assert tournament.usual_jobs == jobs


@pytest.mark.parametrize("rule", GAMES["gomoku"].rules)
@pytest.mark.parametrize("size", [15, 20, 26])
def test_gomoku_opens_from_a_book_without_the_master(rule, size):
    openings = Openings(new_game("gomoku", size=size, rule=rule))
    assert (openings.is_judged(499), openings.is_judged(500)) == (False, True)
    assert len({openings.get(number, 1).moves for number in range(0, 500, 10)}) == 50


def test_a_small_board_has_its_openings_judged_and_a_flag_still_decides():
    small = new_game("gomoku", size=9)
    assert (Openings(small).is_judged(0), len(Openings(small).get(0, 1).moves)) == (True, 4)
    assert not Openings(small, plies=4).is_judged(0)
    assert Openings(small.play("e5")).get(0, 1) == small.play("e5")
