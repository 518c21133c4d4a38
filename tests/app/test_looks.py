from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from textual.app import App

from engines import Move, new_game
from engines.games import GAMES
from engines.games.notation import parse_move
from tui.terminal.ascii_filter import AsciiFilter
from tui.widgets.boards import board_for
from tui.widgets.boards.board import Label
from tui.widgets.boards.grid import star_points
from tui.widgets.boards.shapes import mark_shape, stone_shape
from tui.widgets.themes import PALETTES

ROOMS = [(24, 12), (44, 21), (64, 30), (100, 48)]
"""One for each size in which a 9x9 Gomoku board is drawn."""
WON = "c3 c4 d4 d5 e5 e6 f6 b2 g7"
FOUL = "c5 a1 d5 a3 e6 a5 e7 a7"
THREAT = Label(("!",), "bad")


@asynccontextmanager
async def showing(position, room, *, is_ascii=False):
    app, board = App(), board_for(position)
    app.set_class(is_ascii, "-ascii", update=False)
    board.styles.width = board.styles.height = "100%"
    async with app.run_test(size=room) as pilot:
        await app.mount(board)
        await pilot.pause(0.002)
        yield board


def gomoku(moves="", **options):
    return new_game("gomoku", size=9, **options).play_all(moves)


def lines(board):
    return [board.render_line(y) for y in range(board.size.height)]


def text(board):
    return "\n".join(line.text for line in lines(board))


def cell(board, name):
    """The lines of one cell, as they are on the screen."""
    region = board._fit().region(parse_move(str(name))).translate(board._origin)
    return [line.crop(region.x, region.right) for line in lines(board)[region.y : region.bottom]]


def glyphs(board, name):
    return "".join(line.text for line in cell(board, name))


def colours(board, name):
    styles = [segment.style for line in cell(board, name) for segment in line]
    return {colour.name for style in styles for colour in (style.color, style.bgcolor)}


@pytest.mark.parametrize("size", [(4, 2), (5, 3), (9, 5)])
def test_a_stone_leaves_wood_above_and_below_it_and_at_its_corners(size):
    top, *_, bottom = stone_shape(*size)
    assert "█" not in [block.glyph for block in top + bottom]
    assert top[0] != top[len(top) // 2]


@pytest.mark.parametrize("height", range(5, 14, 2))
@pytest.mark.parametrize("mark", "XO")
def test_a_mark_leaves_the_corners_to_the_cursor(mark, height):
    top, *_, bottom = mark_shape(mark, 2 * height + 1, height)
    assert {block.glyph for line in (top, bottom) for block in line[:2] + line[-2:]} == {" "}


@pytest.mark.parametrize("room", ROOMS)
async def test_stones_stars_and_marks_differ_from_their_neighbours(room):
    async with showing(gomoku("b2 b4 b6"), room) as board:
        board.show(board.position)
        assert glyphs(board, "b2") == glyphs(board, "b4")
        assert PALETTES["dark"].white_stone in colours(board, "b4") - colours(board, "b2")
        assert PALETTES["dark"].stone_alert in colours(board, "b6") or "(●)" in text(board)
        assert all(glyphs(board, star) != glyphs(board, "d4") for star in star_points(9))
        board.show(gomoku(WON))
        assert glyphs(board, "d4") != glyphs(board, "b2")


@pytest.mark.parametrize("room", ROOMS)
async def test_coordinates_are_on_their_lines(room):
    async with showing(gomoku(), room) as board:
        board.show(board.position)
        rows = lines(board)
        x = next(row.text.index("d") for row in rows if "d" in row.text)
        row = next(row for row in rows if row.text.split()[:1] == ["4"])
        (crossing,) = row.crop(x, x + 1)
        assert crossing.text == "┼" or (crossing.text == "▕" and crossing.style.underline)


async def test_without_colour_small_white_stones_are_hollow(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with showing(gomoku("b2 b4"), ROOMS[0]) as board:
        assert (glyphs(board, "b2"), glyphs(board, "b4")) == ("●", "○")


@pytest.mark.parametrize("is_ascii", [False, True])
@pytest.mark.parametrize(
    ("position", "room", "allowed", "barred"),
    [
        (gomoku(), ROOMS[0], "d4", "b2"),
        (gomoku(), ROOMS[1], "d4", "b2"),
        (new_game("tictactoe"), (44, 21), "a1", "c3"),
        (new_game("ultimate"), (44, 21), "a1", "c3"),
    ],
    ids=["small", "large", "tictactoe", "ultimate"],
)
async def test_allowed_cells_differ_by_shape_and_tint(position, room, allowed, barred, is_ascii):
    async with showing(position, room, is_ascii=is_ascii) as board:
        before = lines(board)
        board.show_allowed(frozenset({parse_move(allowed)}))
        assert glyphs(board, barred).strip() in ("", ".", "·")
        assert glyphs(board, allowed) != glyphs(board, barred)
        assert colours(board, allowed) != colours(board, barred)
        board.show_allowed(None)
        assert lines(board) == before


@pytest.mark.parametrize("room", ROOMS[:2])
async def test_an_offer_is_neither_a_stone_nor_an_empty_point(room):
    async with showing(gomoku("b2 b4"), room) as board:
        before, stone = lines(board), cell(board, "b2")
        board.show_offers([parse_move("d2"), parse_move("b2")])
        assert cell(board, "b2") == stone != cell(board, "d2")
        assert glyphs(board, "d2") != glyphs(board, "f2")
        board.show_offers([])
        assert lines(board) == before


async def test_a_pass_is_neither_the_last_move_nor_numbered():
    played = gomoku("b2 c2")
    passed = replace(played, moves=(played.moves[0], Move(-1, -1), played.moves[1], Move(-1, -1)))
    async with showing(passed, ROOMS[0]) as board:
        assert board.last_move == parse_move("c2")
        board.is_numbered = True
        board.repaint()
        assert (glyphs(board, "b2"), glyphs(board, "c2")) == ("1", "3")


@pytest.mark.parametrize("room", ROOMS)
async def test_a_label_reads_under_the_cursor_and_ascii_covers_every_glyph(room):
    async with showing(gomoku(FOUL, rule="renju"), room) as board:
        board.show_labels({parse_move("h8"): THREAT})
        board.show_offers([parse_move("h2")])
        board.move_cursor(parse_move("h8"))
        assert "!" in glyphs(board, "h8")
        drawn = lines(board)
        board.show(gomoku(WON))
        segments = [segment for line in drawn + lines(board) for segment in line]
        assert all(segment.text.isascii() for segment in AsciiFilter().apply(segments, None))


@pytest.mark.parametrize("game", list(GAMES))
async def test_a_cursor_step_paints_only_the_cursor(game, monkeypatch):
    async with showing(new_game(game).play("b2"), (72, 32)) as board:
        before = lines(board)
        with monkeypatch.context() as patch:
            patch.setattr(board, "paint", lambda *_: pytest.fail("the board was painted again"))
            board.action_step(1, 0)
            stepped = lines(board)
        board.repaint()
        assert lines(board) == stepped != before


async def test_ultimate_forgets_a_picked_board_when_the_cursor_steps():
    async with showing(new_game("ultimate"), (44, 21)) as board:
        board.press_digit(1)
        assert glyphs(board, "a9").strip() == "1"
        board.action_step(1, 0)
        assert glyphs(board, "a9").strip() == "·"
