"""What a bot's author asks of the arena."""

import csv
import io
import shlex

import pytest

from commands import error_of, json_of, notes_of, output_of
from engines.records import read_records
from engines.system.files import data_folder
from processes import write_bot

ANY_MOVE = "return position.legal_moves()[0]"


def test_a_gauntlet_with_names(tmp_path):
    out = tmp_path / "games.jsonl"
    result = json_of(
        f"tournament tictactoe master:name=Ada easy random --gauntlet --games 2 -j1 --out {out}"
    )
    assert (result["games"], result["bots"]) == (4, ["Ada", "easy", "random"])
    assert result["cross_table"][1][2] == {"wins": 0, "draws": 0, "losses": 0}
    assert {one["spec"] for one in result["standings"]} == {"master:name=Ada", "easy", "random"}
    assert all("Ada" in record.shown_players for record in read_records(out))


def test_options_reach_a_users_bot(tmp_path):
    bot = tmp_path / "mine.py"
    bot.write_text(
        "class Mine:\n"
        "    def __init__(self, greed=0, tag='', is_bold=False): self.all = greed, tag, is_bold\n"
        "    def choose(self, position, limit): raise ValueError(self.all)\n"
    )
    said = notes_of(f"match tictactoe {bot}:greed=1.5,tag=7,is-bold=true random --games 1")
    assert "(1.5, '7', True)" in said
    assert "no option 'geed': use greed, tag" in error_of(
        f"tournament tictactoe {bot}:geed=1 random easy"
    )


def test_slow_moves_are_reported_apart_from_the_start_and_forfeit_past_the_margin(tmp_path):
    body = f"time.sleep(0.25 * (len(position.moves) < 3))\n{ANY_MOVE}"
    bot = write_bot(tmp_path / "slow.py", body, head="import time\ntime.sleep(0.3)")
    command = f"match tictactoe {bot} random --games 1 --time 0.2 --margin"
    slow, _ = json_of(f"{command} 30")["bots"]
    assert (slow["forfeits"], slow["overruns"] >= 1) == (0, True)
    assert (slow["slowest_move"] >= 0.25, slow["startup_seconds"] >= 0.3) == (True, True)
    late, _ = json_of(f"{command} 0")["bots"]
    assert (late["forfeits"], late["overruns"], late["slowest_move"] >= 0.2) == (1, 1, True)


def test_starting_is_not_charged_to_the_clock(tmp_path):
    body = "raise ValueError(limit.time_left > 59.4)"
    bot = write_bot(tmp_path / "slow.py", body, head="import time\ntime.sleep(0.6)")
    assert "ValueError: True" in notes_of(f"match tictactoe {bot} random --games 1 --clock 1m")


def test_csv_runs_nothing_in_a_spreadsheet(tmp_path):
    command = "match tictactoe 'master:name==1+1;@A1' random --games 20 --seed 1 -j1"
    printed = output_of(f"{command} --csv --games-csv {tmp_path}/games.csv")
    best, worst = csv.DictReader(io.StringIO(printed))
    assert (best["bot"], float(worst["elo"]) < 0) == ("'=1+1;'@A1", True)
    assert float(best["elo"]) == pytest.approx(json_of(command)["elo"])
    games = list(csv.DictReader(io.StringIO((tmp_path / "games.csv").read_text("utf-8-sig"))))
    assert (len(games), games[0]["first"], games[1]["pair"]) == (20, best["bot"], "1")


@pytest.mark.parametrize(
    "broken", ["missing.py", "{}/raises.py", "gomocup:path=false", "gomocup:path=./none"]
)
def test_a_bot_that_cannot_start_is_left_out(tmp_path, broken):
    write_bot(tmp_path / "raises.py", ANY_MOVE, head="import nowhere")
    result = json_of(f"tournament gomoku random {broken.format(tmp_path)} beginner --games 2 -j1")
    assert (result["games"], result["bots"]) == (2, ["random", "beginner"])
    assert [one["bot"] for one in result["left_out"]] == [broken.format(tmp_path)]


def test_a_misspelt_bot_is_still_an_error():
    assert "unknown bot 'mastre'" in error_of("tournament gomoku random mastre beginner")
    assert "two bots are named 'easy'" in error_of("match gomoku random:name=easy easy")


def test_each_bot_has_its_own_log_marked_by_game(tmp_path):
    one, other = (
        write_bot(tmp_path / name / "bot.py", f"print({name!r})\n{ANY_MOVE}") for name in "ab"
    )
    output_of(f"match tictactoe {one} {other} --games 2 -j2 --seed 5")
    for log, name in (("bot-1.log", "a"), ("bot-2.log", "b")):
        lines = set((data_folder() / "logs" / log).read_text().splitlines())
        assert lines == {f"[seed 5, game {game}] {name}" for game in (1, 2)}


@pytest.mark.parametrize(
    "flags", ["ultimate --time 0.005", "gomoku --opening-rule swap2 --clock 1m+1s --nodes 50"]
)
def test_the_printed_command_replays_a_failure(tmp_path, flags):
    body = (
        "self.seen = [*getattr(self, 'seen', []), str(position.moves[-1:]), random.random()]\n"
        "assert len(self.seen) < 3, self.seen\n"
        "return random.choice(position.legal_moves())"
    )
    bot = write_bot(tmp_path / "my bot.py", body, head="import random")
    game, flags = flags.split(" ", 1)
    report = notes_of(f"match {game} mcts '{bot}' --games 1 --seed 1 --margin 60 {flags}")
    (command,) = (line for line in report.splitlines() if line.startswith("inarow replay"))
    (error,) = (line for line in report.splitlines() if line.startswith("AssertionError"))
    assert error in output_of(shlex.join(shlex.split(command)[1:]))
