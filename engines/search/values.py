"""Values inside a search: integers in which a quicker win is worth more than a slower one."""

import math

WIN = 30_000
"""This is a win at the root. One in n plies is worth `WIN - n`, and a loss the negative of that."""
PROVEN = WIN - 1000
"""Values beyond this are proven results; an evaluation stays inside it."""
INFINITY = WIN + 1
MAX_DEPTH = 81
"""The textbook searches look no further than this many plies."""

_SURE_BUT_UNPROVEN = 0.99


def plies_to_win(value: int) -> int | None:
    if abs(value) < PROVEN:
        return None
    return WIN - value if value > 0 else -WIN - value


def moves_in(plies: int) -> int:
    """Players count a proven result in the winner's moves."""
    return (abs(plies) + 1) // 2


def score_of(value: int, scale: float) -> float:
    """Squeeze a value into -1 to +1, keeping both ends for proven results."""
    if abs(value) >= PROVEN:
        return math.copysign(1, value)
    score = round(math.tanh(value / scale), 9)
    return max(-_SURE_BUT_UNPROVEN, min(_SURE_BUT_UNPROVEN, score))
