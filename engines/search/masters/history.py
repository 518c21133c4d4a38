"""What a search learns as it goes: how well each move has served, and how the network has erred.

In both kinds of table older lessons fade, which also keeps the numbers within their range.
"""

from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array
from engines.search.masters.context import PLY

_DEEPEST_LESSON = 8 * PLY
_LARGEST_HISTORY = 1024
_LARGEST_ERROR = 250


@inlined
def add_lesson(history: Array, move: int, depth: int, has_refuted: bool) -> None:
    """Apply the history heuristic: a move that refutes one position is likely to refute another."""
    bonus = min(depth, _DEEPEST_LESSON) * (2 if has_refuted else -1)
    history[move] += bonus - history[move] * abs(bonus) // _LARGEST_HISTORY


@inlined
def add_error(
    corrections: Array, slot: int, depth: int, error: int, rate_per_ply: float, largest: int
) -> None:
    """Update the correction history.

    `error` is what a search of this depth found, less its guess.
    """
    rate = rate_per_ply / PLY * min(depth, _DEEPEST_LESSON)
    step = rate * max(-_LARGEST_ERROR, min(_LARGEST_ERROR, error))
    corrections[slot] += step - corrections[slot] * abs(step) / largest
