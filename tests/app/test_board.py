import pytest

from driving import running
from engines.records import HUMAN
from positions import random_game
from tui.app import InarowApp
from tui.terminal.ascii_filter import AsciiFilter

FREE_MOVE = "e5 d6 b8 e6 e8 f6 g9 a7 a1 b2"


async def test_ways_to_play_a_move():
    async with running("tictactoe") as app:
        await app.press("enter up space h enter 9")
        await app.type_move("a1")
        assert app.moves == "b2 b3 a3 c1 a1"


@pytest.mark.parametrize("screen", [(80, 24), (112, 35), (170, 52)])
@pytest.mark.parametrize("game", ["tictactoe", "gomoku", "ultimate"])
async def test_a_click_lands_where_the_coordinates_say(game, screen):
    async with running(game, screen=screen) as app:
        lines = [line[: app.app.screen.desk.board.size.width] for line in app.text.splitlines()]
        x = next(line for line in lines if line.split()[:3] == ["a", "b", "c"]).index("c")
        y = next(y for y, line in enumerate(lines) if line.replace("╎", " ").split()[:1] == ["2"])
        await app.pilot.click(offset=(x, y))
        await app.settle()
        assert app.moves == "c2"


@pytest.mark.parametrize(
    ("move", "cause"), [("e5", "already taken"), ("e4", "already won"), ("[/]", "not a move")]
)
async def test_an_illegal_move_says_why_and_keeps_the_turn(move, cause):
    async with running("ultimate", moves=FREE_MOVE) as app:
        await app.type_move(move)
        assert cause in app.text
        assert app.moves == FREE_MOVE


async def test_escape_abandons_a_typed_move():
    async with running("gomoku") as app:
        await app.press("slash q n escape enter")
        assert app.moves == "h8"


async def test_ultimate_digits_pick_a_board_then_a_cell():
    async with running("ultimate", moves=FREE_MOVE) as app:
        await app.press("5")
        assert "already" in app.text
        await app.press("9 3 9")
        assert app.moves == f"{FREE_MOVE} i3 i7"
        assert app.match.position[app.match.position.moves[-2]] == 0


async def test_ultimate_frames_the_board_that_the_cursor_sends_to():
    async with running("ultimate") as app:

        def frame():
            return app.text.index("╭╌")

        centre = frame()
        await app.press("left")
        assert frame() == centre - 14


async def test_the_end_names_the_result_marks_the_line_and_keeps_score():
    async with running("tictactoe", board="XOX/OXO/OX.") as app:
        await app.press("9 enter")
        assert "X wins: three in a row" in app.text
        assert app.text.count("◆") == 12
        await app.press("n")
        assert (app.moves, app.match.record.score) == ("", (1, 0, 0))


async def test_ultimate_ends_when_every_board_is_closed():
    games = (random_game(seed, "ultimate")[-1] for seed in range(100))
    draw = next(end for end in games if end.outcome.winner is None and None in end.cells)
    async with running("ultimate", moves=draw.moves[:-1]) as app:
        await app.type_move(str(draw.moves[-1]))
        assert "Draw" in app.text


async def test_undo_and_redo():
    async with running("gomoku", moves="h8 i9") as app:
        await app.press("u u u")
        assert "Nothing to undo" in app.text
        await app.press("r")
        assert app.moves == "h8"


@pytest.mark.parametrize("key", ["n", "w", "x"])
async def test_no_stray_key_destroys_a_game(key):
    async with running("gomoku", (HUMAN, "random"), "h8 i9") as app:
        for answer in ("enter", "n", "escape"):
            await app.command(f"{key} {answer}")
        assert (app.moves, app.match.outcome) == ("h8 i9", None)
        await app.command(f"{key} y")
        assert ("random (White) wins: resignation" in app.text) if key == "x" else not app.moves


async def test_19x19_fits_and_26x26_scrolls_with_the_cursor():
    def rows():
        return {
            line.replace("▴", " ").replace("▾", " ").split()[0]
            for line in app.text.splitlines()[1:-2]
            if line.strip()
        }

    async with running("gomoku", size=19) as app:
        assert {"1", "19"} <= rows()
    async with running("gomoku", size=26) as app:
        assert "1" not in rows()
        await app.press("down " * 13 + "right " * 13 + "enter")
        assert "1" in rows()
        assert app.moves == "z1"


@pytest.mark.parametrize("game", ["tictactoe", "gomoku", "ultimate"])
async def test_a_resize_loses_nothing(game):
    async with running(game, moves="b2") as app:
        before = app.text
        for screen in ((200, 70), (30, 9), (3, 2), (80, 24)):
            await app.pilot.resize_terminal(*screen)
            await app.settle()
        assert app.text == before


async def test_gomoku_differs_by_shape():
    async with running("gomoku", moves="a1 c3") as app:
        await app.press("left")
        assert all(shape in app.text for shape in ("●", "(●)", "[┼]"))


async def test_renju_marks_forbidden_points_and_says_why():
    async with running("gomoku", moves="f8 a1 g8 a3 h9 a5 h10 a7", rule="renju") as app:
        assert "[×]" in app.text
        assert "h8 would make a double three" in app.text
        await app.press("enter")
        assert "double three" in app.text
        assert len(app.match.position.moves) == 8


async def test_ascii_covers_every_drawing_character():
    async with running(app=InarowApp(ascii_only=True)) as app:
        for keys in ("", "down", "down", "enter", "enter", "question_mark"):
            await app.press(keys)
            strips = app.app.screen._compositor.render_strips()
            drawn = AsciiFilter().apply([part for strip in strips for part in strip], None)
            assert "".join(part.text for part in drawn).isascii()
