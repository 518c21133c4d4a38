"""Time management: under a clock, think longer while the best move is unsettled."""

_CLEAR = 0.6
"""No pass begins after this share of the usual time, but one that has begun runs to its end."""
_PER_CHANGE, _MEMORY = 1.0, 0.65
"""A change of best move adds the first, of which the second is left after each further pass."""
_PER_FALL, _MOST_FOR_A_FALL = 1 / 80, 1.2
"""This is added for each step by which the value is below its recent level."""


class Pace:
    def __init__(self) -> None:
        self._move: int | None = None
        self._level = self._changes = 0.0

    def after_pass(self, move: int, value: int) -> float:
        """Return the multiple of the usual time that the position now seems to deserve."""
        if self._move is None:
            self._move, self._level = move, value
        self._changes = _MEMORY * self._changes + (move != self._move)
        fall = max(0.0, self._level - value)
        self._move, self._level = move, _MEMORY * self._level + (1 - _MEMORY) * value
        return _CLEAR + _PER_CHANGE * self._changes + min(_MOST_FOR_A_FALL, _PER_FALL * fall)
