"""The Gomoku network in floats, forward and backward: the gradients of its loss."""

import numpy as np

from engines.gomoku.kernel.stones import LINE, LINES, MARGIN, STRIDE, toggle
from engines.gomoku.master.accumulator import line_range, shape_in
from engines.gomoku.master.board import Board, refresh_shapes
from engines.gomoku.master.parameters import (
    LARGE_BOARD,
    LINE_LOGIT_SCALE,
    LINES_SCALE,
    ROLES,
    SUM_SCALE,
    UNCERTAINTY_SCALE,
    USUAL_SURPRISE,
    Weights,
    compiled_role_of,
)
from engines.gomoku.master.patterns import VIEWS, VIEWS_OF_SHAPE
from engines.search.compiler.jit import compiled, entry, inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.compiler.vectors import (
    LANES,
    load,
    relu,
    store,
    total,
    where_positive,
    zeros_like,
)
from engines.search.kernel import MAX_MOVES
from engines.search.masters.dense import add_to, backward, forward
from engines.search.masters.selfplay import Turn
from engines.search.masters.trainer import Losses, policy_errors, uncertainty_error, value_error


class _Layers(Struct):
    all_points: Array = array(np.float32, LANES)
    all_lines: Array = array(np.float32, LANES)
    first: Array = array(np.float32, LANES)
    second: Array = array(np.float32, LANES)
    policy: Array = array(np.float32, LANES)
    line_policy: Array = array(np.float32, LANES)
    lines: Array = array(np.float32, LINES, LANES)
    line_logits: Array = array(np.float32, LINES)


class Workspace(Struct):
    layers: _Layers
    errors: _Layers
    views: Array = array(np.float32, ROLES, 2, 2, VIEWS, LANES)
    """They are kept for each role and slant, and added up once for a whole batch."""
    view_errors: Array = array(np.float32, ROLES, 2, 2, VIEWS, LANES)
    features: Array = array(np.float32, MAX_MOVES, LANES)
    points: Array = array(np.uint16, MAX_MOVES + 8)
    logits: Array = array(np.float32, MAX_MOVES)
    count: int


@entry
def learn(
    boards: Array,
    space: Workspace,
    weights: Weights,
    gradient: Weights,
    turns: Array,
    picks: Array,
    losses: Losses,
) -> None:
    """`boards` holds an empty board for each value of a turn's `rule`."""
    more, gradients = weights.refinements, gradient.refinements
    for role, slant, whose, view in np.ndindex(ROLES, 2, 2, VIEWS):
        whole = load(weights.views[whose, view]) + load(more.role_views[role, whose, view])
        store(
            space.views[role, slant, whose, view],
            whole + load(more.slant_views[slant, whose, view]),
        )
        store(space.view_errors[role, slant, whose, view], zeros_like(whole))
    for pick in picks:
        turn = turns[pick]
        board, side = boards[turn.rule & 3], turn.ply & 1
        _list_points(board, space, turns, pick)
        logit = _forward(board, space, weights, side)
        _policy_errors(board, space, weights, turn, losses)
        _backward_uncertainty(space, weights, gradient, turn, logit)
        error = value_error(turn, logit, losses)
        _backward_head(board, space, weights, gradient, side, error)
        _backward_points(board, space, weights, gradient, side)
    for role, slant, whose, view in np.ndindex(ROLES, 2, 2, VIEWS):
        whole = load(space.view_errors[role, slant, whose, view])
        add_to(gradient.views[whose, view], whole)
        add_to(gradients.role_views[role, whose, view], whole)
        add_to(gradients.slant_views[slant, whose, view], whole)


@inlined
def _list_points(board: Board, space: Workspace, turns: Array, pick: int) -> None:
    """Set up a turn's position, and list the points that have a stone in sight."""
    for line in range(LINES):
        board.stones.held[0, line] = board.stones.held[1, line] = 0
    for earlier in range(pick - turns[pick].ply, pick):
        toggle(board.stones, turns[earlier].ply & 1, turns[earlier].played)
    refresh_shapes(board)
    count = 0
    for point in range(MARGIN * STRIDE, (MARGIN + board.stones.size) * STRIDE):
        space.points[count] = point
        count += board.shapes[point] != 0
    space.count = count


@compiled
def _forward(board: Board, space: Workspace, weights: Weights, side: int) -> float:
    head, more, layers = weights.head, weights.refinements, space.layers
    role, size = compiled_role_of(board.stones, side), board.stones.size
    bias, line_bias, views = load(head.point_bias), load(more.line_bias), space.views[role]
    for direction in range(4):
        for line in line_range(size, direction):
            store(layers.lines[line], line_bias)
    whole = zeros_like(bias)
    for index in range(space.count):
        point, sums = space.points[index], bias
        for direction in range(4):
            shape = shape_in(board.shapes[point], direction)
            if shape:
                sums += load(views[direction >> 1, 0, VIEWS_OF_SHAPE[shape, side & 1]])
                sums += load(views[direction >> 1, 1, VIEWS_OF_SHAPE[shape, ~side & 1]])
        store(space.features[index], relu(sums))
        whole += relu(sums) - relu(bias)
        for direction in range(4):
            add_to(layers.lines[LINE[point, direction]], relu(sums) - relu(bias))
    store(layers.all_points, whole * SUM_SCALE)
    whole = zeros_like(bias)
    for direction in range(4):
        for line in line_range(size, direction):
            store(layers.lines[line], relu(load(layers.lines[line])))
            whole += load(layers.lines[line]) - relu(line_bias)
    store(layers.all_lines, whole * LINES_SCALE)

    first = forward(head.first, layers.all_points) + forward(more.line_first, layers.all_lines)
    first += load(more.role_biases[role]) + load(more.large_board_bias) * (size >= LARGE_BOARD)
    store(layers.first, relu(first))
    store(layers.second, relu(forward(head.second, layers.first)))
    return float(total(load(layers.second) * load(head.value)))


@compiled
def _policy_errors(
    board: Board, space: Workspace, weights: Weights, turn: Turn, losses: Losses
) -> None:
    """Work out the moves' logits, and the gradients there and at the weights that gave them."""
    layers, errors = space.layers, space.errors
    policy = forward(weights.head.policy, layers.first)
    line_policy = forward(weights.refinements.line_policy, layers.first) * LINE_LOGIT_SCALE
    store(layers.policy, policy)
    store(layers.line_policy, line_policy)
    for direction in range(4):
        for line in line_range(board.stones.size, direction):
            layers.line_logits[line] = total(load(layers.lines[line]) * line_policy)
            errors.line_logits[line] = 0
    for index in range(space.count):
        logit = total(load(space.features[index]) * policy)
        for direction in range(4):
            logit += layers.line_logits[LINE[space.points[index], direction]]
        space.logits[index] = logit
    policy_errors(turn, turn.best, space.points, space.logits, space.count, losses)

    whole = zeros_like(policy)
    for index in range(space.count):
        whole += load(space.features[index]) * space.logits[index]
        for direction in range(4):
            errors.line_logits[LINE[space.points[index], direction]] += space.logits[index]
    store(errors.policy, whole)
    whole = zeros_like(policy)
    for direction in range(4):
        for line in line_range(board.stones.size, direction):
            whole += load(layers.lines[line]) * errors.line_logits[line]
    store(errors.line_policy, whole * LINE_LOGIT_SCALE)


@compiled
def _backward_uncertainty(
    space: Workspace, weights: Weights, gradient: Weights, turn: Turn, logit: float
) -> None:
    layers, errors = space.layers, space.errors
    rows, gradients = weights.refinements.uncertainty, gradient.refinements.uncertainty
    output = total(load(layers.first) * load(rows[0]) + load(layers.second) * load(rows[1]))
    expected = USUAL_SURPRISE + output * UNCERTAINTY_SCALE
    error = uncertainty_error(turn, logit, expected) * UNCERTAINTY_SCALE
    add_to(gradients[0], load(layers.first) * error)
    add_to(gradients[1], load(layers.second) * error)
    store(errors.first, load(rows[0]) * error)
    store(errors.second, load(rows[1]) * error)


@compiled
def _backward_head(
    board: Board, space: Workspace, weights: Weights, gradient: Weights, side: int, error: float
) -> None:
    head, gradients, layers, errors = weights.head, gradient.head, space.layers, space.errors
    more, more_gradients = weights.refinements, gradient.refinements
    zero = zeros_like(load(head.value))
    store(errors.all_points, zero)
    store(errors.all_lines, zero)
    add_to(gradients.value, load(layers.second) * error)
    second_error = where_positive(
        load(layers.second), load(errors.second) + load(head.value) * error
    )
    backward(head.second, gradients.second, layers.first, second_error, errors.first)
    backward(head.policy, gradients.policy, layers.first, load(errors.policy), errors.first)
    line_error = load(errors.line_policy)
    backward(more.line_policy, more_gradients.line_policy, layers.first, line_error, errors.first)
    first_error = where_positive(load(layers.first), load(errors.first))
    add_to(more_gradients.role_biases[compiled_role_of(board.stones, side)], first_error)
    add_to(more_gradients.large_board_bias, first_error * (board.stones.size >= LARGE_BOARD))
    backward(head.first, gradients.first, layers.all_points, first_error, errors.all_points)
    backward(
        more.line_first, more_gradients.line_first, layers.all_lines, first_error, errors.all_lines
    )


@compiled
def _backward_points(
    board: Board, space: Workspace, weights: Weights, gradient: Weights, side: int
) -> None:
    layers, errors = space.layers, space.errors
    bias, line_bias = load(weights.head.point_bias), load(weights.refinements.line_bias)
    sum_error, bias_error = load(errors.all_lines) * LINES_SCALE, zeros_like(bias)
    for direction in range(4):
        for line in line_range(board.stones.size, direction):
            error = sum_error + load(layers.line_policy) * errors.line_logits[line]
            error = where_positive(load(layers.lines[line]), error)
            store(errors.lines[line], error)
            bias_error += error - where_positive(line_bias, sum_error)
    add_to(gradient.refinements.line_bias, bias_error)

    views = space.view_errors[compiled_role_of(board.stones, side)]
    sum_error, bias_error = load(errors.all_points) * SUM_SCALE, zeros_like(bias)
    for index in range(space.count):
        point, error = space.points[index], sum_error
        for direction in range(4):
            error += load(errors.lines[LINE[point, direction]])
        bias_error -= where_positive(bias, error)
        error += load(layers.policy) * space.logits[index]
        error = where_positive(load(space.features[index]), error)
        bias_error += error
        for direction in range(4):
            shape = shape_in(board.shapes[point], direction)
            if shape:
                add_to(views[direction >> 1, 0, VIEWS_OF_SHAPE[shape, side & 1]], error)
                add_to(views[direction >> 1, 1, VIEWS_OF_SHAPE[shape, ~side & 1]], error)
    add_to(gradient.head.point_bias, bias_error)
