"""How much depth the Ultimate master gives each position and move. Matches chose the numbers.

Depths are in sixteenths of a ply. A move's *doubt* is how far its score falls short of the best.
A position's *swing* is how far the last move changed the network's value, and its *shortfall* is
how far it seems below the window. One that seems above the window has a negative shortfall.
"""

from engines.search.compiler.intrinsics import as_int
from engines.search.compiler.jit import inlined
from engines.search.masters.context import LOG, PLY

_EXTENSION_PER_UNCERTAINTY, _MOST_FOR_UNCERTAINTY = 5.5, 10
_EXTENSION_PER_LEAD, _MOST_FOR_A_LEAD = 0.28, 14

_MARGIN_PER_MISSING_DEPTH = 12

_LEAST_MARGIN, _MARGIN_PER_PLY = 15, 52
_CALM_MARGIN_SHARE, _LEAST_MARGIN_SHARE = 0.7, 0.2
_MARGIN_PER_SWING, _LARGEST_SWING, _MARGIN_PER_UNCERTAINTY = 0.0045, 200, 0.45

_SAVING_PER_SURPLUS, _LARGEST_SAVING = 0.074, 32
_LESS_FOR_A_NEW_POSITION, _SHALLOW = 7, 4 * PLY

_MOST_DOUBT, _MORE_DOUBT_PER_PLY = 19, 5
_LESS_DOUBT_PER_SHORTFALL, _LARGEST_SHORTFALL = 0.19, 200

_REDUCTION_PER_DOUBT, _STEEPER_PER_PLY, _STEEPEST_DEPTH = 0.62, 0.056, 200
_REDUCTION_FOR_LATENESS = 0.45
"""It multiplies log(place in the order) * log(depth)."""
_REDUCTION_PER_SHORTFALL, _MOST_FOR_SHORTFALL = 0.28, 32
_LESS_IN_THE_PV, _MORE_AT_A_CUT_NODE = 13, 9
_LESS_PER_UNCERTAINTY, _LESS_FOR_CLOSING_A_BOARD = 22, 7

_SHARE_OF_THE_GUESS = 0.55


@inlined
def extension(uncertainty: float) -> int:
    """It is negative in a calm position."""
    return int(min(_MOST_FOR_UNCERTAINTY, _EXTENSION_PER_UNCERTAINTY * uncertainty))


@inlined
def lead_extension(lead: int) -> int:
    """Return the extension for the first move, whose score is so far ahead of the next."""
    return int(min(_MOST_FOR_A_LEAD, _EXTENSION_PER_LEAD * lead))


@inlined
def shallow_margin(depth: int, stored_depth: int) -> int:
    """Return how far outside the window a stored value must be, to stand in for this search."""
    return _MARGIN_PER_MISSING_DEPTH * max(0, depth - stored_depth)


@inlined
def futility_margin(depth: int, swing: int, uncertainty: float) -> int:
    """Return how far above the window a position must seem before its moves are skipped."""
    share = _CALM_MARGIN_SHARE + _MARGIN_PER_SWING * min(abs(swing), _LARGEST_SWING)
    share = max(_LEAST_MARGIN_SHARE, share + _MARGIN_PER_UNCERTAINTY * uncertainty)
    return int((_LEAST_MARGIN + _MARGIN_PER_PLY * depth // PLY) * share)


@inlined
def deserved_depth(depth: int, surplus: int, is_new: bool) -> int:
    """Return less depth for a position that seems so far above the window, and for a new one.

    The latter is the *internal iterative reduction*: the next pass will come back with a best move.
    """
    depth = max(1, depth - int(min(_LARGEST_SAVING, _SAVING_PER_SURPLUS * max(0, surplus))))
    return depth - _LESS_FOR_A_NEW_POSITION * (is_new and depth > _SHALLOW)


@inlined
def is_too_unlikely(depth: int, doubt: int, shortfall: int) -> bool:
    """Far below the window, only the likeliest moves have a hope of reaching it."""
    shortfall = max(-_LARGEST_SHORTFALL, min(_LARGEST_SHORTFALL, shortfall))
    usual = _MOST_DOUBT + _MORE_DOUBT_PER_PLY * depth // PLY
    return doubt > usual - _LESS_DOUBT_PER_SHORTFALL * shortfall


@inlined
def reduction_by_order(depth: int, doubt: int, tried: int) -> float:
    per_doubt = _REDUCTION_PER_DOUBT + _STEEPER_PER_PLY / PLY * min(depth, _STEEPEST_DEPTH)
    lateness = as_int(LOG[tried] * LOG[depth // PLY + 1]) // PLY
    return per_doubt * doubt + _REDUCTION_FOR_LATENESS * lateness


@inlined
def reduction_by_position(
    shortfall: int, uncertainty: float, closes_a_board: bool, is_pv: bool, is_cut: bool
) -> float:
    by_value = _REDUCTION_PER_SHORTFALL * shortfall
    by_value = max(-_MOST_FOR_SHORTFALL, min(_MOST_FOR_SHORTFALL, by_value))
    by_risk = _LESS_PER_UNCERTAINTY * uncertainty + _LESS_FOR_CLOSING_A_BOARD * closes_a_board
    return by_value - by_risk - _LESS_IN_THE_PV * is_pv + _MORE_AT_A_CUT_NODE * is_cut


@inlined
def tempered(value: int, guess: int, depth: int, beta: int) -> int:
    """Move a null window's value toward the guess, but not across the window.

    A shallow search overstates its findings, since it picks the most extreme of a few noisy values.
    """
    guess = max(guess, beta) if value >= beta else min(guess, beta - 1)
    return value + int(_SHARE_OF_THE_GUESS * PLY / (PLY + depth) * (guess - value))
