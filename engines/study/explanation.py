"""A review in words and lines: what each mistake missed or allowed."""

from dataclasses import replace

from engines.bots.proofs import in_words
from engines.games import Move, Position, Side
from engines.games.opening import FREE
from engines.records import GameRecord
from engines.records.scored_line import ScoredLine
from engines.records.tree import Node
from engines.search.values import moves_in
from engines.study.faults import Fault, fault_in, missed_win
from engines.study.hints import reason_for
from engines.study.review import Grade, GradedMove, Missed, Review

_GRADE_PHRASES = {
    Grade.BEST: "is best",
    Grade.GOOD: "is good",
    Grade.INACCURACY: "is inaccurate",
    Grade.MISTAKE: "is a mistake",
    Grade.BLUNDER: "is a blunder",
}
_LONGEST_GUESS = 8
"""The end of a line that proves nothing is too shallow to show beyond this many plies."""


def a_win(position: Position, proof: ScoredLine) -> str:
    """Describe a proven win, as in "a win by fours in 5"."""
    is_whole = position.play_all(proof.line).outcome is not None
    ways = [theme for theme in position.themes(proof.line) if is_whole and theme.startswith("by ")]
    return " ".join(["a win", *ways[:1], f"in {moves_in(proof.win_in or 0)}"])


def headline(move: GradedMove) -> str:
    if move.missed is Missed.QUICKER_WIN:
        return f"{move.move} is a slower win."
    if move.is_quicker_loss:
        return f"{move.move} is a quicker loss."
    change = f", {move.best.chances:.0%} to {move.played.chances:.0%}" if move.is_error else ""
    is_only_missed = move.missed and move.grade is Grade.INACCURACY
    phrase = "is a missed win" if is_only_missed else _GRADE_PHRASES[move.grade]
    return f"{move.move} {phrase}{change}."


def fault_of(move: GradedMove) -> Fault | None:
    """Return what is wrong with a move, or None if nothing is."""
    if move.missed is Missed.QUICKER_WIN:
        quick = missed_win(move.position, move.best)
        return replace(quick, text=f"wins in {moves_in(move.played.win_in or 0)}, but {quick.text}")
    return fault_in(move.position, move.played, move.best) if move.has_fault else None


def better_move(move: GradedMove) -> str:
    reason = reason_for(move.position, move.best.move, move.best.win_in)
    merit = "holds out longer" if move.is_quicker_loss else "is better"
    return f"{move.best.move} {reason or merit}"


def by_the_proof(review: Review, number: int) -> str:
    """Return what the game's proof says of a move, counted from 1, or nothing.

    It has no full stop, since a table shows it too.
    """
    if (after := review.proven(number)) is not None:
        return in_words(after, review.positions[number])
    before = review.proven(number - 1)
    if before and before.moves and review.positions[number].moves[-1] not in before.moves:
        return f"This leaves the proof, which plays {before.moves[0]}"
    return ""


def won_by_the_proof(review: Review) -> str:
    """Explain a game in which no move could have saved the loser, or return nothing."""
    record = review.record
    is_won = record.outcome is not None and record.outcome.winner is Side.FIRST
    if not is_won or record.opening.rule != FREE or len(review.positions) == 1:
        return ""
    if review.proven(1) is None or review.chances(0, Side.FIRST) != 1:
        return ""
    winner = review.positions[0].marks[0]
    return f"{winner} followed the proof, so no defence could hold. An opening rule is fairer."


def shown_line(scored_line: ScoredLine) -> tuple[Move, ...]:
    return scored_line.line[: None if scored_line.win_in else _LONGEST_GUESS]


def punishment(move: GradedMove) -> tuple[Move, ...]:
    """Return the opponent's best play after an error."""
    return shown_line(move.played.reply()) if move.is_error else ()


def accuracies(review: Review) -> str:
    marks = review.positions[0].marks
    shares = ((marks[side], review.accuracy(side)) for side in Side)
    return ", ".join(f"{mark} {share:.0%}" for mark, share in shares if share is not None)


def annotated(review: Review) -> GameRecord:
    """Return a copy of the game in which each fault has a comment, and its lines are variations."""
    review.keep()
    line = review.line[-1].copy().path()
    if shares := accuracies(review):
        _add_comment(line[0], f"Accuracy: {shares}.")
    for move in review.moves:
        if move.has_fault:
            before, node, fault = line[move.number - 1], line[move.number], fault_of(move)
            _add_comment(node, f"{headline(move)} This {fault.text}." if fault else headline(move))
            node.follow(punishment(move))
            before.follow(shown_line(move.best))
            _add_comment(before.follow([move.best.move]), f"{better_move(move)}.")
    return replace(review.record, tree=line[0])


def _add_comment(node: Node, text: str) -> None:
    if text not in (written := node.note.comment or ""):
        node.note = replace(node.note, comment=f"{written}\n{text}".lstrip("\n"))
