"""Small charts made of block characters."""

from collections.abc import Sequence
from statistics import fmean

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def columns(values: Sequence[float], low: float, high: float, width: int, height: int) -> list[str]:
    """A column chart, top line first. The values are stretched or averaged to fill the width."""
    heights = []
    for column in range(width):
        first = column * len(values) // width
        value = fmean(values[first : max(first + 1, (column + 1) * len(values) // width)])
        heights.append(max(1, round((value - low) / ((high - low) or 1) * 8 * height)))
    return [
        "".join(_EIGHTHS[max(0, min(8, eighths - 8 * line))] for eighths in heights)
        for line in reversed(range(height))
    ]


def sparkline(values: Sequence[float]) -> str:
    return columns(values, min(values), max(values), len(values), 1)[0]
