"""Makes puzzles of the missed wins and blunders in a reviewed game."""

from dataclasses import replace

from engines.records import HUMAN
from engines.study.puzzles.difficulty import rating_of
from engines.study.puzzles.puzzle import Puzzle
from engines.study.review import Grade, GradedMove, Missed, Review

OWN = "your own game"


def puzzle_from(move: GradedMove) -> Puzzle:
    rating = rating_of(move.position, move.best if move.best.wins else move.played)
    puzzle = Puzzle.at(move.position, [move.best.move], move.best, rating)
    return replace(puzzle, themes=(OWN, *puzzle.themes) if move.best.wins else (OWN,))


def own_puzzles(review: Review) -> list[Puzzle]:
    """Return puzzles from the moves that a person made at this keyboard."""
    return [
        puzzle_from(move)
        for move in review.moves
        if review.record.players[move.side] == HUMAN
        and (move.missed is Missed.WIN or move.grade is Grade.BLUNDER)
    ]
