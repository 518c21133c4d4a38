"""The rules' shortcuts change nothing that a caller or a subclass can see."""

import pickle
from dataclasses import FrozenInstanceError, dataclass, replace
from functools import cached_property

import pytest

from engines import IllegalMoveError, Move, Outcome, Side, new_game
from engines.bench.rules import walk_positions, walk_tuples
from engines.gomoku import renju
from engines.tictactoe.position import TicTacToe
from positions import VARIANTS, random_game, stones


def first_position(kind, game="tictactoe"):
    start = new_game(game)
    return kind(start.size, start.rule, start.marks, start.cells)


def accepts(position, move):
    try:
        position.play(move)
    except IllegalMoveError:
        return False
    return True


@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_the_legal_moves_are_those_that_play_accepts(game, options):
    for position in random_game(1, game, **options):
        cells = [Move.from_cell(cell, position.size) for cell in range(len(position.cells))]
        assert position.legal_moves() == [move for move in cells if accepts(position, move)]


@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_a_played_position_is_like_a_constructed_one(game, options):
    for position in random_game(2, game, **options):
        assert {position, replace(position), pickle.loads(pickle.dumps(position))} == {position}
    with pytest.raises(FrozenInstanceError):
        position.turn = Side.FIRST


def test_fouls_are_not_carried_to_another_position():
    position = stones("f8 g8 h9 h10", "a1 c1 e1 g1", rule="renju")
    assert list(map(str, position.forbidden)) == ["h8"]
    assert position.play_all("o15 i8").forbidden == {}
    assert replace(position, cells=(None,) * 225).forbidden == {}


@pytest.mark.parametrize("seed", range(4))
def test_no_foul_escapes_suspicion(seed, monkeypatch):
    positions = random_game(seed, "gomoku", rule="renju", size=9)
    found = [renju.forbidden_points(position.cells, 9) for position in positions]
    monkeypatch.setattr(
        renju, "_suspects", lambda board, _: [at for at, held in enumerate(board) if held == "."]
    )
    assert found == [renju.forbidden_points(position.cells, 9) for position in positions]


@pytest.mark.parametrize("game", ["tictactoe", "gomoku", "ultimate"])
def test_a_subclass_can_add_an_objection(game):
    class NoCorner(type(new_game(game))):
        def _objection(self, move):
            return "is a corner" if move == Move(0, 0) else super()._objection(move)

    position = first_position(NoCorner, game)
    assert set(new_game(game).legal_moves()) - set(position.legal_moves()) == {Move(0, 0)}
    with pytest.raises(IllegalMoveError, match="a1 is a corner"):
        position.play("a1")


def test_a_subclass_can_judge_and_cache():
    @dataclass(frozen=True, repr=False)
    class Short(TicTacToe):
        plies: int = 2

        @cached_property
        def filled(self):
            return 9 - self.cells.count(None)

        def _judge(self, move):
            is_over = self.filled == self.plies
            return replace(self, outcome=Outcome(None, "time")) if is_over else self

    position = first_position(Short).play("a1")
    assert position.outcome is None
    assert position.play("b2").outcome.reason == "time"


def test_a_subclass_can_derive_a_field():
    @dataclass(frozen=True, repr=False)
    class Counted(TicTacToe):
        ply: int = 0

        def __post_init__(self):
            object.__setattr__(self, "ply", len(self.moves))

    assert first_position(Counted).play_all("a1 b2").ply == 2


def test_the_benchmark_walks_one_tree_both_ways():
    position = new_game("tictactoe").play_all("a3 b2")
    assert walk_positions(position) == walk_tuples((1, 0, 0, 0, -1, 0, 0, 0, 0), 1) == 3468
