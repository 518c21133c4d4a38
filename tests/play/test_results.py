from engines.play.rating import first_rating
from engines.play.results import adapted, ratings_after
from engines.records import HUMAN, GameRecord
from engines.records.store import GameStore
from matches import match_of, play

WIN, LOSS = "a1 b1 a2 b2 a3", "a1 b1 a2 b2 c3 b3"


def ratings(game="tictactoe"):
    return [rating.value for rating in ratings_after(list(GameStore().past()), game).values()]


def test_only_unhelped_games_against_rated_bots_move_a_rating():
    helped = match_of("a1 b1", (HUMAN, "hard"))
    helped.note_help("hint")
    play(helped, "a2 b2 a3")
    match_of(WIN, (HUMAN, "random"))
    match_of(WIN, (HUMAN, HUMAN))
    GameStore().add_past(GameRecord(helped.position, (HUMAN, "hard")))
    assert ratings() == []
    match_of(WIN, (HUMAN, "medium"))
    lost = match_of(LOSS, (HUMAN, "easy"))
    lost.undo()
    play(lost, "a3")
    up, down = ratings()
    assert (first_rating("tictactoe").value < up > down, ratings("gomoku")) == (True, [])


def test_adaptive_follows_the_rating_and_moves_it():
    for _ in range(2):
        match_of(WIN, (HUMAN, "adaptive"))
    first, second = ratings()
    assert first < second
    assert adapted(GameStore(), "adaptive", "tictactoe") == f"adaptive:rating={round(second)}"
    assert adapted(GameStore(), "easy", "tictactoe") == "easy"
