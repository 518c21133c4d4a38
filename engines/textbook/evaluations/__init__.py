"""Each game's `cutoff` evaluation, term by term. The tests hold them to the compiled ones."""

from engines.textbook.evaluations import gomoku, tictactoe, ultimate
from engines.textbook.evaluations.evaluation import Evaluation, Term

EVALUATIONS = {
    "tictactoe": tictactoe.EVALUATION,
    "gomoku": gomoku.EVALUATION,
    "ultimate": ultimate.EVALUATION,
}


def evaluation_of(game: str) -> Evaluation:
    """A game without one has no terms, and tries every move."""
    return EVALUATIONS.get(game, Evaluation())


__all__ = ["EVALUATIONS", "Evaluation", "Term", "evaluation_of"]
