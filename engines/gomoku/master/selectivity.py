"""How much depth the Gomoku master gives each position and move. Matches chose the numbers.

Depths are in sixteenths of a ply. A move's *doubt* is how far its score falls short of the best.
"""

from engines.gomoku.master.network import UNCERTAINTY_PER_LOGIT
from engines.search.compiler.intrinsics import as_int
from engines.search.compiler.jit import inlined
from engines.search.masters.context import LOG, PLY

_DEFENCE_COST = 6
_EXTENSION_PER_UNCERTAINTY, _LONGEST_EXTENSION = 11, 12

_LEAST_MARGIN, _MARGIN_PER_PLY = 20, 76
_MARGIN_PER_UNCERTAINTY, _LEAST_MARGIN_SHARE = 1.7, 0.2

_MOST_DOUBT, _MORE_DOUBT_PER_PLY = 57, 10
_MOVES_PER_FOUR_PLIES, _MORE_MOVES_IN_THE_PV = 7, 2

_REDUCTION_PER_DOUBT, _REDUCTION_FOR_LATENESS = 8, 13
"""These are in sixteenths of the doubt, and of log(place in the order) * log(depth)."""
_LESS_IN_THE_PV, _MORE_AT_A_CUT_NODE = 32, 14


@inlined
def move_cost(is_threatened: bool) -> int:
    """An answer to a threat uses up less depth than a free move does."""
    return _DEFENCE_COST if is_threatened else PLY


@inlined
def extension(uncertainty: int, is_threatened: bool) -> int:
    """It is negative in a calm position, and less than a move costs, so that every line ends."""
    deserved = int(_EXTENSION_PER_UNCERTAINTY / UNCERTAINTY_PER_LOGIT * uncertainty)
    return min(deserved, _LONGEST_EXTENSION, move_cost(is_threatened) - 1)


@inlined
def futility_margin(depth: int, uncertainty: int, is_threatened: bool) -> int:
    """Return how far above the window a position must seem before its moves are skipped."""
    share = 1 + _MARGIN_PER_UNCERTAINTY / UNCERTAINTY_PER_LOGIT * uncertainty
    usual = _LEAST_MARGIN + _MARGIN_PER_PLY * (depth + PLY * is_threatened) // PLY
    return int(usual * max(_LEAST_MARGIN_SHARE, share))


@inlined
def is_too_unlikely(depth: int, doubt: int, tried: int, is_pv: bool) -> bool:
    most_moves = _MOVES_PER_FOUR_PLIES * depth // (4 * PLY) + _MORE_MOVES_IN_THE_PV * is_pv
    return doubt > _MOST_DOUBT + _MORE_DOUBT_PER_PLY * depth // PLY or tried > most_moves


@inlined
def reduction(depth: int, doubt: int, tried: int, is_pv: bool, is_cut: bool) -> int:
    lateness = as_int(LOG[tried] * LOG[depth // PLY + 1]) // PLY
    plain = (_REDUCTION_PER_DOUBT * doubt + _REDUCTION_FOR_LATENESS * lateness) // 16
    return plain - _LESS_IN_THE_PV * is_pv + _MORE_AT_A_CUT_NODE * is_cut
