"""Keeps a match's games in the library."""

from functools import partial

from engines.play import events
from engines.play.autosave import Autosave
from engines.play.match import Match
from engines.play.seats import anchored
from engines.records.library import Entry, Shelf


class MatchSaver:
    """It listens to a match, and saves each of its games. `entry` is that of a continued game."""

    def __init__(self, match: Match, autosave: Autosave, entry: Entry | None = None) -> None:
        self._match, self._autosave = match, autosave
        self._new_entry = partial(autosave.library.new_entry, Shelf.PLAYING)
        self.entry = entry or self._new_entry()
        match.listen(self._follow)
        # A game that arrives finished is a replay, and not one of the user's against that bot.
        if match.outcome is None or len(match.snapshot.human_sides) == 2:
            self.save()

    @property
    def is_saved(self) -> bool:
        return self.entry.id is not None or self.entry in self._autosave.unsaved

    def save(self) -> None:
        snapshot = self._match.snapshot
        has_ended_after_a_move = snapshot.outcome is not None and snapshot.position.moves
        if snapshot.is_begun or has_ended_after_a_move:
            self.entry.shelf = Shelf.WATCHED if snapshot.is_watched else Shelf.PLAYING
            self._autosave.save(self.entry, anchored(snapshot.record))

    def _follow(self, event: events.Event) -> None:
        match event:
            case events.Abandoned(record) if self.entry.shelf is Shelf.PLAYING:
                self.entry.shelf = Shelf.PAST
                self._autosave.save(self.entry, anchored(record))
            case events.Started():
                self.entry = self._new_entry()
            case events.Played() | events.Rewound() | events.Ended() | events.Seated():
                self.save()
            case events.Noted():
                self.save()
