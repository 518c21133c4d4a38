"""Matches on a clock that the test turns."""

from engines import new_game
from engines.games import format_moves
from engines.games.steps import Choice
from engines.play.autosave import Autosave
from engines.play.match import Match
from engines.records import HUMAN, GameRecord
from engines.records.store import GameStore


class FakeTime:
    def __init__(self):
        self.now = 0.0

    def seconds(self):
        return self.now

    def date(self):
        return "2026-01-01T00:00:00+00:00"


def fail(error):
    raise error


def match_of(moves="", players=(HUMAN, "random"), start=None, time=None, **terms):
    record = GameRecord(start or new_game("tictactoe"), players, **terms)
    return play(Match(record, time or FakeTime(), Autosave(GameStore(), fail)), moves)


def continued(match, time=None):
    """As after a restart."""
    store = GameStore()
    record = store.load_unfinished(match.key)
    return Match(record, time or FakeTime(), Autosave(store, fail), store.claim(match.key))


def play(match, actions):
    for text in actions.split():
        match.play(Choice(text) if text in list(Choice) else match.position.parse(text))
    return match


def moves(match):
    return format_moves(match.position.moves)
