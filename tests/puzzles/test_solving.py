from dataclasses import replace
from datetime import date, timedelta
from random import Random

import pytest

from engines import Limit, make_bot, new_game, parse_moves
from engines.records import HUMAN, GameRecord
from engines.records.library import Library
from engines.records.scored_line import ScoredLine
from engines.study.lines import JUDGE
from engines.study.puzzles.attempt import Attempt, Verdict
from engines.study.puzzles.own import OWN, own_puzzles
from engines.study.puzzles.progress import Progress, ProgressStore
from engines.study.puzzles.puzzle import Puzzle, shipped
from engines.study.review import Review
from engines.system.files import data_folder
from positions import stones

TODAY = date(2026, 1, 1)


def play(attempt, move):
    judgement = attempt.judge(attempt.position.parse(move), make_bot(JUDGE, 1).choose)
    attempt.take(judgement)
    return judgement


@pytest.fixture
def open_three():
    """Black also has a closed three, and White an open one."""
    position = stones("g8 h8 i8 a1 b1 c1", "g12 h12 i12 o1 o3 o15")
    line = tuple(parse_moves("j8 k8 f8"))
    return Puzzle.at(position, line[:1], ScoredLine(line, 1, 3), 600)


@pytest.mark.parametrize(("move", "plies"), [("j8", 3), ("f8", 3), ("d1", 5)])
def test_any_forced_win_is_right(open_three, move, plies):
    attempt = Attempt(open_three)
    assert play(attempt, move).scored_line.win_in == plies
    while not attempt.is_solved:
        play(attempt, str(attempt.plan.move))
    assert (len(attempt.position.moves), attempt.position.outcome.winner, attempt.score) == (
        plies,
        0,
        1,
    )


def test_a_wrong_move_is_refuted_to_the_end_and_can_be_tried_again(open_three):
    attempt = Attempt(open_three)
    judgement = play(attempt, "m5")
    assert (judgement.verdict, attempt.score, attempt.position) == (
        Verdict.WRONG,
        0,
        open_three.position,
    )
    assert attempt.position.play_all(judgement.scored_line.line).outcome.winner == 1


def test_the_defence_is_the_longest():
    position = stones("g8 h8 a1 h6 h7", "a15 b15 c15 o1 o3")
    attempt = Attempt(
        Puzzle.at(position, parse_moves("i8"), ScoredLine(tuple(parse_moves("i8")), 1, 7), 600)
    )
    found = play(attempt, "i8").scored_line
    assert (found.win_in, str(found.line[1]) in ("d15", "e15")) == (7, True)


def test_hints_narrow_by_stages_and_cost(open_three):
    attempt, seen = Attempt(open_three), []
    for _ in range(3):
        attempt.next_hint()
        seen.append((len(attempt.hinted_cells), attempt.score))
    assert seen == [(0, None), (3, None), (1, 0)]
    assert attempt.hinted_cells == list(open_three.solutions)


def test_only_the_defence_holds():
    puzzle = next(one for one in shipped("tictactoe") if one.win_in is None)
    moves = puzzle.position.legal_moves()
    right = [move for move in moves if play(Attempt(puzzle), str(move)).verdict is Verdict.RIGHT]
    assert right == list(puzzle.solutions)


def test_the_rating_picks_the_next_puzzle_and_only_a_first_try_moves_it():
    standing, shown = Progress(), []
    for _ in range(12):
        puzzle = standing.next_puzzle("gomoku", bool, shown, Random(1), TODAY)
        assert abs(puzzle.rating - standing.rating.value) < 150
        shown.append(puzzle.id)
        standing.count(puzzle, 1, TODAY)
    rating = standing.rating
    standing.count(puzzle, 0, TODAY)
    assert (len(set(shown)), standing.rating, rating.value > 1300) == (12, rating, True)
    assert (standing.streak, standing.best_streak) == (0, 12)


def test_your_own_mistakes_come_back_until_solved():
    position = new_game("tictactoe", first_mark="O").play_all("b2 b3 a3 c1 c3")
    review = Review(GameRecord(position, (HUMAN, HUMAN)))
    list(review.run(make_bot("master").choose, make_bot("master:lines=2").choose, Limit()))
    review.keep()
    assert own_puzzles(Review(replace(review.record, players=("easy", "easy")))) == []
    progress = ProgressStore(Library(), pytest.fail)
    assert [progress.adopt("tictactoe", own_puzzles(review)) for _ in range(2)] == [2, 0]

    def next_own():
        standing = ProgressStore(Library(), pytest.fail).progress("tictactoe")
        return standing.next_puzzle("tictactoe", lambda one: OWN in one.themes, [], Random(), TODAY)

    blunder = next_own()
    assert (
        play(Attempt(blunder), "c1").verdict
        is play(Attempt(blunder), "a3").verdict
        is Verdict.RIGHT
    )
    progress.count(blunder, 0)
    assert next_own().win_in == 3
    progress.count(next_own(), 1)
    assert next_own() == blunder
    progress.count(blunder, 1)
    assert (next_own(), progress.adopt("tictactoe", own_puzzles(review))) == (None, 0)


@pytest.mark.parametrize(
    ("content", "warning"), [("[1", "not in the library"), ('{"version": 9}', "newer inarow")]
)
def test_progress_that_cannot_be_used_is_not_lost(content, warning):
    data_folder().mkdir(parents=True)
    (data_folder() / "puzzles.json").write_text(content)
    warnings, library = [], Library()
    progress = ProgressStore(library, warnings.append)
    progress.count(shipped("tictactoe")[0], 1)
    assert (warning in library.problems[0], warnings) == (True, [])
    assert (data_folder() / "puzzles.json").read_text() == content
    assert progress.progress("tictactoe").streak == 1


def test_two_copies_add_up_their_progress():
    one, other = (ProgressStore(Library(), pytest.fail) for _ in range(2))
    for store, puzzle in zip((one, other, one), shipped("tictactoe"), strict=False):
        store.count(puzzle, 1)
    assert len(other.progress("tictactoe").solved) == 3


def test_a_failed_puzzle_returns_some_days_later_and_shows_the_weakest_theme():
    progress, forks = Progress(), [one for one in shipped("tictactoe") if "fork" in one.themes]
    for puzzle, score in zip(forks, (0, 1, 1), strict=False):
        progress.count(puzzle, score, TODAY)
    offered = [
        progress.next_puzzle("tictactoe", bool, [], Random(1), TODAY + timedelta(days))
        for days in (2, 3)
    ]
    assert offered[0] != forks[0] == offered[1]
    assert progress.weakest_themes() == [("fork", pytest.approx(2 / 3))]
