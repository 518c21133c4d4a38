import pytest

from engines import IllegalMoveError, Side, new_game
from engines.ultimate.boards import board_and_cell
from positions import random_game, read_lines

O_WINS_THE_CENTRE = "e5 d6 b8 e6 e8 f6"
X_IS_SENT_TO_THE_CENTRE = f"{O_WINS_THE_CENTRE} g9 a7 a1 b2"


def perft(position, depth):
    moves = position.legal_moves()
    return (
        len(moves) if depth == 1 else sum(perft(position.play(move), depth - 1) for move in moves)
    )


@pytest.mark.parametrize("case", read_lines("ultimate_perft.jsonl"), ids=lambda case: case["note"])
def test_move_counts(case):
    position = new_game("ultimate").play_all(case["moves"])
    assert [perft(position, depth) for depth in (1, 2, 3)] == case["perft"][:3]


def test_the_cell_picks_the_next_board():
    with pytest.raises(IllegalMoveError, match="not in the top-left board"):
        new_game("ultimate").play("d6").play("e5")


def test_the_game_goes_on_after_a_small_board_is_won():
    position = new_game("ultimate").play_all(O_WINS_THE_CENTRE)
    assert position.board_winners[4] is Side.SECOND
    assert position.outcome is None


def test_a_closed_board_frees_the_move_and_stays_closed():
    position = new_game("ultimate").play_all(X_IS_SENT_TO_THE_CENTRE)
    assert {board_and_cell(move)[0] for move in position.legal_moves()} == set(range(9)) - {4}
    with pytest.raises(IllegalMoveError, match="already won"):
        position.play("e4")


def test_a_free_move_places_the_movers_own_mark():
    position = new_game("ultimate").play_all(X_IS_SENT_TO_THE_CENTRE).play("i1")
    assert position[position.moves[-1]] is Side.FIRST


def test_endings_without_a_line():
    endings = [random_game(seed, "ultimate")[-1] for seed in range(40)]
    draws = [position for position in endings if position.outcome.winner is None]
    assert any(None in position.cells for position in draws)
    reasons = set()
    for draw in draws:
        assert len(draw.closed_boards) == 9
        counted = new_game("ultimate", rule="most-boards").play_all(draw.moves).outcome
        lead = draw.board_winners.count(Side.FIRST) - draw.board_winners.count(Side.SECOND)
        assert counted.winner is (None if lead == 0 else Side(lead < 0))
        reasons.add(counted.reason)
    assert "most boards" in reasons
