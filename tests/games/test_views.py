"""A position's key, symmetries, planes and picture."""

from dataclasses import dataclass, replace
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings

from engines import Move, Side, new_game
from engines.games import history
from engines.tictactoe.position import TicTacToe
from engines.ultimate.boards import move_at
from positions import VARIANTS, random_game, seeds, stones, tictactoe_tree

each_variant = pytest.mark.parametrize(("game", "options"), VARIANTS)
RENJU = new_game("gomoku", rule="renju", size=7)


def some_positions(seed, game, options):
    """One from the middle of a game, and its last."""
    *unfinished, last = random_game(seed, game, **options)
    return Random(seed).choice(unfinished), last


def test_tictactoe_has_its_known_numbers_of_positions():
    positions = [position for position, _ in tictactoe_tree().values()]
    assert len({position.key for position in positions}) == 5478
    early = (position for position in positions if len(position.moves) == 3)
    assert len({min(image.key for image in one.symmetries()) for one in early}) == 38


def test_the_key_ignores_how_a_position_came_about():
    start = new_game("tictactoe")
    ways = [
        start.play_all("a1 b2 c3"),
        start.play_all("c3 b2 a1"),
        new_game("tictactoe", board="..X/.O./X.."),
        new_game("tictactoe", first_mark="O").play_all("a1 b2 c3"),
    ]
    assert len({position.key for position in ways}) == 1


def test_the_key_tells_apart_what_the_cells_do_not():
    played = RENJU.play_all("a1 b2")
    positions = [
        played,
        replace(played, rule="standard"),
        replace(played, turn=Side.SECOND),
        played.play("pass"),
        played.play_all("pass pass"),
    ]
    assert len({position.key for position in positions}) == len(positions)
    assert RENJU.play_all("pass b2 a1").key == replace(played, turn=Side.SECOND).key


def test_ultimates_key_has_the_forced_board():
    play = new_game("ultimate").play_all
    assert play("d6 b8 f4 h2").key == play("f4 h2 d6 b8").key
    # The same cells, but the last move sends X elsewhere.
    one, other = play("d6 b9 e8 e5"), play("e8 e5 d6 b9")
    assert one.cells == other.cells
    assert one.key != other.key


def test_ultimates_key_leaves_out_what_cannot_matter():
    positions = (one for seed in range(20) for one in random_game(seed, "ultimate")[:-1])
    position = next(one for one in positions if len(one.closed_boards) == 8)
    cells = list(position.cells)
    for cell in range(9):
        cells[move_at(min(position.closed_boards), cell).cell(9)] = None
    assert replace(position, cells=tuple(cells)).key == position.key
    assert len({replace(position, moves=(move_at(0, cell),)).key for cell in range(9)}) == 1


def test_the_key_has_a_subclasss_fields():
    @dataclass(frozen=True, repr=False)
    class Counted(TicTacToe):
        lives: int = 1

    position = Counted(3, None, ("X", "O"), (None,) * 9)
    assert position.key != replace(position, lives=2).key


@each_variant
@settings(max_examples=5)
@given(seeds)
def test_an_image_is_the_game_played_on_a_turned_board(game, options, seed):
    for position in some_positions(seed, game, options):
        images, size = position.symmetries(), position.size
        assert images[0] == position
        assert len({min(one.key for one in image.symmetries()) for image in images[::3]}) == 1
        for index, image in enumerate(images):
            moves = [move.symmetries(size)[index] for move in position.moves]
            assert image == new_game(game, **options).play_all(moves)


@pytest.mark.parametrize(
    "position",
    [
        new_game("tictactoe", board="XO./.../...").play("c1"),
        new_game("tictactoe", board="XXX/XOO/XOO"),
        new_game("tictactoe", board="O../.../...", first_mark="O"),
        RENJU.play_all("a2 pass"),
        RENJU.play_all("a2 pass pass"),
    ],
    ids=repr,
)
def test_images_of_start_boards_and_passes_can_be_replayed(position):
    assert [history(image)[-1] for image in position.symmetries()] == position.symmetries()


@each_variant
@settings(max_examples=3)
@given(seeds)
def test_planes_show_the_position_and_turn_with_it(game, options, seed):
    for position in some_positions(seed, game, options):
        planes, size = position.to_array(), position.size
        assert planes.shape == ({"tictactoe": 4, "gomoku": 5, "ultimate": 6}[game], size, size)
        mine, theirs, legal = (np.flatnonzero(plane).tolist() for plane in planes[:3])
        assert [position.cells[cell] for cell in mine + theirs] == sorted(
            (side for side in position.cells if side is not None),
            key=lambda side: side is not position.turn,
        )
        assert [Move.from_cell(cell, size) for cell in legal] == position.legal_moves()
        assert (planes[3] == (position.turn is Side.FIRST)).all()
        turns = [np.rot90(planes, -quarters, (1, 2)) for quarters in range(4)]
        expected = [*turns, *(np.flip(turn, 2) for turn in turns)]
        assert np.array_equal([image.to_array() for image in position.symmetries()], expected)


def test_the_planes_that_games_add():
    assert RENJU.play("pass").to_array()[4].all()
    assert not RENJU.play_all("pass a1").to_array()[4].any()
    won = next(one for one in random_game(1, "ultimate") if one.closed_boards)
    assert won.to_array()[4:].sum(axis=(1, 2)).tolist() == [0, 9]


@pytest.mark.parametrize(
    ("position", "caption", "circles"),
    [
        (new_game("tictactoe").play_all("a1 b1 a2 b2 a3"), "X wins: three in a row", 2),
        (new_game("ultimate", first_mark="O").play("e5"), "X to move in the centre board", 1),
        (stones("f8 g8 h9 h10", "a1 c1 e1 g1", rule="renju"), "Black to move", 8),
        (RENJU.play("pass"), "White to move after a pass", 0),
        (TicTacToe(3, None, ("<a>", "&"), (None,) * 9).play_all("a1 b1"), "<a> to move", 1),
    ],
    ids=repr,
)
def test_a_position_draws_itself(position, caption, circles):
    picture = ElementTree.fromstring(position._repr_svg_())
    assert picture.findtext("{*}title") == caption
    assert len(picture.findall(".//{*}circle")) == circles
