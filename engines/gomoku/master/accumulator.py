"""The Gomoku network's sums for each point and line, which are updated move by move, as in NNUE.

They are 16-bit integers, and two things keep a wrapped sum from ever being used:

- The scale is chosen for the weights and the size of the board, so that a point's sum always fits,
  and a line's sum cannot fall too low.
- A line's sum can rise too high, so the highest is tracked. While none has passed `_HIGHEST_LINE`,
  all are exact, because one change to a point cannot take a line from there beyond 16 bits. Past
  it, `add_up_wide_lines` works them out again in floats. Integers that wrap around also wrap back,
  so the sums are exact again once the moves that raised them are taken back.
"""

import numpy as np

from engines.gomoku.kernel.stones import LINE, LINES, MARGIN, POINTS, STRIDE, Stones
from engines.gomoku.master.board import MAX_PLY, MOST_CHANGES, SHAPE_BITS, Board
from engines.gomoku.master.parameters import HIGHEST_SIGNAL, Weights, role_of
from engines.gomoku.master.patterns import SHAPES, VIEWS_OF_SHAPE
from engines.search.compiler.jit import compiled, inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.compiler.vectors import (
    LANES,
    Vector,
    lanes_above,
    load,
    maximum,
    minimum,
    relu,
    store,
    to_floats,
    zeros_like,
)
from engines.search.masters.dense import add_to
from engines.search.masters.fixed_point import LARGEST_SHORT, scale_to_fit

_USUAL_SCALE = 128
SIGNAL_SCALE = 2048
_CHUNK = 8
"""This many lines are added up at a time in 16 bits."""
_HIGHEST_LINE = LARGEST_SHORT // _CHUNK
"""With the shipped weights, this is twice what lines reach in real games."""
_ROOM = LARGEST_SHORT - _HIGHEST_LINE - LANES
"""A point's sum may come to this much, with a little to spare for rounding."""


class Update(Struct):
    """What one move changed in one side's sums, so that it can be taken back."""

    before: Array = array(np.int16, MOST_CHANGES, LANES)
    points: Array = array(np.uint16, 60)
    """It has room to spare, so that the record fills whole cache lines."""
    count: int


class Accumulator(Struct):
    """The position as one side sees it. Sums are kept with their biases, and before the ReLU."""

    shape_vectors: Array = array(np.int16, 2, SHAPES, LANES)
    """One set serves rows and columns, and the other diagonals."""
    point_bias: Array = array(np.int16, LANES)
    line_bias: Array = array(np.int16, LANES)
    signal_ceiling: Array = array(np.int16, LANES)
    signal_gain: Array = array(np.int16, LANES)
    """It turns the scale of the sums into that of the signals."""
    silence: Array = array(np.int16, LANES)
    """This is taken from each signal, so that a point with no stone in sight has none."""
    points: Array = array(np.int16, POINTS, LANES)
    signals: Array = array(np.int16, POINTS, LANES)
    """These are what the reranker reads."""
    lines: Array = array(np.int16, LINES + _CHUNK, LANES)
    peaks: Array = array(np.int16, MAX_PLY + 2, LANES)
    """For each ply, it has the highest that any line has been on the way there."""
    wide_lines: Array = array(np.float32, LINES, LANES)
    updates: Array = array(Update, MAX_PLY + 1)
    ply: int
    """It says how many updates are applied."""
    unit: float
    """This is what 1 stands for in the sums."""
    padding: Array = array(np.int64, 6)
    """It keeps the vectors of the next record aligned."""


def build_accumulator(
    accumulator: Accumulator, weights: Weights, stones: Stones, side: int
) -> None:
    more, point_bias = weights.refinements, weights.head.point_bias
    views = weights.views + more.role_views[role_of(stones, side)] + more.slant_views
    own, other = VIEWS_OF_SHAPE[1:, side], VIEWS_OF_SHAPE[1:, 1 - side]
    vectors = views[:, 0, own] + views[:, 1, other]
    # A point has two shapes of each slant, and can take no more from a line than its own bias.
    point_bound = np.abs(point_bias) + 2 * np.abs(vectors).max(axis=1).sum(axis=0)
    line_bound = np.abs(more.line_bias) + stones.size * point_bias.clip(0)
    scale = scale_to_fit(max(point_bound.max(), line_bound.max()), _USUAL_SCALE, _ROOM)
    accumulator.shape_vectors[:, 1:] = np.rint(vectors * scale)
    accumulator.point_bias[:] = np.rint(point_bias * scale)
    accumulator.line_bias[:] = np.rint(more.line_bias * scale)
    accumulator.unit = 1 / scale
    ceiling = accumulator.signal_ceiling[:] = int(HIGHEST_SIGNAL * scale)
    accumulator.signal_gain[:] = SIGNAL_SCALE / scale if ceiling else 0
    accumulator.silence[:] = accumulator.point_bias.clip(0, ceiling)
    accumulator.signals[:] = 0


@inlined
def shape_in(shapes: int, direction: int) -> int:
    return shapes >> SHAPE_BITS * direction & 0xFFFF


@inlined
def line_range(size: int, direction: int) -> range:
    """Return the numbers of the lines that cross the board in a direction."""
    first = LINE[(MARGIN + (size - 1) * (direction == 2)) * STRIDE + MARGIN, direction]
    return range(first, first + (size if direction < 2 else 2 * size - 1))


@inlined
def _set_point(accumulator: Accumulator, point: int, sums: Vector) -> Vector:
    """Change a point's sums and those of its lines, and return the highest of those lines."""
    difference = relu(sums) - relu(load(accumulator.points[point]))
    store(accumulator.points[point], sums)
    signal = minimum(relu(sums), load(accumulator.signal_ceiling)) - load(accumulator.silence)
    store(accumulator.signals[point], signal * load(accumulator.signal_gain))
    highest = zeros_like(sums)
    for direction in range(4):
        row = accumulator.lines[LINE[point, direction]]
        line = load(row) + difference
        store(row, line)
        highest = line if direction == 0 else maximum(highest, line)
    return highest


@compiled
def restart(board: Board, accumulator: Accumulator) -> None:
    """Work out the sums of a board that is at ply zero."""
    peak = load(accumulator.line_bias)
    for line in range(len(accumulator.lines)):
        store(accumulator.lines[line], load(accumulator.line_bias))
    for point in range(MARGIN * STRIDE, (MARGIN + board.stones.size) * STRIDE):
        sums = load(accumulator.point_bias)
        store(accumulator.points[point], sums)
        store(accumulator.signals[point], zeros_like(sums))
        if board.shapes[point]:
            for direction in range(4):
                shape = shape_in(board.shapes[point], direction)
                sums += load(accumulator.shape_vectors[direction >> 1, shape])
            peak = maximum(peak, _set_point(accumulator, point, sums))
    store(accumulator.peaks[0], peak)
    accumulator.ply = 0


@compiled
def catch_up(board: Board, accumulator: Accumulator) -> None:
    """Bring the mover's sums from the position in which they were last needed to this one."""
    side = board.turn & 1
    shared = board.evaluated_ply[side]
    for number in range(accumulator.ply - 1, shared - 1, -1):
        update = accumulator.updates[number & MAX_PLY]
        for index in range(update.count):
            _set_point(accumulator, update.points[index], load(update.before[index]))
    peak = load(accumulator.peaks[shared & 255])
    for number in range(shared, board.ply):
        ply, update = board.plies[number & MAX_PLY], accumulator.updates[number & MAX_PLY]
        move, update.count = ply.move & 2047, ply.change_count
        update.points[0] = move
        store(update.before[0], load(accumulator.points[move]))
        peak = maximum(peak, _set_point(accumulator, move, load(accumulator.point_bias)))
        for index in range(1, ply.change_count):
            change = ply.changes[index]
            point, direction = change.point, change.direction & 3
            vectors = accumulator.shape_vectors[direction >> 1]
            sums = load(accumulator.points[point])
            update.points[index] = point
            store(update.before[index], sums)
            sums -= load(vectors[shape_in(change.shapes_before, direction)])
            sums += load(vectors[change.shape_after])
            peak = maximum(peak, _set_point(accumulator, point, sums))
        store(accumulator.peaks[(number & MAX_PLY) + 1], peak)
    board.evaluated_ply[side] = accumulator.ply = board.ply


@inlined
def needs_wide_lines(accumulator: Accumulator) -> bool:
    """Return whether the lines are too high to be trusted, or added together, in 16 bits."""
    return bool(lanes_above(load(accumulator.peaks[accumulator.ply & 255]), _HIGHEST_LINE) != 0)


@compiled
def add_up_wide_lines(accumulator: Accumulator, size: int) -> None:
    """Fill `wide_lines` from the points' sums."""
    for direction in range(4):
        for line in line_range(size, direction):
            store(accumulator.wide_lines[line], to_floats(load(accumulator.line_bias)))
    bias = relu(load(accumulator.point_bias))
    for y in range(MARGIN, MARGIN + size):
        for point in range(y * STRIDE + MARGIN, y * STRIDE + MARGIN + size):
            features = to_floats(relu(load(accumulator.points[point])) - bias)
            for direction in range(4):
                add_to(accumulator.wide_lines[LINE[point, direction]], features)


@inlined
def totals(accumulator: Accumulator, size: int) -> tuple[Vector, Vector]:
    """Return the features of all points and of all lines, less those of an empty board."""
    if needs_wide_lines(accumulator):
        return _wide_totals(accumulator, size)
    bias = load(accumulator.line_bias)
    points = lines = zeros_like(to_floats(bias))
    # Every point is in one row.
    for row in line_range(size, 0):
        points += to_floats(load(accumulator.lines[row & 255]) - bias)
    for direction in range(4):
        numbers = line_range(size, direction)
        for start in range(numbers.start, numbers.stop, _CHUNK):
            chunk = relu(bias) * -_CHUNK
            for offset in range(_CHUNK):
                chunk += relu(load(accumulator.lines[(start & 255) + offset]))
            lines += to_floats(chunk)
    return points, lines


@inlined
def _wide_totals(accumulator: Accumulator, size: int) -> tuple[Vector, Vector]:
    add_up_wide_lines(accumulator, size)
    bias = to_floats(load(accumulator.line_bias))
    points = lines = zeros_like(bias)
    for row in line_range(size, 0):
        points += load(accumulator.wide_lines[row]) - bias
    for direction in range(4):
        for line in line_range(size, direction):
            lines += relu(load(accumulator.wide_lines[line])) - relu(bias)
    return points, lines
