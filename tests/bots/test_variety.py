"""The master's openings."""

import pytest

from engines import Limit, make_bot, new_game
from positions import stones

LIMIT = Limit(nodes=5000)


def answers(spec, position, limit=LIMIT, count=10):
    bot, results = make_bot(spec), []
    for seed in range(count):
        bot.new_game(seed)
        results.append(bot.choose(position, limit))
    return results


@pytest.mark.parametrize(("game", "move"), [("gomoku", "h8"), ("ultimate", "e5")])
def test_the_master_varies_its_reply_and_gives_one_line(game, move):
    results = answers("master", new_game(game).play(move))
    assert len({result.move for result in results}) > 1
    assert all([one.move for one in result.candidates] == [result.move] for result in results)


@pytest.mark.parametrize(
    ("spec", "limit"),
    [("master:variety=0", LIMIT), ("master:lines=3", LIMIT), ("master", Limit(depth=4))],
)
def test_what_is_never_varied(spec, limit):
    assert len({result.move for result in answers(spec, new_game("gomoku").play("h8"), limit)}) == 1


def test_mirror_images_are_played_with_their_lines():
    position = new_game("gomoku").play("h8")
    results = answers("master:variety=0.0001", position, count=30)
    played = {position.play(result.move).key for result in results}
    images = {image.key for image in position.play(results[0].move).symmetries()}
    assert (len(played) > 3, played <= images) == (True, True)
    assert all(result.line[0] == result.move for result in results)


def test_it_does_not_vary_into_a_loss():
    results = answers("master:variety=2", stones("g8 h8 i8", "h9 h10"))
    assert {str(result.move) for result in results} <= {"f8", "j8"}


def test_an_only_move_is_still_played_at_once():
    assert make_bot("master:proof=false").choose(new_game("gomoku"), Limit(time=600)).is_forced
