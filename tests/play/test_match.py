import errno

import pytest

from engines import Side
from engines.play.autosave import Autosave
from engines.play.match import Change, Match
from engines.play.results import head_to_head, record_against_bots
from engines.play.seats import BotSeat, PersonSeat, player_named, to_play_on
from engines.records import HUMAN
from engines.records.store import GameStore
from matches import FakeTime, continued, fail, match_of, moves, play

WIN, LOSS = "a1 b1 a2 b2 a3", "a1 b1 a2 b2 c3 b3"


def library():
    return record_against_bots(GameStore().past())


def test_undo_and_redo_go_between_the_humans_turns():
    match = match_of("a1 b2 c3 a3")
    assert match.undo()
    assert moves(match) == "a1 b2"
    assert match.redo()
    assert moves(match) == "a1 b2 c3 a3"
    assert not match.redo()


def test_the_bots_opening_move_cannot_be_undone():
    assert not match_of("a1", ("random", HUMAN)).undo()


def test_a_different_move_ends_redo_and_keeps_the_old_line_as_a_variation():
    match = match_of("a1 b2")
    match.undo()
    match = continued(play(match, "c1"))
    assert not match.redo()
    main, variation = match.game.root.children
    assert [str(node.move) for node in (main, variation, *variation.children)] == ["c1", "a1", "b2"]


def test_undo_between_bots_takes_one_move_and_pauses():
    match = match_of("a1 b2", ("random", "random"))
    match.undo()
    assert (moves(match), match.is_paused) == ("a1", True)


def test_it_says_who_must_act_and_reports_what_changed():
    match, changes = match_of(), []
    match.on_change = changes.append
    assert match.task.seat == PersonSeat()
    assert play(match, "a1").task.seat == BotSeat("random")
    match.resign(Side.FIRST)
    assert (match.task, changes) == (None, [Change.PLAYED, Change.ENDED])


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    ("first", "second", "standing", "score"),
    [(WIN, "c1 c2 a3", "won", (1, 0, 0)), (LOSS, "a3", "lost", (0, 1, 0))],
)
def test_a_game_counts_once_by_its_first_ending(first, second, standing, score, restarts):
    match = match_of(first)
    match.undo()
    match = play(continued(match) if restarts else match, second)
    assert (match.outcome.winner, match.score) == (Side.FIRST, score)
    assert library() == {"random": {standing: 1}}
    assert list(GameStore().unfinished()) == []
    kept = GameStore().load_past(match.key)
    assert (len(kept.position.moves), kept.helps) == (len(first.split()), set())
    assert len(kept.cursor().path()[4].children) == 2


def test_a_resignation_stands_though_play_goes_on():
    match = match_of("a1 b2")
    match.resign(Side.FIRST)
    match.undo()
    assert (moves(match), match.outcome, match.score) == ("a1 b2", None, (0, 1, 0))
    match.start_next_game()
    assert (library(), list(GameStore().unfinished())) == ({"random": {"lost": 1}}, [])


def test_a_record_says_what_help_it_had():
    match = match_of("a1 c3")
    match.undo()
    match.note_help("hint")
    play(match, WIN).note_help("analysis")
    assert [game.helps for game in GameStore().past()] == [{"undo", "hint"}]


def test_a_game_whose_seat_changed_hands_counts_for_nobody():
    match = match_of("a1 b1")
    match.change_seat(Side.FIRST, BotSeat("master"))
    play(match, "a2 b2").change_seat(Side.FIRST, PersonSeat())
    play(match, "a3")
    assert (library(), match.score, match.record.helps) == ({}, (0, 0, 0), {"seat"})


def test_a_seat_that_has_not_moved_changes_hands_freely():
    match = match_of("a1")
    match.change_seat(Side.SECOND, BotSeat("easy"))
    play(match, "b1 a2 b2 a3")
    assert library() == {"easy": {"won": 1}}


def test_moves_played_for_the_bot_and_second_tries_are_not_counted():
    match = match_of()
    match.play_for_both(match.position.play_all("a1 b1 a2 b2").moves)
    play(match, "a3")
    retry = to_play_on(match.record, match.game.cursor.node.parent.position)
    play(Match(retry, FakeTime(), Autosave(GameStore(), fail)), "a3")
    assert (library(), len(list(GameStore().past()))) == ({}, 2)


def test_players_keep_their_scores_and_marks_when_they_swap():
    match = match_of(WIN)
    match.start_next_game(swap_sides=True)
    assert (match.record.players, match.position.marks) == (("random", HUMAN), ("O", "X"))
    assert continued(play(match, "b2")).score == (0, 1, 0)


def test_a_new_opponent_starts_from_nothing():
    match = match_of(LOSS)
    match.change_seat(Side.SECOND, BotSeat("easy"))
    assert (match.record.players[1], match.score) == ("random", (0, 1, 0))
    match.start_next_game()
    assert (match.record.players[1], match.score) == ("easy", (0, 0, 0))


def test_one_bot_has_one_name_in_the_record():
    assert player_named("Master:time=2.0") == "master:time=2"
    for name in ("Master", "master"):
        match_of(WIN, (HUMAN, name))
    assert library() == {"master": {"won": 2}}


def test_two_people_have_a_record_whichever_starts():
    match = match_of(WIN, (HUMAN, HUMAN), names=("Bo", "Ann"))
    match.start_next_game(swap_sides=True)
    play(match, LOSS).start_next_game()
    play(match, "b2").agree_draw()
    assert head_to_head(GameStore().past()) == {("Ann", "Bo"): {"lost": 2, "drawn": 1}}


def test_what_a_full_disk_refused_is_saved_later(monkeypatch):
    store, failures = GameStore(), []
    autosave = Autosave(store, failures.append)
    match = Match(match_of().record, FakeTime(), autosave)
    with monkeypatch.context() as patch:
        full = OSError(errno.ENOSPC, "full")
        patch.setattr("engines.records.store.write_atomically", lambda *_: fail(full))
        play(match, "a1 b2").start_next_game()
        play(match, "c3")
    assert (bool(failures), list(store.past()), list(store.unfinished())) == (True, [], [])
    autosave.flush()
    assert [game.move_count for game in (*store.past(), *store.unfinished())] == [2, 1]
