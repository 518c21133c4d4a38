"""How much depth the Ultimate master gives each position and move. Matches chose the numbers.

Depths are in sixteenths of a ply. A move's *doubt* is how far its score falls short of the best.
A position's *swing* is how far the last move changed the network's value.
"""

from engines.search.compiler.intrinsics import as_int
from engines.search.compiler.jit import inlined
from engines.search.masters.context import LOG, PLY

_EXTENSION_PER_LEAD, _LONGEST_EXTENSION = 13, 13
"""These are in 32nds of how far the likeliest move's score is ahead of the next."""

_LEAST_MARGIN, _MARGIN_PER_PLY = 38, 56
_CALM_MARGIN_SHARE, _MARGIN_PER_SWING, _LARGEST_SWING = 0.7, 0.0075, 200

_MOST_DOUBT, _MORE_DOUBT_PER_PLY = 27, 8

_REDUCTION_PER_DOUBT, _REDUCTION_FOR_LATENESS = 14, 5
"""These are in sixteenths of the doubt, and of log(place in the order) * log(depth)."""
_REDUCTION_PER_SHORTFALL, _MOST_FOR_SHORTFALL = 9, 32
"""These are in 32nds of how far the position seems below the window. One above is reduced less."""
_LESS_IN_THE_PV, _MORE_AT_A_CUT_NODE = 22, 13


@inlined
def lead_extension(lead: int) -> int:
    """Return the extension for the first move, where one stands out."""
    return min(_LONGEST_EXTENSION, _EXTENSION_PER_LEAD * lead // 32)


@inlined
def futility_margin(depth: int, swing: int) -> int:
    """Return how far above the window a position must seem before its moves are skipped."""
    share = _CALM_MARGIN_SHARE + _MARGIN_PER_SWING * min(abs(swing), _LARGEST_SWING)
    return int((_LEAST_MARGIN + _MARGIN_PER_PLY * depth // PLY) * share)


@inlined
def is_too_unlikely(depth: int, doubt: int) -> bool:
    return doubt > _MOST_DOUBT + _MORE_DOUBT_PER_PLY * depth // PLY


@inlined
def reduction(depth: int, doubt: int, tried: int, shortfall: int, is_pv: bool, is_cut: bool) -> int:
    lateness = as_int(LOG[tried] * LOG[depth // PLY + 1]) // PLY
    by_order = (_REDUCTION_PER_DOUBT * doubt + _REDUCTION_FOR_LATENESS * lateness) // 16
    by_value = _REDUCTION_PER_SHORTFALL * shortfall // 32
    by_value = max(-_MOST_FOR_SHORTFALL, min(_MOST_FOR_SHORTFALL, by_value))
    return by_order + by_value - _LESS_IN_THE_PV * is_pv + _MORE_AT_A_CUT_NODE * is_cut
