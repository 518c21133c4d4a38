"""Opening books: how they are grown, and when the master plays from one."""

from itertools import islice
from random import Random

import pytest

from commands import output_of
from engines import Limit, make_bot, new_game
from engines.bots.book import consult, format_book, parse_book, shipped_book
from engines.games import GAMES
from engines.training.book import grow
from engines.ultimate.master.network import SHIPPED_WEIGHTS

START = new_game("ultimate")
BOOK = parse_book(
    """: e5 +0.100 d4 -0.200
e5: d4 -0.100 e4 -0.300
e5 d4: a2 +0.100 c3 +0.090 b2 -0.100
e5 d4 a2: a5 -0.100"""
)


def moves_from(position, margin=0.03):
    return {str(consult(BOOK, position, margin, Random(seed)).move) for seed in range(100)}


def test_it_plays_every_sound_move_and_every_mirror_image():
    assert moves_from(START) == {"e5"}
    assert moves_from(START.play("e5")) == {"d4", "d6", "f4", "f6"}
    assert moves_from(START.play_all("e5 f6")) == {"i8", "h9", "g7"}
    assert moves_from(START.play_all("e5 f6"), margin=0.001) == {"i8", "h9"}


def test_its_line_is_turned_with_its_move():
    position = START.play("e5")
    for seed in range(20):
        result = consult(BOOK, position, 0.03, Random(seed))
        assert (len(result.line), result.line[0], result.score) == (3, result.move, -0.1)
        assert position.play_all(result.line).outcome is None


def test_it_knows_nothing_of_other_lines_or_of_a_board_that_was_set_up():
    set_up = START.with_board("X" + START.board[1:])
    assert consult(BOOK, START.play("a1"), 0.03, Random(0)) is None
    assert consult(BOOK, set_up, 0.03, Random(0)) is None


def test_a_grown_book_is_a_negamax_tree_without_mirror_images():
    book = {}
    assert len(list(islice(grow(book, START, 2000, Random(1)), 30))) == len(book) == 30
    keys = {min(image.key for image in START.play_all(moves).symmetries()) for moves in book}
    assert len(keys) == 30
    for moves in filter(None, book):
        assert book[moves[:-1]][moves[-1]] == -max(book[moves].values())


def test_the_command_prints_a_book_that_reads_back():
    text = output_of("train book ultimate --count 5 --nodes 500")
    assert list(format_book(parse_book(text))) == text.splitlines()
    assert len(text.splitlines()) == 5


@pytest.mark.parametrize("rule", GAMES["ultimate"].rules)
def test_the_shipped_books_are_legal_and_vary(rule):
    start, book = new_game("ultimate", rule=rule), shipped_book("ultimate", rule)
    for moves, replies in book.items():
        assert replies.keys() <= set(start.play_all(moves).legal_moves())
    games = set()
    for random in map(Random, range(50)):
        position = start
        while result := consult(book, position, 0.03, random):
            position = position.play(result.move)
        games.add(min(image.key for image in position.symmetries()))
    assert len(games) > 10


@pytest.mark.parametrize(
    ("spec", "limit", "is_from_book"),
    [
        ("master", Limit(time=0.05), True),
        ("master", Limit(time_left=10), True),
        ("master", Limit(time=0.05, nodes=100), False),
        ("master", Limit(depth=2), False),
        ("master:variety=0", Limit(time=0.05), False),
        ("master:lines=2", Limit(time=0.05), False),
        (f"master:weights={SHIPPED_WEIGHTS}", Limit(time=0.05), False),
        ("hard", None, False),
    ],
)
def test_when_a_bot_uses_the_book(spec, limit, is_from_book):
    result = make_bot(spec, 1).choose(START.play("e5"), limit)
    assert result.is_from_book == is_from_book
