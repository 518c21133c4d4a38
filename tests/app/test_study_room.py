"""The analysis board, the editor and puzzles."""

import pytest
from textual import events

from driving import running
from engines import Side, new_game
from engines.games import format_moves
from engines.records import HUMAN, GameRecord, read_records
from engines.records.library import Library
from matches import loaded, shelved


def studies():
    return [loaded(one.id, "studies") for one in shelved("studies")]


def lines(node):
    ends = (one for one in node.subtree() if not one.children)
    return sorted(format_moves(end.position.moves) for end in ends)


async def write(app, text):
    for character in text:
        app.app.post_message(events.Key(character, character))
    await app.press("enter")


async def test_a_study_grows_variations_and_is_saved_as_it_changes():
    async with running() as app:
        await app.choose_on_menu("Study", then="enter enter")
        await app.press("h 8 enter i 9 enter comma g 7 enter w")
        await write(app, "[b]hm")
        assert all(text in app.text for text in ("┬i9", "└g7*", "[b]hm", "variation, move 2"))
        assert format_moves(studies()[0].position.moves) == "h8 i9"
        await app.press("plus greater_than_sign x y")
        (study,) = studies()
        assert (lines(study.tree), study.cursor().note.comment) == (["h8 g7"], "[b]hm")
        await app.press("escape right right enter")
        await app.until_shown("1 of 1")
        await app.press("enter")
        assert "[b]hm" in app.text


async def test_a_played_game_gains_variations_but_keeps_its_moves():
    game = new_game("tictactoe").play_all("a1 b1 a2 b2 a3")
    key = Library().add(GameRecord(game, (HUMAN, "easy"), helps=frozenset()))
    async with running() as app:
        await app.choose_on_menu("Library")
        await app.until_shown("1 of 1")
        await app.press("enter left left tab 1")
        assert lines(loaded(key).tree) == ["a1 b1 a2 a3", "a1 b1 a2 b2 a3"]
        await app.press("plus")
        assert "goes on in a copy" in app.text
        await app.press("y")
    assert (loaded(key).position, loaded(key).helps) == (game, frozenset())
    assert format_moves(studies()[0].position.moves) == "a1 b1 a2 a3"


async def test_studying_a_game_in_play_changes_nothing_but_its_help():
    async with running("gomoku", (HUMAN, "easy"), "h8 i9") as app:
        await app.press("tab a 1 enter escape")
        assert (app.moves, app.match.record.undone) == ("h8 i9", ())
        assert "analysis" in app.match.record.helps


async def test_a_review_is_kept_explains_and_is_exported(tmp_path):
    async with running("tictactoe", moves="b2 b3 a3 c1 a1 a2") as app:
        await app.press("3 v")
        await app.until_shown("Turning point")
        await app.press("full_stop")
        assert all(text in app.text for text in ("This lets X play", "X     100%", "O      10%"))
        await app.press("b")
        assert "variation" in app.text
        await app.press("e")
        app.app.focused.value = str(tmp_path / "out.json")
        await app.press("enter")
    assert (
        "b3 is a blunder" in read_records(tmp_path / "out.json")[0].cursor().path()[2].note.comment
    )
    async with running() as app:
        await app.choose_on_menu("Library")
        await app.until_shown("1 of 1")
        await app.press("enter right_square_bracket")
        assert "b3 is a blunder" in app.text
        await app.press("escape escape")
        await app.choose_on_menu("Puzzles", then="enter left enter")
        assert all(text in app.text for text in ("your own game", "O has a better move"))


async def test_a_key_plays_out_the_engines_line():
    async with running("gomoku", moves="h8 a1 i8 a3 j8 a5") as app:
        await app.press("tab r")
        await app.until_shown("Black wins: five in a row")


async def test_analysis_values_every_move_and_shows_the_threat():
    async with running("gomoku", moves="h8 h9 i8 i9 j8") as app:
        await app.press("exclamation_mark")
        await app.until_shown(": win by fours in 2")
    async with running("ultimate", moves="e5") as app:
        await app.press("percent_sign")
        await app.until(lambda: len(app.app.screen.desk.board.labels) == 8)


async def test_the_editor_says_what_is_impossible_and_hands_over_what_is_not():
    async with running() as app:
        await app.choose_on_menu("Study", then="enter right down left enter")
        await app.press("1 2 3 5 5 a")
        assert "play went on after X had won" in app.text
        await app.press("3 3 tab y")
        wanted = new_game("tictactoe", board="XX./.O./...", turn=Side.SECOND)
        assert "board=XX./.O./..." in app.app.clipboard
        await app.press("a")
        await app.until_shown("Analysis for O")
        await app.press("escape m")
        await app.until_shown("O picks the highest")
        await app.press("escape p")
        assert (app.match.position, app.players) == (wanted, ("medium", HUMAN))


async def test_the_editor_forces_a_board_and_asks_before_it_loses_work():
    async with running("ultimate", moves="e5") as app:
        await app.press("tab s up up up f")
        assert app.app.screen.position.forced_board == 1
        await app.press("escape")
        assert "lose this position" in app.text


@pytest.mark.parametrize("keys", ["", "left", "right"])
async def test_a_puzzle_is_solved_and_counted(keys):
    async with running() as app:
        await app.choose_on_menu("Puzzles", then=f"enter {keys} enter")
        screen = app.app.screen
        while not screen.solving.attempt.is_solved:
            before = screen.solving.attempt.position
            await app.type_move(str(screen.solving.attempt.plan.move))
            await app.until(
                lambda old=before: (
                    old is not screen.solving.attempt.position is screen.desk.board.position
                )
            )
        assert all(text in app.text for text in ("Solved!", "Streak 1", " +"))
        await app.press("enter escape")
        assert "1 solved" in app.text


async def test_a_wrong_move_is_refuted_and_the_solution_can_be_watched():
    async with running() as app:
        await app.choose_on_menu("Puzzles", then="enter enter")
        await app.press("tab")
        assert "opens once" in app.text
        await app.type_move("a1")
        await app.until_shown("Enter tries again")
        await app.press("s")
        await app.until_shown("That is the solution.")
        assert "Streak 0" in app.text


async def test_a_pasted_sgf_with_variations_opens_for_study():
    async with running("gomoku") as app:
        app.app.post_message(events.Paste("(;B[hh](;W[ii]C[Best])(;W[aa]))"))
        await app.until_shown("└a15")
        assert "names no rule" in app.notices


async def test_a_paste_joins_the_study_and_asks_what_it_leaves_open():
    async with running("gomoku", moves="h8 i9") as app:
        await app.press("tab")
        app.app.post_message(events.Paste("(;B[hh];W[aa]C[Far])"))
        await app.until_shown("└a15*")
        app.app.post_message(events.Paste("h8 a1 b1\rc1 d1 e1"))
        await app.until_shown("Each is a game")
        await app.press("2 2")
    assert lines(studies()[0].tree) == ["c1 d1 e1", "h8 a15", "h8 i9"]
