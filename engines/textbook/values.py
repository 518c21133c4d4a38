"""What a position is worth, and which moves to try in it.

A value is always for the side to move. An evaluation lies between -1 and +1, and a finished game
far outside, so that no guess outweighs a result and a quicker win beats a slower one.
"""

from collections.abc import Callable, Iterable
from numbers import Real

from engines.errors import InputError, quote
from engines.games import Move, Position

Line = tuple[Move, ...]
Evaluate = Callable[[Position], float]
"""It guesses at a game that is not over, from -1 to +1, for the side to move."""
Order = Callable[[Position], Iterable[Move]]
"""It returns the moves to try, first to last, and may leave some out."""

WIN = 1000


def leaf_value(position: Position, ply: int, evaluate: Evaluate | None) -> float:
    """Return the value of a position where the search stops, `ply` moves below the root."""
    if position.outcome is None:
        return 0 if evaluate is None else checked(evaluate(position))
    if position.outcome.winner is None:
        return 0
    return WIN - ply if position.outcome.winner is position.turn else ply - WIN


def moves_to_try(position: Position, order: Order | None) -> list[Move]:
    moves = position.legal_moves() if order is None else list(order(position))
    if not moves and position.outcome is None:
        raise InputError("order(position) gave no move, though the game is not over")
    return moves


def checked(guess: object) -> float:
    """Clipping would make all large values alike, and the search would play badly unexplained."""
    if isinstance(guess, Real) and -1 <= float(guess) <= 1:
        return float(guess)
    advice = "; math.tanh squeezes any number into that" if isinstance(guess, Real) else ""
    raise InputError(f"evaluate(position) gave {quote(guess)}, not a number from -1 to +1{advice}")


def score_of(value: float) -> float:
    # Adding zero turns -0.0 into 0.0.
    return max(-1.0, min(1.0, float(value))) + 0.0


def plies_to_win(value: float) -> int | None:
    """Return the plies to a proven win, negative for a loss, or None if nothing is proven."""
    if abs(value) <= 1:
        return None
    return int(WIN - value if value > 0 else -WIN - value)
