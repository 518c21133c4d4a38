"""The proof that Black wins: its checker, its builder, and the master that plays by it."""

import textwrap
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from commands import error_of, json_of, output_of, run
from engines import Limit, Side, make_bot, new_game
from engines.bots.profile import proofs_of
from engines.bots.proofs import Proven, with_proof
from engines.games.opening import Opening
from engines.gomoku.proof import training
from engines.gomoku.proof.board import empty_board, put
from engines.gomoku.proof.builder import Builder, OutOfTimeError
from engines.gomoku.proof.checker import FAILS
from engines.gomoku.proof.following import turn_after
from engines.gomoku.proof.fouls import may_be_a_foul
from engines.gomoku.proof.four_search import set_up
from engines.gomoku.proof.progress import Progress, load_progress
from engines.gomoku.proof.proof import RULES, load, shipped, shipped_file
from engines.gomoku.proof.strategy import BY_FOURS, Strategy
from engines.gomoku.proof.verifying import (
    Checker,
    Verifier,
    missing_reply,
    sampled_lines,
    stones_of,
)
from engines.gomoku.proof.windows import (
    BLACK,
    EMPTY,
    POINTS,
    SIZE,
    WHITE,
    WINDOWS,
    move_at,
    point_of,
)
from engines.gomoku.renju import forbidden_points, fours_and_threes
from engines.records import GameRecord, write_records
from engines.search import Candidate, SearchResult
from engines.search.compiler.jit import entry
from engines.search.masters.weights import file_of, load_arrays, save_arrays
from engines.study.review import REVIEWER, Review

every_rule = pytest.mark.parametrize("rule", RULES)
QUICK = Limit(nodes=3000)


def points(moves, rule="freestyle"):
    return tuple(map(point_of, new_game("gomoku", rule=rule).play_all(moves).moves))


def reply_to(position, random, reach):
    """White blocks a five, and otherwise plays at random within this reach of a stone."""
    legal = position.legal_moves()
    near = [
        move
        for move in legal
        if any(
            max(abs(move.column - one.column), abs(move.row - one.row)) <= reach
            for one in position.moves
        )
    ]
    blocks = [move for move in near if position.completes_line(move, position.turn.opponent)]
    return random.choice(blocks or near)


@every_rule
def test_a_sample_of_each_shipped_proof_holds(rule):
    (checked,) = json_of(f"proof check --rule {rule} --sample 20 --seed 1 -j1")
    assert (checked["rule"], checked["holds"]) == (rule, True)
    assert shipped_file(rule).stat().st_size < 3_000_000


@pytest.fixture(scope="module")
def spot():
    """A line of the proof, and a plan at its end that has branches and takes some moves."""
    proof = shipped("freestyle")
    for line in sampled_lines(proof, 100, Random(2)):
        turn = turn_after(proof, line, None)
        is_fit = turn and turn.plan == turn.replier and 9 <= turn.plies <= 13
        if is_fit and proof.strategy.branches_of(turn.plan):
            return line, turn.plan
    raise AssertionError("no such line was drawn")


def copy_of_the_proof():
    proof = shipped("freestyle")
    strategy = Strategy.from_arrays(proof.strategy.to_arrays())
    return replace(proof, strategy=strategy, lengths=proof.lengths.copy(), roots=proof.roots.copy())


def test_one_wrong_move_fails(spot):
    (line, plan), proof = spot, copy_of_the_proof()
    assert Verifier(proof)(line) == ""
    proof.strategy.plans["move"][plan] = min({0, 1, 2, 3, 4} - {*line})
    assert "does not win after h8" in Verifier(proof)(line)


def test_one_missing_reply_fails(spot):
    (line, plan), proof = spot, copy_of_the_proof()
    flaws = []
    for index in range(proof.strategy.plans["branch_count"][plan]):
        changed = copy_of_the_proof()
        place = changed.strategy.plans["first_branch"][plan] + index
        changed.strategy.branches["reply"][place] = changed.strategy.move_of(plan)
        flaws.append(Verifier(changed)(line))
        if flaws[-1]:
            break
    assert "does not win" in flaws[-1]


def test_one_false_length_fails(spot):
    (line, plan), proof = spot, copy_of_the_proof()
    verifier = Verifier(proof)
    verifier(line)
    proof.lengths[plan] = verifier._checker.longest[plan] - 2
    assert "longer than it claims" in Verifier(proof)(line)


@pytest.mark.parametrize("fault", ["first reply", "second move"])
def test_the_command_fails_a_flawed_file(tmp_path, fault):
    proof = copy_of_the_proof()
    if fault == "first reply":
        proof.roots.popitem()
    else:
        proof.strategy.plans["move"][list(proof.roots.values())] = 0
    proof.save(tmp_path / "flawed.npz")
    status, out, _ = run(f"proof check --file {tmp_path}/flawed.npz -j1")
    assert (status, "FAILS" in out) == (1, True)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("defaults", lambda values: values + 10**6),
        ("plans", lambda values: values[:-1]),
        ("moves", lambda values: values + 0.5),
        ("roots", lambda values: -values),
        ("rule", lambda values: values + 7),
    ],
)
def test_a_file_of_the_wrong_form_is_refused(tmp_path, name, change):
    arrays = load_arrays(shipped_file("freestyle"))
    save_arrays(tmp_path / "bad.npz", arrays | {name: change(arrays[name])})
    assert "is not a proof" in error_of(f"proof check --file {tmp_path}/bad.npz")


@pytest.mark.parametrize(
    ("rule", "moves", "holds"),
    [
        ("freestyle", "h8 a1 i8 a3 j8 a5", True),
        ("freestyle", "h8 a1 i8 a2 j8 a3 o15 a4", False),
        ("freestyle", "c8 b8 d8 a1 e8 a3 g8 a5 h8 i8", True),
        ("standard", "c8 b8 d8 a1 e8 a3 g8 a5 h8 i8", False),
        ("standard", "e8 d8 f8 h4 g8 a1 h5 a3 h6 a5 h7 a7", True),
        ("renju", "e8 d8 f8 h4 g8 a1 h5 a3 h6 a5 h7 a7", False),
    ],
)
def test_a_win_by_fours_heeds_whites_four_the_overline_and_fouls(rule, moves, holds):
    checker = Checker(rule, Strategy())
    set_up(checker.board, stones_of(points(moves)))
    assert (checker.check(BY_FOURS) != FAILS) == holds


@entry
def is_refused(board, point):
    put(board, point, BLACK)
    refused = may_be_a_foul(board, point)
    put(board, point, EMPTY)
    return refused


def test_the_checker_refuses_every_foul_and_besides_only_false_double_threes():
    random, board, seen = Random(1), empty_board("renju"), Counter()
    for _ in range(150):
        marks = random.choices("XO.", [random.uniform(1, 4), 1, 8], k=POINTS)
        rows = "/".join(textwrap.wrap("".join(marks), SIZE))
        if any("XXXXX" in "".join(marks[at] for at in window[:5]) for window in WINDOWS):
            continue
        position = new_game("gomoku", rule="renju", board=rows, turn=Side.FIRST)
        set_up(
            board, np.array([{"X": BLACK, "O": WHITE, ".": EMPTY}[one] for one in [*marks, "."]])
        )
        fouls = forbidden_points(position.cells, SIZE)
        for point in (point for point in range(POINTS) if marks[point] == "."):
            move = move_at(point)
            if not position.completes_line(move, Side.FIRST):
                has_threes = fours_and_threes(position, move, Side.FIRST).threes > 1
                assert is_refused(board, point) == (move in fouls or has_threes), (rows, move)
                seen[fouls.get(move, "false threes" if has_threes else "plain")] += 1
    assert len(seen) == 5


@every_rule
@pytest.mark.parametrize("reach", [1, 2, 14])
def test_master_wins_within_every_length_that_it_claims(rule, reach):
    random, master = Random(reach), make_bot("master", 1)
    for _ in range(6):
        position, claims = new_game("gomoku", rule=rule), []
        while position.outcome is None:
            master.new_game()
            result = master.choose(position, QUICK)
            claims.append(len(position.moves) + result.win_in)
            position = position.play(result.move)
            if position.outcome is None:
                position = position.play(reply_to(position, random, reach))
        assert (position.outcome.winner, claims) == (0, sorted(claims, reverse=True))
        assert len(position.moves) <= claims[-1]


@pytest.mark.parametrize("passes", [{1}, {3}, {1, 3, 5, 7}], ids=str)
def test_master_keeps_to_renjus_proof_when_white_passes(passes):
    random, master = Random(1), make_bot("master", 1)
    position, claims = new_game("gomoku", rule="renju"), []
    while position.outcome is None:
        if position.turn == 0:
            result = master.choose(position, QUICK)
            claims.append(len(position.moves) + result.win_in)
            position = position.play(result.move)
        elif len(position.moves) in passes:
            position = position.play("pass")
        else:
            position = position.play(reply_to(position, random, 1))
    assert (position.outcome.winner, len(position.moves) <= min(claims)) == (0, True)


def test_master_varies_by_symmetry_and_the_levels_do_not_use_the_proof():
    position, master = new_game("gomoku").play_all("h8 h9"), make_bot("master", 1)
    assert len({master.choose(position, QUICK).move for _ in range(12)}) == 2
    for spec in ("hard", "adaptive:rating=3000", "master:proof=false"):
        assert make_bot(spec, 1).choose(position, QUICK).win_in is None


@pytest.mark.parametrize("options", [{"size": 19}, {"board": "X" + "/".join(["." * 15] * 15)[1:]}])
def test_there_is_no_proof_on_other_terms(options):
    assert proofs_of("gomoku").reader(searches=False)(new_game("gomoku", **options)) is None


@pytest.mark.parametrize(("found", "shown"), [(None, -20), (-4, -4), (-30, -20), (5, -20)])
def test_a_proven_loss_gives_way_only_to_a_quicker_one(found, shown):
    move = new_game("gomoku").parse("h8")
    result = SearchResult.ranking([Candidate(move, -1.0, 1, found, (move,))], depth=1)
    assert with_proof(result, Proven(-20), 1).win_in == shown


def test_analysis_and_the_explorer_show_both_sides_of_it():
    analyst, position = make_bot("master:lines=3", 1), new_game("gomoku").play_all("h8 i9")
    won = analyst.choose(position, QUICK)
    lost = analyst.choose(position.play(won.move), QUICK)
    assert ([one.win_in is None for one in won.candidates], won.score) == ([False, True, True], 1)
    assert {one.win_in for one in lost.candidates} == {1 - won.win_in}
    explored = json_of("explore gomoku --moves 'h8 i9'")
    assert "It is proven that Black can win" in explored["comment"]
    assert any(
        str(won.move) in (one["move"], *one["same_as"]) and "win in" in one["label"]
        for one in explored["moves"]
    )


def test_mirror_images_are_proven_alike_and_none_is_called_even():
    position = new_game("gomoku").play_all("h8 i8")
    proven = proofs_of("gomoku").reader(searches=False)(position)
    guesses = [Candidate(move, 0.5, 1, None, (move,)) for move in proven.moves]
    shown = with_proof(SearchResult.ranking(guesses, depth=1), proven, 4).candidates
    assert [one.win_in for one in shown] == [proven.win_in] * 2
    for moves in ("", "h8", "h8 i9"):
        listed = json_of(f"explore gomoku --moves '{moves}'")["moves"]
        won = listed if moves == "h8" else [one for one in listed if "win in" in one["label"]]
        assert {"even" in one["label"] for one in won} == {False}


def test_a_review_explains_a_loss_to_the_proof_and_a_move_that_leaves_it(tmp_path):
    (tmp_path / "lost.txt").write_text("h8 h9 g9 f8 i7 o15 f10 j6 e11")
    said = output_of(f"review {tmp_path}/lost.txt --game gomoku --rule standard --nodes 2000")
    (corner,) = (line for line in said.splitlines() if " o15 " in line[:10])
    assert ("quicker loss" in corner, "leaves the open three" in corner) == (True, True)
    assert "Black followed the proof" in said
    (tmp_path / "left.txt").write_text("h8 i9 j8 i8 i7 h6")
    said = output_of(f"review {tmp_path}/left.txt --game gomoku --nodes 2000")
    assert ("This leaves the proof" in said, "followed the proof" in said) == (True, False)


@pytest.mark.parametrize(("rule", "is_proven"), [("free", True), ("pro", False)])
def test_a_review_cites_the_proof_only_where_every_move_is_free(rule, is_proven):
    position = new_game("gomoku").play_all("h8 h9")
    review = Review(GameRecord(position, opening=Opening(rule)))
    assert [review.proven(ply) is not None for ply in range(3)] == [is_proven] * 3


def test_a_review_does_not_grade_the_stones_of_an_opening_rule():
    position, master = new_game("gomoku").play_all("h8 h9 g11 g9"), make_bot(REVIEWER)
    review = Review(GameRecord(position, opening=Opening("pro")))
    list(review.run(master.choose, master.choose, QUICK))
    assert [move.number for move in review.moves] == [4]


def test_a_sample_is_not_given_as_a_verdict():
    assert "Only a check without --sample" in output_of("proof check --sample 1 --seed 1 -j1")


def test_a_review_shows_the_proof_and_takes_no_other_opening_for_a_missed_win(tmp_path):
    master, random, position = make_bot("master", 1), Random(1), new_game("gomoku")
    while position.outcome is None:
        is_black = position.turn == 0
        position = position.play(
            master.choose(position, QUICK).move if is_black else reply_to(position, random, 1)
        )
    other = new_game("gomoku").play_all("h8 i9 j8 i8 i7 h6")
    write_records(tmp_path / "games.jsonl", [GameRecord(position), GameRecord(other)])
    followed, left = (
        json_of(f"review {tmp_path}/games.jsonl --nodes 2000 --number {one}") for one in (1, 2)
    )
    assert set(followed["chances"]) == {1}
    assert (left["moves"][0]["proven"] > 0, [one["missed"] for one in left["moves"]]) == (
        True,
        [None] * 6,
    )


def test_the_builder_goes_on_from_its_file_and_its_plan_holds(tmp_path):
    line, progress = points("h8 a1 i7 o1 j8 a15"), Progress()
    with pytest.raises(OutOfTimeError):
        Builder("standard", progress).build(line, [], -1)
    plan = Builder("standard", progress).build(line, [], 1e6)
    (tmp_path / "part.npz").write_bytes(file_of(progress.to_arrays()))
    again = load_progress(tmp_path / "part.npz")
    assert (again.solved, again.quiet_moves) == (progress.solved, progress.quiet_moves)
    assert again.strategy.add(1, plan, {}) == progress.strategy.plan_count
    checker = Checker("standard", again.strategy)
    set_up(checker.board, stones_of(line))
    assert checker.check(plan) != FAILS


def test_the_builder_wins_renju_after_passes():
    line, progress = points("h8 pass i7 pass j8 a15", "renju"), Progress()
    plan = Builder("renju", progress).build(line, [], 1e6)
    checker = Checker("renju", progress.strategy)
    set_up(checker.board, stones_of(line))
    assert checker.check(plan) != FAILS


def test_a_proof_for_renju_needs_an_answer_to_a_first_pass():
    assert missing_reply(replace(shipped("standard"), rule="renju")).endswith("h8 (far away)")


def test_the_command_finishes_the_parts_that_a_folder_has_begun(tmp_path, monkeypatch):
    proof, reply = shipped("freestyle"), training.REPLIES[1]
    monkeypatch.setattr(training, "REPLIES", [reply])
    begun, root = Progress(), proof.roots[reply]
    begun.hints.append(begun.strategy.copy_from(proof.strategy, [root])[root])
    begun.solved[training._key(reply)] = begun.hints[0]
    (tmp_path / "part-o15.npz").write_bytes(file_of(begun.to_arrays()))
    built = load(tmp_path / json_of(f"train proof --out {tmp_path} -j1")["proof"])
    assert (list(built.roots), 0 < built.length <= proof.length) == ([reply], True)
    assert "another rule" in error_of(f"train proof --out {tmp_path} --rule standard")
