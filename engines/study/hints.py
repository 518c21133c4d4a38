"""Why a move is good, in words, where there is a plain reason."""

from engines.games import Move, Position
from engines.search.values import moves_in


def reason_for(position: Position, move: Move, win_in: int | None = None) -> str:
    """Return words that complete "The move ...", or nothing if there is nothing plain to say."""
    outcome = position.play(move).outcome
    if outcome is not None and outcome.winner is position.turn:
        return "wins"
    reasons = position.effects(move)
    if win_in is not None and win_in > 0:
        reasons.append(f"forces a win in {moves_in(win_in)}")
    return " and ".join(filter(None, [", ".join(reasons[:-1]), *reasons[-1:]]))
