import pytest

from driving import HeldBot
from engines.bots.frozen import FrozenBot


@pytest.fixture
def held_bot(monkeypatch):
    """Takes the place of every bot."""
    bot = HeldBot()
    monkeypatch.setattr(FrozenBot, "make", lambda frozen, seed: bot)
    return bot


@pytest.fixture(autouse=True)
def no_clipboard(monkeypatch):
    """Whoever runs the tests keeps what they had copied."""
    monkeypatch.setattr("pyperclip.copy", lambda text: None)
    monkeypatch.setattr("pyperclip.paste", str)
