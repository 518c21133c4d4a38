"""Thousands of random keys across all screens, while bots think."""

import threading
from random import Random

import psutil
import pytest

from driving import running
from engines.games import history
from engines.records import HUMAN
from matches import loaded, shelved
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
            screens.add(
                (getattr(app.app.screen, "plan", None) and app.app.screen.plan.title)
                or type(app.app.screen)
            )
            if match := getattr(app.app.screen, "match", None):
                assert history(match.position)[-1] == match.position
        assert app.app.is_running
        assert "failed" not in " ".join(notice.title for notice in app.app._notifications)
    assert len(screens) >= 5
    assert all(loaded(game.id) for game in shelved("past"))
    assert all(loaded(game.id, "playing") for game in shelved("playing"))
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
    random = Random(seed)
    async with running() as app:
        await app.choose_on_menu(entry, then=f"enter {keys}")
        for _ in range(25):
            await app.press(" ".join(random.choices(STUDY_KEYS, k=5)))
        assert app.app.is_running
    assert all(loaded(one.id, "studies") for one in shelved("studies"))
