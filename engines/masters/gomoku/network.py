"""The Gomoku master's network, which values a position and ranks its moves.

Each empty point adds up a vector for each of its four shapes, and keeps the positive part: its
*features*. Each line of the board does the same with its points' features, and so can tell when two
threats could be joined. The sums over all points and all lines feed two small layers, which give
the value, how uncertain it is, and the weights by which the features of a point and its lines
become its move's score. A point with no stone near it adds nothing, so one network serves every
board size. The sums are an accumulator, as in NNUE: they are updated move by move, in integers.
"""

import numpy as np

from engines.compiler.intrinsics import as_int, prefetch
from engines.compiler.jit import compiled, inlined
from engines.compiler.record import Array, Record, array
from engines.compiler.vectors import (
    LANES,
    Vector,
    dot,
    load,
    relu,
    store,
    to_floats,
    to_shorts,
    total,
    zeros_like,
)
from engines.kernels.gomoku.stones import LINE, LINES, MARGIN, POINTS, STRIDE, Stones
from engines.masters.context import value_of
from engines.masters.dense import FixedDense, add_to, fix, forward_fixed
from engines.masters.gomoku.board import MAX_PLY, MOST_CHANGES, SHAPE_BITS, Board
from engines.masters.gomoku.parameters import (
    LARGE_BOARD,
    LINE_LOGIT_SCALE,
    LINES_SCALE,
    SUM_SCALE,
    UNCERTAINTY_SCALE,
    Weights,
    role_of,
)
from engines.masters.gomoku.patterns import SHAPES, VIEWS_OF_SHAPE

_FIXED_POINT, _HEAD_FIXED_POINT = 128, 512
_LARGEST_WEIGHT = 16.0
"""Keeps a point's sum of four vectors and a bias within 16 bits."""
UNCERTAINTY_PER_LOGIT = 64
_LEAST_UNCERTAINTY, _MOST_UNCERTAINTY = -40, 100
_CACHED_VALUES = 1 << 17
_CHUNK = 8
"""The lines that are added up at a time in 16 bits."""


class Update(Record):
    """What one move changed in one side's sums, so that it can be taken back."""

    before: Array = array(np.int16, MOST_CHANGES, LANES)
    points: Array = array(np.uint16, 60)
    """With room to spare, so that the record fills whole cache lines."""
    count: int


class Accumulator(Record):
    """The position as one side sees it. Sums are kept with their biases, and before the ReLU."""

    shape_vectors: Array = array(np.int16, 2, SHAPES, LANES)
    """For rows and columns, and for diagonals."""
    points: Array = array(np.int16, POINTS, LANES)
    lines: Array = array(np.int16, LINES + _CHUNK, LANES)
    updates: Array = array(Update, MAX_PLY + 1)
    first_bias: Array = array(np.float32, LANES)
    ply: Array = array(np.int64, 8)
    """In its first item, how many updates are applied. The rest keeps vectors aligned."""


class Network(Record):
    """As it is searched with, under one rule and on one size of board."""

    sides: Array = array(Accumulator, 2)
    point_bias: Array = array(np.int16, LANES)
    line_bias: Array = array(np.int16, LANES)
    first: Array = array(FixedDense, 2)
    policy: Array = array(FixedDense, 2)
    """Each pair is for the points and for the lines."""
    second: FixedDense
    value: Array = array(np.float32, LANES)
    uncertainty: Array = array(np.float32, 2, LANES)
    inputs: Array = array(np.int16, 2, LANES)
    firsts: Array = array(np.int16, MAX_PLY + 1, LANES)
    """The head's first layer, which ranking the moves needs again."""
    keys: Array = array(np.int64, MAX_PLY + 1)
    """The positions that `firsts` belong to."""
    values: Array = array(np.int64, _CACHED_VALUES)
    """The evaluation cache: from the top, 40 bits of a key, 8 of uncertainty and 16 of value."""


def build_network(network: Network, weights: Weights, stones: Stones) -> None:
    def fixed(values: Array) -> Array:
        return np.rint(np.clip(values, -_LARGEST_WEIGHT, _LARGEST_WEIGHT) * _FIXED_POINT)

    head, more = weights.head, weights.refinements
    for side, accumulator in enumerate(network.sides):
        role = role_of(stones, side)
        views = weights.views + more.role_views[role] + more.slant_views
        own, other = VIEWS_OF_SHAPE[1:, side], VIEWS_OF_SHAPE[1:, 1 - side]
        accumulator.shape_vectors[:, 1:] = fixed(views[:, 0, own] + views[:, 1, other])
        is_large = stones.size >= LARGE_BOARD
        accumulator.first_bias[:] = more.role_biases[role] + is_large * more.large_board_bias
    network.point_bias[:], network.line_bias[:] = fixed(head.point_bias), fixed(more.line_bias)
    layers = head.first, more.line_first, head.policy, more.line_policy, head.second
    for layer, target in zip(
        layers, (*network.first, *network.policy, network.second), strict=True
    ):
        fix(layer, target)
    network.value[:] = head.value
    network.uncertainty[:] = more.uncertainty * (UNCERTAINTY_SCALE * UNCERTAINTY_PER_LOGIT)
    network.values[:], network.keys[:] = -1, -1


@inlined
def shape_in(shapes: int, direction: int) -> int:
    return shapes >> SHAPE_BITS * direction & 0xFFFF


@inlined
def line_range(size: int, direction: int) -> range:
    """The numbers of the lines that cross the board in a direction."""
    first = LINE[(MARGIN + (size - 1) * (direction == 2)) * STRIDE + MARGIN, direction]
    return range(first, first + (size if direction < 2 else 2 * size - 1))


@inlined
def _set_point(accumulator: Accumulator, point: int, sums: Vector) -> None:
    difference = relu(sums) - relu(load(accumulator.points[point]))
    store(accumulator.points[point], sums)
    for direction in range(4):
        add_to(accumulator.lines[LINE[point, direction]], difference)


@compiled
def start_sums(board: Board, network: Network) -> None:
    """Must be called at ply zero, before the first evaluation of a board that was just loaded."""
    for side in range(2):
        if board.evaluated_ply[side] < 0:
            accumulator = network.sides[side]
            for line in range(len(accumulator.lines)):
                store(accumulator.lines[line], load(network.line_bias))
            for point in range(MARGIN * STRIDE, (MARGIN + board.stones.size) * STRIDE):
                sums = load(network.point_bias)
                store(accumulator.points[point], sums)
                if board.shapes[point]:
                    for direction in range(4):
                        shape = shape_in(board.shapes[point], direction)
                        sums += load(accumulator.shape_vectors[direction >> 1, shape])
                    _set_point(accumulator, point, sums)
            board.evaluated_ply[side] = accumulator.ply[0] = 0


@compiled
def catch_up(board: Board, network: Network) -> None:
    """Bring the mover's sums from the position in which they were last needed to this one."""
    side = board.turn & 1
    accumulator, shared = network.sides[side], board.evaluated_ply[side]
    for number in range(accumulator.ply[0] - 1, shared - 1, -1):
        update = accumulator.updates[number & MAX_PLY]
        for index in range(update.count):
            _set_point(accumulator, update.points[index], load(update.before[index]))
    for number in range(shared, board.ply):
        ply, update = board.plies[number & MAX_PLY], accumulator.updates[number & MAX_PLY]
        move, update.count = ply.move & 2047, ply.change_count
        update.points[0] = move
        store(update.before[0], load(accumulator.points[move]))
        _set_point(accumulator, move, load(network.point_bias))
        for index in range(1, ply.change_count):
            change = ply.changes[index]
            point, direction = change.point, change.direction & 3
            vectors, sums = (
                accumulator.shape_vectors[direction >> 1],
                load(accumulator.points[point]),
            )
            update.points[index] = point
            store(update.before[index], sums)
            sums -= load(vectors[shape_in(change.shapes_before, direction)])
            _set_point(accumulator, point, sums + load(vectors[change.shape_after]))
    board.evaluated_ply[side] = accumulator.ply[0] = board.ply


@compiled
def evaluate(board: Board, network: Network) -> tuple[int, int]:
    """The value for the side to move, and its uncertainty."""
    catch_up(board, network)
    network.keys[board.ply & MAX_PLY] = board.key
    accumulator, bias = network.sides[board.turn & 1], load(network.line_bias)
    points = lines = zeros_like(to_floats(bias))
    for direction in range(4):
        numbers = line_range(board.stones.size, direction)
        for start in range(numbers.start, numbers.stop, _CHUNK):
            plain, positive = bias * -_CHUNK, relu(bias) * -_CHUNK
            for offset in range(_CHUNK):
                sums = load(accumulator.lines[(start & 255) + offset])
                plain, positive = plain + sums, positive + relu(sums)
            lines += to_floats(positive)
            if direction == 0:
                points += to_floats(plain)
    inputs, firsts = network.inputs, network.firsts[board.ply & MAX_PLY]
    unit, scale = 1 / _HEAD_FIXED_POINT, _HEAD_FIXED_POINT / _FIXED_POINT
    store(inputs[0], to_shorts(points * (SUM_SCALE * scale)))
    store(inputs[1], to_shorts(lines * (LINES_SCALE * scale)))
    first = load(accumulator.first_bias) + forward_fixed(network.first[0], inputs[0], unit)
    first += forward_fixed(network.first[1], inputs[1], unit)
    store(firsts, to_shorts(relu(first) * _HEAD_FIXED_POINT))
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


@inlined
def policy_weights(board: Board, network: Network) -> tuple[Vector, Vector]:
    """For points and for lines."""
    if network.keys[board.ply & MAX_PLY] == board.key:
        catch_up(board, network)
    else:
        evaluate(board, network)
    firsts, unit = network.firsts[board.ply & MAX_PLY], 1 / _HEAD_FIXED_POINT
    points = forward_fixed(network.policy[0], firsts, unit) * _HEAD_FIXED_POINT
    lines = forward_fixed(network.policy[1], firsts, unit) * (_HEAD_FIXED_POINT * LINE_LOGIT_SCALE)
    return to_shorts(points), to_shorts(lines)


@inlined
def move_logit(board: Board, network: Network, weights: tuple[Vector, Vector], point: int) -> float:
    """A move is e times as likely to be the best as one whose logit is lower by 1."""
    accumulator = network.sides[board.turn & 1]
    lines = relu(load(accumulator.lines[LINE[point, 0]]))
    for direction in range(1, 4):
        lines += relu(load(accumulator.lines[LINE[point, direction]]))
    logit = dot(relu(load(accumulator.points[point])), weights[0]) + dot(lines, weights[1])
    return float(logit * (1 / (_FIXED_POINT * _HEAD_FIXED_POINT)))
