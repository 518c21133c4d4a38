"""Has the master work out the right moves of an exercise."""

from engines import Limit
from engines.study.lines import score_move

_LOOKS_FOR_A_WIN = ((1000, 0.3), (10_000, 0.55), (60_000, 0))
_LOOKS_FOR_A_LOSS = ((5000, 0), (60_000, 0))
_LOOKS_AT_A_LISTED_WIN = ((1000, 0), (10_000, 0), (60_000, 0), (500_000, 0))


def scored_moves(position, is_a_win, master, listed):
    """A listed win may be a slow one, so it gets longer to prove itself."""

    def looks(move):
        if not is_a_win:
            return _LOOKS_FOR_A_LOSS
        return _LOOKS_AT_A_LISTED_WIN if move in listed else _LOOKS_FOR_A_WIN

    master.new_game(1)
    return [
        score_move(position, move, master.choose, looks(move)) for move in position.legal_moves()
    ]


def quickest_wins(position, master):
    """A move's own search stops at its first proof. This one goes on to look for a quicker win."""
    master.new_game(1)
    found = master.choose(position, Limit(nodes=500_000)).candidates
    return [one for one in found if (one.win_in or 0) > 0]


def right_ones(lines, is_a_win):
    """Return the moves that are proven to win or, in a defence, are not proven to lose."""
    return [line for line in lines if (line.wins if is_a_win else not line.loses)]
