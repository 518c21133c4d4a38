"""What every bot promises, in every game that it plays."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import pytest

from engines import (
    GameOverError,
    InputError,
    Limit,
    available_bots,
    make_bot,
    new_game,
    parse_moves,
)
from engines.bots import resolve
from engines.games import GAMES
from positions import VARIANTS, random_game, stones

EVERY_BOT = [(info.name, game) for info in available_bots() for game in info.games]
every_bot = pytest.mark.parametrize(("name", "game"), EVERY_BOT)


def opening(game):
    return new_game(game).play_all(GAMES[game].sample_moves.split()[:2])


@every_bot
@pytest.mark.parametrize("limit", [Limit(nodes=1), Limit(time=0), Limit(depth=1)], ids=str)
def test_the_smallest_limit_still_gives_a_legal_move(name, game, limit):
    assert make_bot(name).choose(opening(game), limit).move in opening(game).legal_moves()


@every_bot
def test_a_search_that_is_stopped_before_it_starts(name, game):
    stop = threading.Event()
    stop.set()
    result = make_bot(name).choose(opening(game), Limit(time=3600), stop)
    assert result.move in opening(game).legal_moves()


@pytest.mark.parametrize("name", ["minimax", "alphabeta", "cutoff", "mcts", "master"])
def test_a_running_search_reports_progress_and_obeys_the_stop_signal(name):
    stop, reports = threading.Event(), []

    def on_progress(result):
        reports.append(result.nodes)
        if result.nodes > 50_000:
            stop.set()

    position = new_game("gomoku").play_all("g7 h8")
    result = make_bot(name).choose(position, Limit(time=3600), stop, on_progress)
    assert reports == sorted(reports)
    assert result.nodes >= reports[-1] > 50_000


@every_bot
def test_a_seed_repeats_the_search(name, game):
    first, second = (make_bot(name, 7).choose(opening(game), Limit(nodes=3000)) for _ in range(2))
    assert first.to_json() | {"seconds": 0} == second.to_json() | {"seconds": 0}
    assert first.nodes <= 3000 or not resolve(name).info.takes_limit


@every_bot
def test_results_hold_together_through_whole_games(name, game):
    bot = make_bot(name, 3)
    for seed, (variant, options) in enumerate(VARIANTS):
        for position in random_game(seed, game, **options)[:-1] if variant == game else ():
            result = bot.choose(position, Limit(nodes=400))
            assert position.play_all(result.line).moves[len(position.moves)] == result.move
            assert result.score is None or -1 <= result.score <= 1
            assert result.win_in is None or result.score == (1 if result.win_in > 0 else -1)
            assert not result.candidates or result.candidates[0].move == result.move


@every_bot
def test_a_finished_game_is_refused(name, game):
    with pytest.raises(GameOverError):
        make_bot(name).choose(random_game(0, game)[-1])


@pytest.mark.parametrize("name", [info.name for info in available_bots("gomoku")])
def test_a_bot_plays_on_when_its_only_block_is_forbidden(name):
    position = stones("f8 g8 h9 h10 c3", "d4 e5 f6 g7 a15", rule="renju")
    assert "h8" in map(str, position.forbidden)
    assert make_bot(name).choose(position, Limit(nodes=2000)).move in position.legal_moves()


def test_an_error_in_the_callback_ends_the_search():
    def on_progress(result):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        make_bot("minimax").choose(new_game("gomoku"), Limit(depth=40), on_progress=on_progress)
    assert not any(thread.name == "search" for thread in threading.enumerate())


@pytest.mark.parametrize("name", ["master", "cutoff"])
def test_calls_from_several_threads_take_turns(name):
    bot, thinkers = make_bot(name), []

    def think(position):
        def on_progress(result):
            thinkers.append(threading.get_ident())

        return bot.choose(position, Limit(nodes=60_000), on_progress=on_progress).move

    positions = [opening("gomoku").play(move) for move in ("j8", "g9", "i8", "h9")]
    with ThreadPoolExecutor(4) as pool:
        moves = list(pool.map(think, positions))
    assert all(move in one.legal_moves() for move, one in zip(moves, positions, strict=True))
    assert len(list(groupby(thinkers))) <= 4 < len(thinkers)


def test_a_call_from_the_bots_own_callback_is_refused():
    bot, position = make_bot("master"), opening("gomoku")
    with pytest.raises(RuntimeError, match="its own on_progress"):
        bot.choose(position, Limit(nodes=5000), on_progress=lambda result: bot.close())


@pytest.mark.parametrize(
    ("call", "wanted"),
    [
        (lambda: make_bot(object()), "a bot spec is text"),
        (lambda: make_bot("random").choose("h8"), "needs a position"),
        (lambda: new_game(["gomoku"]), "unknown game"),
        (lambda: new_game("gomoku", rule=["renju"]), "has no rule"),
        (lambda: new_game("tictactoe", first_mark=1), "X or O starts"),
        (lambda: new_game("tictactoe")[4], "pass a Move or its text"),
        (lambda: new_game("tictactoe").play_all(4), "not a list of moves"),
        (lambda: parse_moves(None), "a list of moves is text"),
    ],
)
def test_a_value_of_the_wrong_type_is_told_what_was_wanted(call, wanted):
    with pytest.raises(InputError, match=wanted):
        call()
