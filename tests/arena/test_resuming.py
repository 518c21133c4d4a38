"""A run's files: nothing is replaced unasked, and a run goes on only when it is told to."""

import json
import shutil
import subprocess

import pytest

from commands import error_of, json_of, notes_of, output_of
from engines.system.processes import module_command, module_environment
from positions import DATA
from processes import wait_until, write_bot

ANY_MOVE = "return position.legal_moves()[0]"
MATCH = "match tictactoe random random -j1"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def games_in(path):
    lines = (json.loads(line) for line in path.read_text().splitlines())
    return sorted((line["arena"]["game"], line["players"], line["moves"]) for line in lines)


def test_a_killed_run_resumes_with_no_game_lost_or_counted_twice(tmp_path):
    out, whole = tmp_path / "games.jsonl", tmp_path / "whole.jsonl"
    command = "tournament ultimate random random:name=b random:name=c"
    endless = f"{command} --games 1000000 --seed 1 -j2 --out {out}"
    arguments = module_command("tui", *endless.split())
    with subprocess.Popen(arguments, env=module_environment(), stdout=subprocess.DEVNULL) as run:
        wait_until(lambda: out.exists() and out.read_text().count("\n") > 6)
        refusals = [error_of(f"{endless} {flag}") for flag in ("--resume", "--force")]
        run.kill()
    assert all("another run is writing" in refusal for refusal in refusals)
    out.write_text("".join(out.read_text().splitlines(keepends=True)[:6])[:-300])
    resumed = json_of(f"{command} --games 60 -j1 --out {out} --resume")
    unbroken = json_of(f"{command} --games 60 -j1 --out {whole} --seed 1")
    assert (resumed["seed"], resumed["cross_table"]) == (1, unbroken["cross_table"])
    assert games_in(out) == games_in(whole)
    assert len(games_in(out)) == 180


def test_a_run_goes_on_or_is_replaced_only_when_asked(tmp_path):
    def count_after(flags):
        output_of(f"{MATCH} --out games.jsonl {flags}")
        return len(games_in(tmp_path / "games.jsonl"))

    assert count_after("--games 2 --seed 1") == 2
    assert "--resume" in error_of(f"{MATCH} --out games.jsonl --games 2 --seed 1")
    assert count_after("--games 6 --resume") == 6
    assert count_after("--games 4 --seed 2 --force") == 4


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("--seed 2", "the seed, which was 1"),
        ("--nodes 5", "the limit"),
        ("--margin 2", "the margin"),
        ("--opening-plies 2", "the openings"),
        ("", "the bots' files"),
    ],
)
def test_resuming_on_other_terms_is_refused_by_name(tmp_path, change, named):
    bot = write_bot(tmp_path / "mine.py", ANY_MOVE)
    command = "match tictactoe mine.py:deadline=60 random -j1 --games 1 --out games.jsonl"
    output_of(f"{command} --seed 1")
    before = (tmp_path / "games.jsonl").read_bytes()
    if not change:
        write_bot(bot, "return position.legal_moves()[-1]")
    assert f"differs in {named}:" in error_of(f"{command} --resume {change}")
    assert (tmp_path / "games.jsonl").read_bytes() == before


@pytest.mark.parametrize(
    "flags",
    [
        "--out notes",
        "--out notes --resume",
        "--games-csv notes",
        "--out new --resume --games-csv notes",
    ],
)
def test_an_unrelated_file_is_left_alone(tmp_path, flags):
    (tmp_path / "notes").write_text("mine\n")
    assert "notes" in error_of(f"{MATCH} {flags}")
    assert (tmp_path / "notes").read_text() == "mine\n"


def test_a_resumed_run_writes_its_own_table_again(tmp_path):
    command = f"{MATCH} --out games.jsonl --games-csv games.csv --seed 1 --resume --games"
    assert "a new run" in notes_of(f"{command} 2")
    output_of(f"{command} 4")
    assert len((tmp_path / "games.csv").read_text().splitlines()) == 5


def test_resuming_needs_a_file():
    assert "--out" in error_of(f"{MATCH} --resume")


@pytest.mark.parametrize(("game", "flags"), [("ultimate", ""), ("gomoku", "--opening-plies 4")])
def test_a_released_run_resumes(tmp_path, game, flags):
    out = shutil.copy(DATA / "f29c46f" / f"arena-{game}.jsonl", tmp_path)
    command = f"match {game} random beginner --games 4 -j1 {flags} --out {out} --resume"
    assert "has 2 of its games" in notes_of(command)
