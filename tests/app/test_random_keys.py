"""Thousands of random keys across all screens, while bots think."""

import threading
from random import Random

import psutil
import pytest

from driving import running
from engines.games import history
from engines.records import HUMAN
from engines.records.store import GameStore
from processes import wait_until

KEYS = [
    *["enter"] * 8,
    *["up", "down", "left", "right", "down", "escape"] * 4,
    *"0123456789hjklurpfiacvsynnxgtwdoebzm",
    *[
        "space",
        "tab",
        "slash",
        "full_stop",
        "plus",
        "minus",
        "number_sign",
        "question_mark",
        "home",
        "end",
    ],
    *["ctrl+v", "left_square_bracket", "right_square_bracket", "backspace", "comma"],
]
OUR_THREADS = ("search", "compiler", "close-bots", "child-pipe", "feeder")


@pytest.mark.parametrize(
    ("seed", "game"), [(1, "tictactoe"), (2, "gomoku"), (3, "ultimate"), (4, None)]
)
async def test_random_keys(seed, game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random, screens = Random(seed), set()
    async with running(game, (HUMAN, "master:time=0.05")) as app:
        for _ in range(120):
            await app.press(" ".join(random.choices(KEYS, k=5)))
            if random.random() < 0.05:
                await app.pilot.resize_terminal(random.randint(60, 130), random.randint(18, 45))
            screens.add(type(app.app.screen).__name__)
            if match := getattr(app.app.screen, "match", None):
                assert history(match.position)[-1] == match.position
        assert app.app.is_running
        assert "failed" not in " ".join(notice.title for notice in app.app._notifications)
    assert len(screens) >= 5
    store = GameStore()
    assert all(store.load_past(game.key) for game in store.past())
    assert all(store.load_unfinished(game.key) for game in store.unfinished())
    assert store.take_problems() == []
    wait_until(lambda: not any(thread.name in OUR_THREADS for thread in threading.enumerate()))
    assert [
        child for child in psutil.Process().children() if "watchdog" not in str(child.cmdline())
    ] == []


STUDY_KEYS = [
    *(key for key in KEYS if key not in ("escape", "p", "e", "c", "m")),
    *["tab", "less_than_sign", "greater_than_sign", "percent_sign", "exclamation_mark", "asterisk"],
]


@pytest.mark.parametrize(
    ("seed", "entry", "keys"),
    [
        (1, "Study", "down left enter"),
        (2, "Study", "right down right enter"),
        (3, "Puzzles", "enter"),
    ],
)
async def test_random_keys_in_the_study_room(seed, entry, keys):
    random, store = Random(seed), GameStore()
    async with running() as app:
        await app.choose_on_menu(entry, then=f"enter {keys}")
        for _ in range(25):
            await app.press(" ".join(random.choices(STUDY_KEYS, k=5)))
        assert app.app.is_running
    assert all(store.load_study(one.key) for one in store.studies())
    assert store.take_problems() == []
