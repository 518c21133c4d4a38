"""How a review's grades are written."""

from engines.study.review import Grade, GradedMove, Missed

SIGNS = {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}
_MISSED_NAMES = {Missed.WIN: "missed win", Missed.QUICKER_WIN: "slower win"}


def name_of(move: GradedMove) -> str:
    if move.is_quicker_loss:
        return "quicker loss"
    return _MISSED_NAMES[move.missed] if move.missed else move.grade
