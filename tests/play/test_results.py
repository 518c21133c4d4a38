from engines.play.actions import (
    TakeHelp,
)
from engines.play.rating import first_rating
from engines.play.results import adapted, rating_history
from engines.records import HUMAN, GameRecord
from engines.records.library import Library
from matches import match_of, play, shelved, undo

WIN, LOSS = "a1 b1 a2 b2 a3", "a1 b1 a2 b2 c3 b3"


def ratings(game="tictactoe"):
    return [rating.value for rating in rating_history(Library(), game).values()]


def test_only_unhelped_games_against_rated_bots_move_a_rating():
    helped = match_of("a1 b1", (HUMAN, "hard"))
    helped.submit(TakeHelp("hint"))
    play(helped, "a2 b2 a3")
    match_of(WIN, (HUMAN, "random"))
    match_of(WIN, (HUMAN, HUMAN))
    Library().add(GameRecord(helped.position, (HUMAN, "hard")))
    assert ratings() == []
    match_of(WIN, (HUMAN, "medium"))
    lost = match_of(LOSS, (HUMAN, "easy"))
    undo(lost)
    play(lost, "a3")
    up, down = ratings()
    assert (first_rating("tictactoe").value < up > down, ratings("gomoku")) == (True, [])


def test_adaptive_follows_the_rating_and_moves_it():
    for _ in range(2):
        match_of(WIN, (HUMAN, "adaptive"))
    first, second = ratings()
    assert first < second
    assert adapted(Library(), "adaptive", "tictactoe") == f"adaptive:rating={round(second)}"
    assert adapted(Library(), "easy", "tictactoe") == "easy"


def test_deleting_a_game_takes_it_out_of_the_ratings_that_followed():
    match_of(WIN, (HUMAN, "medium"))
    alone = ratings()
    Library().delete(shelved("past")[0].id)
    loss = match_of(LOSS, (HUMAN, "easy"))
    match_of(WIN, (HUMAN, "medium"))
    assert ratings()[-1] < alone[0]
    Library().delete(loss.saver.entry.id)
    assert ratings() == alone
