import pytest
from textual import events

from driving import running
from engines.games import GAMES
from engines.records import HUMAN
from engines.system.files import config_folder


@pytest.mark.parametrize(("place", "game"), list(enumerate(GAMES)))
async def test_enter_through_the_defaults_starts_a_game(place, game):
    async with running() as app:
        await app.press("down " * place)
        assert GAMES[game].how_to_play[:20] in app.text
        await app.press("enter enter")
        assert (app.match.position.game, app.players) == (
            game,
            (HUMAN, "beginner"),
        )


async def choose(app, label, value):
    form = app.app.screen.form
    if label not in [field.label.strip() for field in form.fields]:
        await choose(app, "More options", "Shown")
    while form.fields[form.row].label.strip() != label:
        await app.press("down")
    while form.chosen(form.fields[form.row]).label != value:
        await app.press("right")


async def test_mark_and_starter_are_separate_choices(held_bot):
    async with running() as app:
        await app.press("enter")
        await choose(app, "Who starts", "Player 2")
        await app.press("enter")
        assert (app.players[1], app.match.position.marks) == (HUMAN, ("O", "X"))
        await app.press("escape enter")
        await choose(app, "Player 1 is", "O")
        await app.press("enter")
        assert (app.players[1], app.match.position.marks) == (HUMAN, ("X", "O"))


async def test_the_set_up_warns_that_master_wins_as_black_unless_there_is_an_opening_rule():
    async with running() as app:
        await app.press("down enter")
        await choose(app, "Player 2", "master")
        assert "cannot be beaten" not in app.text
        await choose(app, "Who starts", "Player 2")
        assert "master as Black cannot be beaten" in app.text
        await choose(app, "Opening", "pro")
        assert "cannot be beaten" not in app.text


async def test_a_game_against_the_proof_from_the_command_line_gets_that_warning_too():
    async with running("gomoku", ("master", HUMAN)) as app:
        await app.until_shown("cannot be")


async def test_choices_and_theme_are_remembered():
    async with running() as app:
        await app.press("t down enter")
        assert "beginner" in app.text
        await choose(app, "Player 2", "mcts")
        assert "random games" in app.text
        await choose(app, "Limit", "Depth")
        await choose(app, "Board", "17×17")
        await choose(app, "Rule", "standard")
        await app.press("enter")
    async with running() as app:
        await app.choose_on_menu("  Gomoku", then="enter enter")
        position = app.match.position
        assert (app.players[1], position.size, position.rule) == (
            "mcts:depth=4",
            17,
            "standard",
        )
        assert app.app.theme == "light"


@pytest.mark.parametrize(
    "content", ["{oops", '{"tictactoe": {"two": "gone", "mark": 3}, "app": 1}']
)
async def test_bad_preferences_fall_back_and_are_not_lost(content):
    config_folder().mkdir(parents=True)
    (config_folder() / "preferences.json").write_text(content)
    async with running() as app:
        assert content in [path.read_text() for path in config_folder().iterdir()]
        assert ("damaged" in app.notices) == (content == "{oops")
        await app.press("enter enter")
        assert app.players == (HUMAN, "beginner")


async def test_the_mouse_sets_up_a_game():
    async with running() as app:
        await app.pilot.click("Menu", offset=(4, 3))
        await app.until_shown("Players and options")
        await app.pilot.click("_Rows", offset=(4, 3))
        await app.pilot.click("Form OptionList", offset=(5, 2))
        await app.pilot.click("Button")
        await app.until_shown("to move")
        assert (app.match.position.game, app.players) == ("ultimate", (HUMAN, HUMAN))


async def test_escape_goes_back():
    async with running() as app:
        await app.press("enter escape")
        assert "New game" in app.text


async def test_help_lists_the_rules_and_keys():
    async with running("ultimate") as app:
        await app.press("question_mark")
        for text in ("three small boards", "Move the cursor", "The main keys", "1-9"):
            assert text in app.text
        await app.press("escape")
        assert "X to move" in app.text


async def test_the_command_palette_runs_the_screens_actions():
    async with running("tictactoe", moves="a1") as app:
        await app.press("ctrl+p u n d o")
        await app.until(lambda: "Key: u" in app.text and "Key: r" not in app.text)
        await app.press("enter")
        await app.until_shown("X to move")
        assert app.moves == ""


async def test_each_game_comes_back_as_it_was_left():
    async with running("tictactoe", moves="a1") as app:
        await app.command("g enter enter")
        assert app.match.position.game == "gomoku"
        await app.command("right g 1")
        assert app.moves == "a1"
        await app.command("g 2 enter")
        assert app.moves.startswith("i8")


async def test_a_double_click_in_the_palette_runs_its_command_once():
    async with running("tictactoe", moves="a1 b2") as app:
        await app.press("ctrl+p u n d o")
        await app.until(lambda: "Key: u" in app.text and "Key: r" not in app.text)
        commands = app.app.screen.query_one("CommandList")
        commands.highlighted = 0
        commands.action_select()
        commands.action_select()
        await app.until_shown("O to move")
        assert app.moves == "a1"


async def test_a_double_click_that_closes_a_dialog_plays_no_move():
    def click(time):
        for kind in (events.MouseDown, events.MouseUp):
            event = kind(None, *place, 0, 0, 1, False, False, False)
            event.time = time
            app.app.post_message(event)

    async with running("gomoku") as app:
        await app.command("g")
        lines = app.text.splitlines()
        place = next((20, y) for y, line in enumerate(lines) if "2  Gom" in line)
        click(100.0)
        await app.until(lambda: "Switch game" not in app.text)
        click(100.2)
        await app.settle()
        assert app.moves == ""
        click(102.0)
        await app.until(lambda: app.moves)


async def test_a_config_folder_that_cannot_be_read_costs_a_warning(unreadable_config):
    async with running() as app:
        assert "Cannot read your preferences" in app.notices
        await app.press("enter enter")
        assert app.players == (HUMAN, "beginner")


async def test_the_last_set_up_is_one_key_away():
    async with running() as app:
        assert "Play again" not in app.text
        await app.press("down enter")
        await choose(app, "Player 2", "easy")
        await choose(app, "Opening", "pro")
        await choose(app, "Clock", "1 min")
        await app.press("enter")
    async with running() as app:
        await app.press("r")
        record = app.match.record
        assert (record.players[1], record.opening.rule, record.clock.base) == ("easy", "pro", 60)


async def test_two_people_have_names_a_say_in_undo_draws_and_a_record():
    async with running() as app:
        await app.choose_on_menu(
            "Two players", then="enter down J i l l down q t x backspace enter"
        )
        assert "Jill (X) to move" in app.text
        await app.press("5 u")
        assert "Jill (X) asks to take back b2. qt (O), do you agree?" in app.text
        await app.press("n")
        assert app.moves == "b2"
        await app.press("u y 1 d y")
        assert (app.moves, app.match.outcome.reason) == ("a3", "by agreement")
        await app.press("w 1 4 2 5 3")
        await app.until_shown("In all: Jill 0, qt 1")
