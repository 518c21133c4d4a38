import pytest

from driving import HeldBot
from tui.jobs import runner


@pytest.fixture
def held_bot(monkeypatch):
    """Takes the place of every bot."""
    bot = HeldBot()
    monkeypatch.setattr(runner, "make_bot", lambda spec, seed: bot)
    return bot
