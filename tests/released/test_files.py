"""What users stored with 53318ad opens whole."""

import json
import shutil
from dataclasses import replace

import pytest

from commands import json_of, output_of
from driving import running
from engines import Limit, new_game
from engines.bots import bot_problems, resolve
from engines.records import HUMAN, GameRecord, write_records
from engines.system.files import data_folder
from matches import shelved
from positions import DATA

RELEASED = DATA / "53318ad"
SAVED_GAMES = sorted(RELEASED.glob("data/inarow/games/*/*.json"))


@pytest.fixture(autouse=True)
def old_home(home):
    for folder in ("config", "data"):
        shutil.copytree(RELEASED / folder, home / folder)


@pytest.mark.parametrize("path", SAVED_GAMES, ids=lambda path: path.stem[-6:])
def test_a_record_keeps_every_key_and_value(path):
    assert json.loads(output_of(f"convert {path}")).items() >= json.loads(path.read_text()).items()


def test_the_store_lists_its_games():
    assert [(game.game, game.move_count, game.result) for game in shelved("past")] == [
        ("gomoku", 2, None),
        ("ultimate", 1, "lost"),
        ("tictactoe", 5, "won"),
    ]


async def test_an_unfinished_game_goes_on_with_its_undone_move():
    async with running() as app:
        await app.choose_on_menu("Gomoku: ")
        assert (app.moves, app.match.position.rule) == ("h8 i9 j10", "renju")
        await app.press("r")
        assert app.moves == "h8 i9 j10 k11"


async def test_preferences_fill_the_form_and_pick_the_theme():
    async with running() as app:
        await app.press("home down enter enter")
        position = app.match.position
        assert app.match.record.players == ("human", "cutoff:time=1")
        assert (position.size, position.rule, app.app.theme) == (13, "renju", "light")


def test_settings_name_engines_with_their_options():
    rapfi, fish = resolve("rapfi"), resolve("fish")
    assert (list(rapfi.info.games), rapfi.limit) == (["gomoku"], Limit(nodes=10_000))
    assert (rapfi.options["deadline"], fish.options["path"][1:]) == (2.5, ["-c", "cat"])
    assert (list(fish.info.games), bot_problems()) == (["ultimate"], [])


@pytest.mark.parametrize(
    ("game", "bot", "file", "move", "score"),
    [
        ("gomoku", "master", "train-gomoku/best.npz", "g5", 0.5600),
        # Today's search blends and corrects the values. The kernel's tests check the bare ones.
        ("ultimate", "master", "train-ultimate/best.npz", "a7", 0.1051),
        ("ultimate", "neural", "neural.npz", "c9", 0.2543),
    ],
)
def test_weights_give_the_same_values(game, bot, file, move, score):
    result = json_of(f"move {game} --bot {bot}:weights={RELEASED / file} --moves e5d6 --depth 1")
    # The masters round their layers to 16 bits.
    assert (result["move"], result["score"]) == (move, pytest.approx(score, abs=0.005))


@pytest.mark.parametrize("game", ["gomoku", "ultimate"])
def test_a_training_folder_resumes_with_its_games(game, tmp_path):
    folder = shutil.copytree(RELEASED / f"train-{game}", tmp_path / "training")
    (then,) = json.loads((folder / "generations.json").read_text())
    flags = f"--generations 2 --games 1 --nodes 200 --match-games 0 -j1 --out {folder}"
    first, second = json_of(f"train {game} {flags}")["generations"]
    assert first == then
    assert second["positions"] > then["positions"]


def test_the_small_networks_training_resumes(tmp_path):
    checkpoint = shutil.copy(RELEASED / "neural.npz", tmp_path)
    curve = json_of(f"train neural --games 12 --out {checkpoint}")["curve"]
    assert [point["games"] for point in curve] == [10, 12]


async def test_a_game_that_goes_on_still_has_unknown_help():
    async with running() as app:
        await app.choose_on_menu("Gomoku: ")
        await app.type_move("a1")
    assert [game.helps for game in shelved("playing")] == [None]


async def test_a_game_whose_end_was_undone_counts_once():
    start = new_game("tictactoe").play_all("a1 b1 a2 b2 c3 c2")
    ended = GameRecord(start.play("a3"), (HUMAN, "random"), date="2020-01-01T10:00:00+00:00")
    write_records(data_folder() / "games" / "past" / "3.json", ended)
    write_records(data_folder() / "games" / "playing" / "4.json", replace(ended, position=start))
    async with running() as app:
        await app.choose_on_menu("Tic-tac-toe: ")
        await app.type_move("a3")
        assert "Not counted" in app.text
    assert [game.result for game in shelved("past") if game.date == ended.date] == [None, "won"]
