"""The Gomoku master's network, which values a position and ranks its moves.

Each empty point adds up a vector for each of its four shapes, and keeps the positive part: its
*features*. Each line of the board does the same with its points' features, and so can tell when two
threats could be joined. The sums over all points and all lines feed two small layers, which give
the value, how uncertain it is, and the weights by which the features of a point and its lines
become its move's score. A point with no stone near it adds nothing, so one network serves every
board size. `accumulator.py` keeps the sums of the points and lines up to date, and `reranker.py`
corrects the scores of the likeliest moves.
"""

import numpy as np

from engines.gomoku.kernel.stones import LINE, Stones
from engines.gomoku.master.accumulator import (
    Accumulator,
    add_up_wide_lines,
    build_accumulator,
    catch_up,
    needs_wide_lines,
    restart,
    totals,
)
from engines.gomoku.master.board import MAX_PLY, Board
from engines.gomoku.master.parameters import (
    LARGE_BOARD,
    LINE_LOGIT_SCALE,
    LINES_SCALE,
    SUM_SCALE,
    SURROUNDINGS_SCALE,
    UNCERTAINTY_SCALE,
    Weights,
    compiled_role_of,
    role_of,
)
from engines.gomoku.master.reranker import FixedReranker, fix_reranker, surroundings
from engines.search.compiler.intrinsics import as_int, prefetch
from engines.search.compiler.jit import compiled, inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.compiler.vectors import (
    LANES,
    Vector,
    absolute,
    dot,
    load,
    maximum,
    relu,
    to_floats,
    to_shorts,
    total,
)
from engines.search.masters.context import value_of
from engines.search.masters.fixed_point import (
    FixedDense,
    fix,
    forward_fixed,
    quantise,
    scale_for_lanes,
)

_HEAD_SCALE = 512
UNCERTAINTY_PER_LOGIT = 64
_LEAST_UNCERTAINTY, _MOST_UNCERTAINTY = -40, 100
_CACHED_VALUES = 1 << 17


class Network(Struct):
    """This is the network as a search uses it, under one rule and on one size of board."""

    sides: Array = array(Accumulator, 2)
    reranker: FixedReranker
    first_biases: Array = array(np.float32, 2, LANES)
    """There is a set for each side to move."""
    first: Array = array(FixedDense, 2)
    policy: Array = array(FixedDense, 2)
    """Each pair is for the points and for the lines."""
    second: FixedDense
    value: Array = array(np.float32, LANES)
    uncertainty: Array = array(np.float32, 2, LANES)
    inputs: Array = array(np.int16, 2, LANES)
    firsts: Array = array(np.int16, MAX_PLY + 1, LANES)
    """This is the head's first layer, which ranking the moves needs again."""
    first_units: Array = array(np.float64, MAX_PLY + 1)
    """This is what 1 stands for in `firsts`."""
    keys: Array = array(np.int64, MAX_PLY + 1)
    """These are the positions that `firsts` belong to."""
    values: Array = array(np.int64, _CACHED_VALUES)
    """This is the evaluation cache.

    An entry has 40 bits of a key, 8 of uncertainty and 16 of value.
    """


def build_network(network: Network, weights: Weights, stones: Stones) -> None:
    head, more = weights.head, weights.refinements
    for side, accumulator in enumerate(network.sides):
        build_accumulator(accumulator, weights, stones, side)
        network.first_biases[side] = more.role_biases[role_of(stones, side)]
    if stones.size >= LARGE_BOARD:
        network.first_biases += more.large_board_bias
    layers = head.first, more.line_first, head.policy, more.line_policy, head.second
    for layer, target in zip(
        layers, (*network.first, *network.policy, network.second), strict=True
    ):
        fix(layer, target)
    fix_reranker(weights.reranker, network.reranker)
    network.value[:] = head.value
    network.uncertainty[:] = more.uncertainty * (UNCERTAINTY_SCALE * UNCERTAINTY_PER_LOGIT)
    network.values[:], network.keys[:] = -1, -1


@compiled
def start_sums(board: Board, network: Network) -> None:
    """Call this at ply zero, before the first evaluation of a board that was just loaded."""
    for side in range(2):
        if board.evaluated_ply[side] < 0:
            restart(board, network.sides[side])
            board.evaluated_ply[side] = 0


@compiled
def evaluate(board: Board, network: Network) -> tuple[int, int]:
    """Return the value for the side to move, and its uncertainty."""
    side, ply, inputs = board.turn & 1, board.ply & MAX_PLY, network.inputs
    accumulator = network.sides[side]
    catch_up(board, accumulator)
    points, lines = totals(accumulator, board.stones.size)
    point_unit = quantise(inputs[0], points * (SUM_SCALE * accumulator.unit), _HEAD_SCALE)
    line_unit = quantise(inputs[1], lines * (LINES_SCALE * accumulator.unit), _HEAD_SCALE)
    first = load(network.first_biases[side])
    first += forward_fixed(network.first[0], inputs[0], point_unit)
    first += forward_fixed(network.first[1], inputs[1], line_unit)
    firsts = network.firsts[ply]
    unit = quantise(firsts, relu(first), _HEAD_SCALE)
    network.keys[ply], network.first_units[ply] = board.key, unit
    second, rows = relu(forward_fixed(network.second, firsts, unit)), network.uncertainty
    uncertainty = total(relu(first) * load(rows[0]) + second * load(rows[1]))
    return (
        value_of(total(second * load(network.value))),
        int(max(_LEAST_UNCERTAINTY, min(_MOST_UNCERTAINTY, uncertainty))),
    )


@inlined
def fetch_value(network: Network, key: int) -> None:
    prefetch(network.values[key & _CACHED_VALUES - 1 :])


@compiled
def cached_evaluation(board: Board, network: Network) -> tuple[int, int]:
    slot = board.key & _CACHED_VALUES - 1
    if (network.values[slot] ^ board.key) >> 24:
        value, uncertainty = evaluate(board, network)
        network.values[slot] = board.key & ~0xFFFFFF | (uncertainty & 0xFF) << 16 | value & 0xFFFF
    cached = as_int(network.values[slot])
    return cached << 48 >> 48, cached << 40 >> 56


Policy = tuple[Vector, Vector, float, bool]
"""It holds the weights for a point and for its lines, what 1 stands for in their products with the
sums, and whether the lines must be read from `wide_lines`.
"""


@inlined
def policy_weights(board: Board, network: Network) -> Policy:
    """Prepare for `move_logit`. The result holds until the network sees another position."""
    ply, accumulator = board.ply & MAX_PLY, network.sides[board.turn & 1]
    if network.keys[ply] == board.key:
        catch_up(board, accumulator)
    else:
        evaluate(board, network)
    is_wide = needs_wide_lines(accumulator)
    if is_wide:
        add_up_wide_lines(accumulator, board.stones.size)
    firsts, unit = network.firsts[ply], network.first_units[ply]
    points = forward_fixed(network.policy[0], firsts, unit)
    lines = forward_fixed(network.policy[1], firsts, unit) * LINE_LOGIT_SCALE
    # As in `fix`: weights that add up to less than 2**16 keep a dot product within 32 bits.
    magnitudes = maximum(absolute(points), absolute(lines))
    scale = scale_for_lanes(maximum(magnitudes, total(magnitudes) / 2), _HEAD_SCALE)
    return to_shorts(points * scale), to_shorts(lines * scale), accumulator.unit / scale, is_wide


@inlined
def move_logit(board: Board, network: Network, policy: Policy, point: int) -> float:
    """A move is e times as likely to be the best as one whose logit is lower by 1."""
    accumulator = network.sides[board.turn & 1]
    point_weights, line_weights, unit, is_wide = policy
    of_point = dot(relu(load(accumulator.points[point])), point_weights)
    if is_wide:
        wide = relu(load(accumulator.wide_lines[LINE[point, 0]]))
        for direction in range(1, 4):
            wide += relu(load(accumulator.wide_lines[LINE[point, direction]]))
        return float((of_point + total(wide * to_floats(line_weights))) * unit)
    lines = relu(load(accumulator.lines[LINE[point, 0]]))
    for direction in range(1, 4):
        lines += relu(load(accumulator.lines[LINE[point, direction]]))
    return float((of_point + dot(lines, line_weights)) * unit)


@inlined
def reranking_weights(board: Board, network: Network) -> Vector:
    """Prepare for `logit_correction`, once `policy_weights` has been called."""
    ply, reranker = board.ply & MAX_PLY, network.reranker
    weights = forward_fixed(reranker.policy, network.firsts[ply], network.first_units[ply])
    return weights * (SURROUNDINGS_SCALE * reranker.unit)


@inlined
def logit_correction(board: Board, network: Network, weights: Vector, point: int) -> float:
    """Return what the reranker adds to a move's logit."""
    signals, role = (
        network.sides[board.turn & 1].signals,
        compiled_role_of(board.stones, board.turn),
    )
    features = surroundings(board, network.reranker, signals, role, point)
    return float(total(to_floats(features) * weights))
