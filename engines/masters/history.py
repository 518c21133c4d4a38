"""The history heuristic: tables of how well each move has served of late, wherever it was tried."""

from engines.compiler.jit import inlined
from engines.compiler.record import Array

_LARGEST = 1024
_DEEPEST_LESSON = 128


@inlined
def add_lesson(history: Array, move: int, depth: int, has_refuted: bool) -> None:
    """Older lessons fade, which also keeps the number within its range."""
    bonus = min(depth, _DEEPEST_LESSON) * (2 if has_refuted else -1)
    history[move] += bonus - history[move] * abs(bonus) // _LARGEST
