"""Small charts made of block characters."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def resample(values: Sequence[float], count: int) -> list[float]:
    """Stretch or average the values, so that there are `count`."""
    edges = [index * len(values) // count for index in range(count + 1)]
    return [fmean(values[first : max(first + 1, end)]) for first, end in pairwise(edges)]


def columns(values: Sequence[float], low: float, high: float, width: int, height: int) -> list[str]:
    """Return a column chart, top line first."""
    heights = [
        max(1, round((value - low) / ((high - low) or 1) * 8 * height))
        for value in resample(values, width)
    ]
    return [
        "".join(_EIGHTHS[max(0, min(8, eighths - 8 * line))] for eighths in heights)
        for line in reversed(range(height))
    ]


def sparkline(values: Sequence[float]) -> str:
    return columns(values, min(values), max(values), len(values), 1)[0]
