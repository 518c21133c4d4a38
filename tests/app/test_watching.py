import re

from driving import running
from engines import SearchResult, Side, new_game
from engines.play.actions import (
    Keep,
)
from engines.records import HUMAN, GameRecord
from engines.records.library import Library
from engines.records.library.tables import WATCHED_KEPT
from engines.records.tree import Node, Note
from engines.study.commentary import opinions
from matches import continued, match_of, play, shelved
from processes import write_bot

BOTS = ("cutoff:depth=3", "mcts:nodes=900")
WIN = "a1 b1 a2 b2 a3"


async def step(app):
    count = len(app.match.position.moves)
    await app.press("full_stop")
    await app.until(lambda: len(app.match.position.moves) > count)


async def test_the_defaults_deal_an_opening_to_two_different_bots(held_bot):
    async with running() as app:
        await app.choose_on_menu("Watch", then="enter enter")
        assert app.players == ("cutoff:time=0.5", "mcts:time=0.5")
        assert (app.match.record.opening.dealt > 0, "game 1 of 4" in app.text) == (True, True)


async def test_both_searches_show_and_can_be_looked_back_on():
    async with running("ultimate", BOTS, "e5 d6") as app:
        await app.press("p b")
        while len(app.match.position.moves) < 4:
            await step(app)
        assert re.search(r"Depth 3 +\d", app.text)
        assert re.search(r"Nodes \d+ +900", app.text)
        assert re.search(r"Value [-+]\d\.\d\d +[-+]\d\.\d\d", app.text)
        thinking = re.findall(r"│ (?:Depth|Nodes|Speed|Value|Line) .*", app.text)
        await step(app)
        await app.press("left_square_bracket left_square_bracket")
        assert re.findall(r"│ (?:Depth|Nodes|Speed|Value|Line) .*", app.text) == thinking
        board = app.app.screen.desk.board
        assert set(board.labels) == set(board.position.legal_moves())
        await app.press("left_square_bracket")
        assert re.search(r"Nodes \d+ +│", app.text)


async def test_the_board_shows_the_visits_of_the_search_in_hand():
    async with running("ultimate", ("random", "mcts:time=600"), "e5") as app:
        board = app.app.screen.desk.board
        await app.press("b")
        await app.until(lambda: len(board.labels) == 8)
        before = sum(int(label.texts[0].replace(",", "")) for label in board.labels.values())
        await app.until(
            lambda: (
                sum(int(one.texts[0].replace(",", "")) for one in board.labels.values()) > before
            )
        )
        assert set(board.labels) == set(app.match.position.legal_moves())


async def test_the_commentary_says_what_a_move_did(held_bot):
    async with running("ultimate", BOTS, "e5 d6 b8 e6 e8") as app:
        await app.press("p")
        await app.until(lambda: not held_bot.is_thinking)
        held_bot.choose = lambda position, *others: SearchResult(position.parse("f6"))
        await step(app)
        assert "mcts: f6 wins the centre" in app.text
        await app.press("s 2 8")
        assert app.players[1] == "random"
        assert "O: f6 wins the centre" in app.text


async def test_a_given_move_is_not_credited_to_a_bot(held_bot):
    async with running("ultimate", BOTS, "e5 d6 b8 e6 e8 f6") as app:
        assert "O: f6 wins the centre" in app.text


def test_both_values_are_seen_from_the_first_side():
    end = Node.root(new_game("tictactoe")).follow(new_game("tictactoe").play_all("a1 b2 c3").moves)
    for node, score in zip(end.path()[1:], (0.5, 0.25, 1), strict=True):
        node.note = Note(score=score)
    assert [opinions(end, side) for side in Side] == [[0.5, 0.5, 1], [None, -0.25, -0.25]]


async def test_a_match_ends_with_a_summary_and_floods_nothing(held_bot):
    async with running("tictactoe", ("random", "easy")) as app:
        app.match.length = 2
        await app.press("plus plus")
        held_bot.release.set()
        await app.until_shown("The match is drawn, 1 to 1.")
        assert (app.match.record.score, "Match over" in app.text) == ((1, 1, 0), True)
        assert (len(shelved("watched")), shelved("past")) == (2, [])
        await app.press("asterisk escape")
        await app.choose_on_menu("Library")
        await app.until_shown("1 of 1")
        await app.press("w")
        await app.until(lambda: "Watched games" in app.text and "1 of 1" in app.text)
        await app.press("asterisk")
    assert (len(shelved("past")), shelved("watched")) == (2, [])


async def test_a_bots_options_are_set_and_a_seat_is_taken_over(held_bot):
    async with running("tictactoe", BOTS, "b2") as app:
        await app.press("o 2")
        for text, shown in (
            ("mcts:speed=2", "no option 'speed'"),
            ("MCTS:exploration=2", "Paused"),
        ):
            app.app.focused.value = text
            await app.press("enter")
            assert shown in app.text
        assert app.players[1] == "mcts:exploration=2"
        await app.press("s 2 1")
        assert (app.players[1], "Your move" in app.text) == (HUMAN, True)
    assert (len(shelved("playing")), shelved("watched")) == (1, [])


def test_only_the_recent_watched_games_are_kept_and_nothing_older_is_removed():
    Library().add(GameRecord(new_game("tictactoe").play_all(WIN), BOTS))
    earlier = match_of("a1", BOTS)
    earlier.submit(Keep())
    play(continued(earlier), "b1 a2 b2 a3")
    keys = [match_of(WIN, BOTS).saver.entry.id for _ in range(WATCHED_KEPT + 2)]
    assert [game.id for game in shelved("watched")] == keys[:1:-1]
    assert len(shelved("past")) == 2


async def test_a_watched_match_plays_the_code_that_it_began_with(tmp_path):
    bot = write_bot(tmp_path / "mine.py", "return position.legal_moves()[0]")
    async with running("tictactoe", (f"{bot}:deadline=60", "random")) as app:
        await app.until(lambda: app.moves)
        write_bot(bot, "raise ValueError('edited')")
        await app.press("plus " * 8)
        await app.until(lambda: sum(app.match.record.score) >= 3 or app.match.snapshot.is_paused)
        assert "edited" not in app.match.record.comment


async def test_the_board_is_clean_and_says_who_is_ahead_until_thinking_is_asked_for():
    async with running("ultimate", BOTS, "e5 d6") as app:
        await app.until(lambda: re.search(r"\d+% .*█.*▒.* \d+%", app.text))
        assert (app.app.screen.desk.board.labels, "Nodes" in app.text) == ({}, False)
        assert not re.search(r"depth=|nodes=", app.text)
        await app.press("b")
    async with running("ultimate", BOTS, "e5 d6") as app:
        assert "Nodes" in app.text
