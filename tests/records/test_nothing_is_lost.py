"""Two copies of the app do anything at all to one library, and no comment or review is lost."""

import itertools
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from engines import InputError, new_game
from engines.play import actions
from engines.play.autosave import Autosave
from engines.records import HUMAN, GameRecord, write_records
from engines.records.formats.reading import Assumptions
from engines.records.library import Library, Query, Shelf, tables
from engines.records.library.importing import import_games
from engines.records.scored_line import ScoredLine
from matches import fail, saved

copies, picks = st.integers(0, 1), st.integers(0, 20)


class KilledError(Exception):
    pass


class Copy:
    """A running app, with a match and perhaps a game of the library open."""

    def __init__(self, folder):
        self.library = Library(folder)
        self.autosave = Autosave(self.library, fail)
        self.reading = None
        self.start((HUMAN, "easy"))

    def start(self, players):
        self.match = saved(GameRecord(new_game("tictactoe"), players), autosave=self.autosave)

    def listed(self, shelves):
        return [(game.id, one) for one in shelves for game in self.library.find(Query(one))]


class TwoCopies(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self.temporary.name)
        self.copies = [Copy(self.folder), Copy(self.folder)]
        self.numbers, self.comments, self.reviewed = itertools.count(), set(), set()
        # With so few kept, watched games are dropped all the time.
        self.few_kept = patch.object(tables, "WATCHED_KEPT", 1)
        self.few_kept.start()

    @rule(copy=copies, players=st.sampled_from([(HUMAN, "easy"), ("easy", "hard"), (HUMAN, HUMAN)]))
    def start(self, copy, players):
        self.copies[copy].start(players)

    @rule(copy=copies, choices=st.lists(picks, min_size=1, max_size=5))
    def play(self, copy, choices):
        match = self.copies[copy].match
        for choice in choices:
            if task := match.task:
                match.submit(actions.Play(task.place, one_of(task.position.legal_moves(), choice)))

    @rule(
        copy=copies,
        action=st.sampled_from(
            [
                actions.TakeBack(),
                actions.Redo(),
                actions.Resign(0),
                actions.NextGame(),
                actions.Keep(),
            ]
        ),
    )
    def act(self, copy, action):
        with suppress(InputError):
            self.copies[copy].match.submit(action)

    @rule(copy=copies, pick=picks)
    def continue_a_game(self, copy, pick):
        app = self.copies[copy]
        if games := app.listed([Shelf.PLAYING]):
            record, entry = app.library.open(*one_of(games, pick))
            app.match = saved(record, entry=entry, autosave=app.autosave)

    @rule(copy=copies, pick=picks)
    def put_away(self, copy, pick):
        if games := self.copies[copy].listed([Shelf.PLAYING, Shelf.WATCHED]):
            self.copies[copy].library.move_to_past(one_of(games, pick)[0])

    @rule(copy=copies, pick=picks)
    def open_in_the_library(self, copy, pick):
        app = self.copies[copy]
        if games := app.listed([Shelf.PAST, Shelf.WATCHED, Shelf.STUDIES]):
            app.reading = app.library.open(*one_of(games, pick))

    @rule(copy=copies, pick=picks, is_review=st.booleans(), in_the_match=st.booleans())
    def annotate(self, copy, pick, is_review, in_the_match):
        app = self.copies[copy]
        if in_the_match and app.match.saver.is_saved:
            self._write(app.match.record, pick, is_review)
            app.match.saver.save()
        elif app.reading is not None:
            record, entry = app.reading
            self._write(record, pick, is_review)
            entry.save(record)

    @rule(copy=copies, pick=picks, is_study=st.booleans())
    def bring_in(self, copy, pick, is_study):
        position = new_game("tictactoe").play("b2")
        record = GameRecord(position, tree=GameRecord(position).root())
        self._write(record, pick, is_review=False)
        if is_study:
            self.copies[copy].library.add(record, Shelf.STUDIES)
        else:
            write_records(self.folder / "in.json", record)
            list(import_games(self.copies[copy].library, [self.folder / "in.json"], Assumptions()))

    @rule(copy=copies, pick=picks)
    def kill_while_saving(self, copy, pick):
        with patch.object(tables, "_count", side_effect=KilledError), suppress(KilledError):
            self.play(copy, [pick])
        self.copies[copy].library.close()
        self.copies[copy] = Copy(self.folder)

    def _write(self, record, pick, is_review):
        node = one_of(record.root().subtree(), pick)
        moves = node.position.legal_moves()
        if is_review and moves:
            node.note = replace(node.note, review=ScoredLine((moves[0],), 0.5))
            self.reviewed.add(node.position.moves)
            return
        if moves and pick % 2:
            node = node.play(one_of(moves, pick))
        line = f"comment {next(self.numbers)}"
        node.note = replace(node.note, comment="\n".join(filter(None, [node.note.comment, line])))
        self.comments.add((node.position.moves, line))

    def teardown(self):
        self.few_kept.stop()
        app = Copy(self.folder)
        games = app.listed(Shelf)
        nodes = [node for game in games for node in app.library.open(*game)[0].root().subtree()]
        counts = [len(app.library.find(Query(shelf))) for shelf in Shelf]
        for one in (app, *self.copies):
            one.library.close()
        self.temporary.cleanup()
        assert sum(counts) == len(games)
        assert self.reviewed <= {node.position.moves for node in nodes if node.note.review}
        assert self.comments <= {
            (node.position.moves, line)
            for node in nodes
            for line in (node.note.comment or "").splitlines()
        }


def one_of(items, pick):
    return items[pick % len(items)]


TestTwoCopies = TwoCopies.TestCase
TestTwoCopies.settings = settings(max_examples=60, stateful_step_count=80)
