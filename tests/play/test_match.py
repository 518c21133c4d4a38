import pytest

from engines import InputError, Side, new_game
from engines.play import events
from engines.play.actions import (
    ChangeSeat,
    NextGame,
    OfferDraw,
    Play,
    PlayOut,
    Reply,
    Resign,
    SetPaused,
    TakeBack,
    TakeHelp,
)
from engines.play.clock import parse_clock
from engines.play.match import Match
from engines.play.results import head_to_head
from engines.play.seats import BotSeat, PersonSeat, player_named, to_play_on
from engines.play.snapshot import Proposal
from engines.records import HUMAN, GameRecord
from engines.records.library import Library, Query
from matches import (
    FakeTime,
    continued,
    loaded,
    match_of,
    moves,
    play,
    redo,
    saved,
    shelved,
    undo,
)

WIN, LOSS = "a1 b1 a2 b2 a3", "a1 b1 a2 b2 c3 b3"


def library():
    return {
        " v ".join(rivals): counts for rivals, counts in head_to_head(Library(), Query()).items()
    }


def test_undo_and_redo_go_between_the_humans_turns():
    match = match_of("a1 b2 c3 a3")
    assert undo(match)
    assert moves(match) == "a1 b2"
    assert redo(match)
    assert moves(match) == "a1 b2 c3 a3"
    assert not redo(match)


def test_the_bots_opening_move_cannot_be_undone():
    assert not undo(match_of("a1", ("random", HUMAN)))


def test_a_different_move_ends_redo_and_keeps_the_old_line_as_a_variation():
    match = match_of("a1 b2")
    undo(match)
    match = continued(play(match, "c1"))
    assert not redo(match)
    main, variation = match.record.root().children
    assert [str(node.move) for node in (main, variation, *variation.children)] == ["c1", "a1", "b2"]


def test_undo_between_bots_takes_one_move_and_pauses():
    match = match_of("a1 b2", ("random", "random"))
    undo(match)
    assert (moves(match), match.snapshot.is_paused) == ("a1", True)


def test_it_says_who_must_act_and_reports_what_changed():
    match, changes = match_of(), []
    match.listen(changes.append)
    assert match.task.seat == PersonSeat()
    assert play(match, "a1").task.seat == BotSeat("random")
    match.submit(Resign(0))
    assert (match.task, changes) == (
        None,
        [events.Played(match.position), events.Ended(match.outcome, True)],
    )


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    ("first", "second", "standing", "score"),
    [(WIN, "c1 c2 a3", "won", (1, 0, 0)), (LOSS, "a3", "lost", (0, 1, 0))],
)
def test_a_game_counts_once_by_its_first_ending(first, second, standing, score, restarts):
    match = match_of(first)
    undo(match)
    match = play(continued(match) if restarts else match, second)
    assert (match.outcome.winner, match.record.score) == (Side.FIRST, score)
    assert library() == {"random": {standing: 1}}
    assert shelved("playing") == []
    kept = loaded(match.saver.entry.id)
    assert (len(kept.position.moves), kept.helps) == (len(first.split()), set())
    assert len(kept.cursor().path()[4].children) == 2


def test_a_resignation_stands_though_play_goes_on():
    match = match_of("a1 b2")
    match.submit(Resign(0))
    undo(match)
    assert (moves(match), match.outcome, match.record.score) == ("a1 b2", None, (0, 1, 0))
    match.submit(NextGame())
    assert (library(), shelved("playing")) == ({"random": {"lost": 1}}, [])


def test_a_record_says_what_help_it_had():
    match = match_of("a1 c3")
    undo(match)
    match.submit(TakeHelp("hint"))
    play(match, WIN).submit(TakeHelp("analysis"))
    assert [game.helps for game in shelved("past")] == [{"undo", "hint"}]


def test_a_game_whose_seat_changed_hands_counts_for_nobody():
    match = match_of("a1 b1")
    match.submit(ChangeSeat(Side.FIRST, BotSeat("master")))
    play(match, "a2 b2").submit(ChangeSeat(Side.FIRST, PersonSeat()))
    play(match, "a3")
    assert (library(), match.record.score, match.record.helps) == ({}, (0, 0, 0), {"seat"})


def test_a_seat_that_has_not_moved_changes_hands_freely():
    match = match_of("a1")
    match.submit(ChangeSeat(Side.SECOND, BotSeat("easy")))
    play(match, "b1 a2 b2 a3")
    assert library() == {"easy": {"won": 1}}


def test_moves_played_for_the_bot_and_second_tries_are_not_counted():
    match = match_of()
    match.submit(PlayOut(match.position.play_all("a1 b1 a2 b2")))
    play(match, "a3")
    retry = to_play_on(match.record, match.snapshot.cursor.node.parent.position)
    play(saved(retry), "a3")
    assert (library(), len(shelved("past"))) == ({}, 2)


def test_players_keep_their_scores_and_marks_when_they_swap():
    match = match_of(WIN)
    match.submit(NextGame(swaps_sides=True))
    assert (match.record.players, match.position.marks) == (("random", HUMAN), ("O", "X"))
    assert continued(play(match, "b2")).record.score == (0, 1, 0)


def test_a_new_opponent_starts_from_nothing():
    match = match_of(LOSS)
    match.submit(ChangeSeat(Side.SECOND, BotSeat("easy")))
    assert (match.record.players[1], match.record.score) == ("random", (0, 1, 0))
    match.submit(NextGame())
    assert (match.record.players[1], match.record.score) == ("easy", (0, 0, 0))


def test_one_bot_has_one_name_in_the_record():
    assert player_named("Master:time=2.0") == "master:time=2"
    for name in ("Master", "master"):
        match_of(WIN, (HUMAN, name))
    assert library() == {"master": {"won": 2}}


def test_two_people_have_a_record_whichever_starts():
    match = match_of(WIN, (HUMAN, HUMAN), names=("Bo", "Ann"))
    match.submit(NextGame(swaps_sides=True))
    play(match, LOSS).submit(NextGame())
    play(match, "b2").submit(OfferDraw(0))
    match.submit(Reply(1, agrees=True))
    assert library() == {"Ann v Bo": {"lost": 2, "drawn": 1}}


def refusal(match, action):
    before = match.snapshot
    with pytest.raises(InputError) as error:
        match.submit(action)
    assert match.snapshot == before
    return str(error.value)


def test_a_whole_game_with_takebacks_a_draw_offer_and_a_clock_needs_no_screen():
    time, told, also_told = FakeTime(), [], []
    terms = {"names": ("Ann", "Bo"), "clock": parse_clock("1m+2s")}
    match = Match(GameRecord(new_game("tictactoe"), **terms), time)
    match.listen(told.append)
    match.listen(also_told.append)
    point = match.position.parse

    def move(place, text, seconds):
        match.start_thinking()
        time.now += seconds
        match.submit(Play(place, point(text)))

    move(0, "b2", 10)
    assert refusal(match, Play(0, point("a1"))) == "it is Bo's turn"
    move(1, "b1", 5)
    match.submit(TakeBack(1))
    assert (moves(match), match.snapshot.offer.proposal) == ("b2 b1", Proposal.TAKEBACK)
    assert refusal(match, Reply(1, agrees=True)) == "there is no offer to answer"
    match.submit(Reply(0, agrees=True))
    assert (moves(match), match.record.clock.left) == ("b2", (52, 55))

    move(1, "a1", 1)
    match.submit(TakeBack(0))
    match.submit(Reply(1, agrees=False))
    match.submit(OfferDraw(1))
    move(0, "c3", 2)
    assert refusal(match, Reply(0, agrees=True)) == "there is no offer to answer"
    match.submit(SetPaused(True))
    assert refusal(match, Play(1, point("a3"))) == "the clocks are stopped"
    match.submit(SetPaused(False))
    match.submit(OfferDraw(1))
    match.submit(Reply(0, agrees=True))

    now = match.snapshot
    assert (moves(match), now.outcome.reason, now.record.score) == (
        "b2 a1 c3",
        "by agreement",
        (0, 0, 1),
    )
    assert (now.record.clock.left, now.helps, now.is_counted) == ((52, 56), {"undo"}, True)
    assert told == also_told
    assert " ".join(type(event).__name__ for event in told) == (
        "Played Played Offered Rewound Played Offered Declined Offered Played Paused Paused "
        "Offered Ended"
    )


def test_a_bot_is_offered_nothing_and_does_not_resign():
    match = match_of("a1")
    assert "between two people" in refusal(match, OfferDraw(0))
    assert "no game of yours" in refusal(match, Resign(1))
    assert refusal(match, Play(0, match.position.parse("b2"))) == "it is random's turn"


def test_a_game_that_arrives_won_never_counts_against_the_bot():
    match = saved(GameRecord(new_game("tictactoe").play_all(WIN), (HUMAN, "master")))
    assert shelved("past") == []
    undo(match)
    play(match, "a3")
    assert library() == {}
