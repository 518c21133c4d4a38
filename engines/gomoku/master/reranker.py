"""The reranker, which takes a second, closer look at the few moves that the network finds likely.

The network knows what is on a move's lines, but not how far away, nor what stands between. The
reranker reads the *signals* of the four nearest points on each side: their features, cut off at a
ceiling. Each is weighed by its distance and by the stones on that half of the line. So it can tell
whether a move joins two threats, or parts them. That is too slow to do for every move.
"""

import numpy as np

from engines.gomoku.kernel.stones import STEPS
from engines.gomoku.master.accumulator import SIGNAL_SCALE, shape_in
from engines.gomoku.master.board import Board, window_at
from engines.gomoku.master.parameters import HIGHEST_SIGNAL, REACH, ROLES, Reranker
from engines.gomoku.master.patterns import HALF_OF, HALVES, VIEWS, VIEWS_OF_SHAPE
from engines.search.compiler.intrinsics import as_int
from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.compiler.vectors import LANES, Vector, high_product, load, relu, zeros_like
from engines.search.masters.fixed_point import FixedDense, fix, scale_to_fit

_USUAL_SCALE = 512
_HIGH_HALF = 1 << 16
"""`high_product` divides by this."""
_ROUNDING_LOSS = 4
"""A line's nine products are rounded down, and together lose about this much."""


class FixedReranker(Struct):
    """A `Reranker` in fixed point."""

    views: Array = array(np.int16, 2, VIEWS, LANES)
    neighbours: Array = array(np.int16, HALVES, REACH, LANES)
    biases: Array = array(np.int16, ROLES, 2, LANES)
    own: Array = array(np.int16, LANES)
    policy: FixedDense
    unit: float
    """This is what 1 stands for in `surroundings`."""
    padding: Array = array(np.int64, 7)
    """It keeps the vectors of the next record aligned."""


def fix_reranker(reranker: Reranker, fixed: FixedReranker) -> None:
    """Round the weights at a scale at which neither they nor any sum can leave 16 bits."""
    neighbours, own = reranker.neighbours + reranker.distances, 1 + reranker.own
    weight_scale = _HIGH_HALF / SIGNAL_SCALE
    all_weights = np.abs(own) + 2 * np.abs(neighbours).sum(axis=1).max(axis=0)
    line_bound = (
        np.abs(reranker.biases).max(axis=(0, 1))
        + np.abs(reranker.views).max(axis=1).sum(axis=0)
        + HIGHEST_SIGNAL * all_weights
    )
    largest_weight = max(np.abs(own).max(), np.abs(neighbours).max())
    scale = scale_to_fit(max(line_bound.max(), weight_scale * largest_weight), _USUAL_SCALE)
    fixed.views[:] = np.rint(reranker.views * scale)
    fixed.biases[:] = np.rint(reranker.biases * scale) + _ROUNDING_LOSS
    fixed.neighbours[:] = np.rint(neighbours * scale * weight_scale)
    fixed.own[:] = np.rint(own * scale * weight_scale)
    fix(reranker.policy, fixed.policy)
    fixed.unit = 4 / scale


@inlined
def views_at(board: Board, side: int, point: int, direction: int) -> tuple[int, int]:
    """Return a side's view of one of a point's lines, and its opponent's."""
    views = VIEWS_OF_SHAPE[shape_in(board.shapes[point], direction)]
    return as_int(views[side & 1]), as_int(views[~side & 1])


@inlined
def halves_at(board: Board, side: int, point: int, direction: int) -> tuple[int, int]:
    """Return the halves of a line, before a point and after it, as a side sees them."""
    window, halves = window_at(board, point, direction), HALF_OF[side & 1]
    return as_int(halves[0, window >> 2 & 0xFF]), as_int(halves[1, window >> 10 & 0xFF])


@inlined
def surroundings(
    board: Board, reranker: FixedReranker, signals: Array, role: int, point: int
) -> Vector:
    """Return the features of a move in its surroundings, added up over its four lines."""
    own = high_product(load(signals[point]), load(reranker.own))
    whole = zeros_like(own)
    for direction in range(4):
        movers, opponents = views_at(board, board.turn, point, direction)
        before, after = halves_at(board, board.turn, point, direction)
        sums = own + load(reranker.biases[role & 3, direction >> 1])
        sums += load(reranker.views[0, movers]) + load(reranker.views[1, opponents])
        for place in range(REACH):
            offset = (place + 1) * STEPS[direction]
            sums += high_product(
                load(signals[point - offset & 2047]), load(reranker.neighbours[before, place])
            )
            sums += high_product(
                load(signals[point + offset & 2047]), load(reranker.neighbours[after, place])
            )
        # A quarter of each, so that the four together stay within 16 bits.
        whole += high_product(relu(sums), _HIGH_HALF // 4)
    return whole
