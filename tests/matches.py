"""Matches on a clock that the test turns, saved in the user's library."""

from contextlib import closing

from engines import new_game
from engines.errors import RefusedError
from engines.games import format_moves
from engines.games.steps import Choice
from engines.play import actions
from engines.play.autosave import Autosave
from engines.play.match import Match
from engines.play.saver import MatchSaver
from engines.records import HUMAN, GameRecord
from engines.records.library import Library, Query, Shelf


class FakeTime:
    def __init__(self):
        self.now = 0.0

    def seconds(self):
        return self.now

    def date(self):
        return "2026-01-01T00:00:00+00:00"


def fail(error):
    raise error


def saved(record, time=None, entry=None, autosave=None):
    """Return a match that is saved as it goes. Its `saver` has the library's entry."""
    match = Match(record, time or FakeTime(), is_continued=entry is not None)
    match.saver = MatchSaver(match, autosave or Autosave(Library(), fail), entry)
    return match


def match_of(moves="", players=(HUMAN, "random"), start=None, time=None, **terms):
    return play(saved(GameRecord(start or new_game("tictactoe"), players, **terms), time), moves)


def continued(match, time=None):
    """Return the match as it would be after a restart."""
    record, entry = Library().open(match.saver.entry.id, Shelf.PLAYING)
    return saved(record, time, entry)


def play(match, texts):
    for text in texts.split():
        action = Choice(text) if text in list(Choice) else match.position.parse(text)
        match.submit(actions.Play(match.snapshot.cursor.place, action))
    return match


def undo(match):
    """Take a move back, with the other person's consent, and return whether there was one."""
    is_taken = _is_taken(match, actions.TakeBack())
    if offer := match.snapshot.offer:
        match.submit(actions.Reply(1 - offer.place, agrees=True))
    return is_taken


def redo(match):
    return _is_taken(match, actions.Redo())


def _is_taken(match, action):
    try:
        match.submit(action)
    except RefusedError:
        return False
    return True


def moves(match):
    return format_moves(match.position.moves)


def shelved(shelf):
    with closing(Library()) as library:
        return list(library.find(Query(Shelf(shelf))))


def loaded(game_id, shelf="past"):
    with closing(Library()) as library:
        return library.open(game_id, Shelf(shelf))[0]
