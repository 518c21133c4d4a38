from engines import Side, new_game
from engines.games import format_moves
from engines.play.match import Match
from engines.records import HUMAN, GameRecord


def match_of(moves, players=(HUMAN, "random")):
    return Match(GameRecord(new_game("tictactoe").play_all(moves), players))


def moves(match):
    return format_moves(match.position.moves)


def test_undo_and_redo_go_between_the_humans_turns():
    match = match_of("a1 b2 c3 a3")
    assert match.undo()
    assert moves(match) == "a1 b2"
    assert match.redo()
    assert moves(match) == "a1 b2 c3 a3"
    assert not match.redo()


def test_the_bots_opening_move_cannot_be_undone():
    assert not match_of("a1", ("random", HUMAN)).undo()


def test_a_different_move_ends_redo():
    match = match_of("a1 b2")
    match.undo()
    match.play("c1")
    assert not match.redo()


def test_undo_between_bots_takes_one_move_and_pauses():
    match = match_of("a1 b2", ("random", "random"))
    match.undo()
    assert (moves(match), match.is_paused) == ("a1", True)


def test_undo_takes_back_a_result_and_its_point():
    match = match_of("a1 b2")
    match.concede(Side.FIRST, "resignation")
    assert match.score == {Side.SECOND: 1}
    match.undo()
    assert (moves(match), match.outcome, match.score) == ("a1 b2", None, {})


def test_players_keep_their_scores_and_marks_when_they_swap():
    match = match_of("a1 b1 a2 b2 a3")
    match.start_next_game(swap_sides=True)
    assert match.players == ("random", HUMAN)
    assert match.position.marks == ("O", "X")
    assert match.score == {Side.SECOND: 1}
