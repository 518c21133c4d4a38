"""The Gomoku network in floats, forward and backward: the gradients of its loss."""

import numpy as np

from engines.gomoku.kernel.stones import LINE, LINES, MARGIN, STRIDE, toggle
from engines.gomoku.master.accumulator import line_range, shape_in
from engines.gomoku.master.board import Board, refresh_shapes
from engines.gomoku.master.parameters import (
    HIGHEST_SIGNAL,
    LARGE_BOARD,
    LINE_LOGIT_SCALE,
    LINES_SCALE,
    RERANKING_MARGIN,
    ROLES,
    SUM_SCALE,
    SURROUNDINGS_SCALE,
    UNCERTAINTY_SCALE,
    USUAL_SURPRISE,
    Weights,
    compiled_role_of,
)
from engines.gomoku.master.patterns import VIEWS, VIEWS_OF_SHAPE
from engines.gomoku.master.reranker_gradient import (
    RerankerSpace,
    backward_lines,
    forward_lines,
    surroundings_of,
)
from engines.search.compiler.jit import compiled, entry, inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.compiler.vectors import (
    LANES,
    Vector,
    load,
    minimum,
    relu,
    store,
    total,
    where_positive,
    zeros_like,
)
from engines.search.kernel import MAX_MOVES
from engines.search.masters.dense import add_to, backward, forward
from engines.search.masters.selfplay import Turn
from engines.search.masters.trainer import Losses, learn_uncertainty, policy_errors, value_error

_SHARE_OF_THE_FIRST_LOOK = 1 / 3
"""The logits must be good before reranking too, since they choose the moves for it."""


class _Layers(Struct):
    all_points: Array = array(np.float32, LANES)
    all_lines: Array = array(np.float32, LANES)
    first: Array = array(np.float32, LANES)
    second: Array = array(np.float32, LANES)
    policy: Array = array(np.float32, LANES)
    reranking_policy: Array = array(np.float32, LANES)
    line_policy: Array = array(np.float32, LANES)
    lines: Array = array(np.float32, LINES, LANES)
    line_logits: Array = array(np.float32, LINES)


class Workspace(Struct):
    layers: _Layers
    errors: _Layers
    views: Array = array(np.float32, ROLES, 2, 2, VIEWS, LANES)
    """They are kept for each role and slant, and added up once for a whole batch."""
    view_errors: Array = array(np.float32, ROLES, 2, 2, VIEWS, LANES)
    reranker: RerankerSpace
    features: Array = array(np.float32, MAX_MOVES, LANES)
    points: Array = array(np.uint16, MAX_MOVES + 8)
    logits: Array = array(np.float32, MAX_MOVES)
    reranked_logits: Array = array(np.float32, MAX_MOVES)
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
        _move_logits(board, space, weights)
        _learn_reranking(board, space, weights, gradient, turn, losses)
        _backward_logits(board, space)
        learn_uncertainty(
            turn,
            logit,
            USUAL_SURPRISE,
            UNCERTAINTY_SCALE,
            more.uncertainty,
            gradients.uncertainty,
            space.layers,
            space.errors,
        )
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
    for index in range(space.count):
        signals = space.reranker.signals[space.points[index]]
        store(signals, zeros_like(load(signals)))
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
    whole, silence = zeros_like(bias), minimum(relu(bias), HIGHEST_SIGNAL)
    for index in range(space.count):
        point, sums = space.points[index], bias
        for direction in range(4):
            shape = shape_in(board.shapes[point], direction)
            if shape:
                sums += load(views[direction >> 1, 0, VIEWS_OF_SHAPE[shape, side & 1]])
                sums += load(views[direction >> 1, 1, VIEWS_OF_SHAPE[shape, ~side & 1]])
        store(space.features[index], relu(sums))
        store(space.reranker.signals[point], minimum(relu(sums), HIGHEST_SIGNAL) - silence)
        store(space.reranker.signal_errors[point], zeros_like(bias))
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
def _move_logits(board: Board, space: Workspace, weights: Weights) -> None:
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


@compiled
def _learn_reranking(
    board: Board, space: Workspace, weights: Weights, gradient: Weights, turn: Turn, losses: Losses
) -> None:
    """Rerank the likeliest moves, learn from that, and replace each logit by its gradient."""
    logits, reranked, side = space.logits, space.reranked_logits, turn.ply & 1
    policy = forward(weights.reranker.policy, space.layers.first) * SURROUNDINGS_SCALE
    least = -np.inf
    for index in range(space.count):
        least = max(least, logits[index] - RERANKING_MARGIN)
    for index in range(space.count):
        reranked[index], point = logits[index], space.points[index]
        if logits[index] > least:
            forward_lines(board, space.reranker, weights.reranker, side, point)
            reranked[index] += total(surroundings_of(space.reranker, point) * policy)
    share = _SHARE_OF_THE_FIRST_LOOK
    policy_errors(turn, turn.best, space.points, reranked, space.count, 1 - share, losses)

    whole = zeros_like(policy)
    for index in range(space.count):
        if logits[index] > least:
            point, error = space.points[index], reranked[index]
            whole += surroundings_of(space.reranker, point) * error
            backward_lines(
                board,
                space.reranker,
                weights.reranker,
                gradient.reranker,
                side,
                point,
                policy * error,
            )
    store(space.errors.reranking_policy, whole * SURROUNDINGS_SCALE)
    policy_errors(turn, turn.best, space.points, logits, space.count, share, losses)
    for index in range(space.count):
        logits[index] += reranked[index]


@compiled
def _backward_logits(board: Board, space: Workspace) -> None:
    layers, errors = space.layers, space.errors
    policy = load(layers.policy)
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
    reranking_error = load(errors.reranking_policy)
    backward(
        weights.reranker.policy,
        gradient.reranker.policy,
        layers.first,
        reranking_error,
        errors.first,
    )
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
        signal_error = load(space.reranker.signal_errors[point])
        bias_error -= where_positive(bias, error + _under_the_ceiling(bias, signal_error))
        error += _under_the_ceiling(load(space.features[index]), signal_error)
        error += load(layers.policy) * space.logits[index]
        error = where_positive(load(space.features[index]), error)
        bias_error += error
        for direction in range(4):
            shape = shape_in(board.shapes[point], direction)
            if shape:
                add_to(views[direction >> 1, 0, VIEWS_OF_SHAPE[shape, side & 1]], error)
                add_to(views[direction >> 1, 1, VIEWS_OF_SHAPE[shape, ~side & 1]], error)
    add_to(gradient.head.point_bias, bias_error)


@inlined
def _under_the_ceiling(features: Vector, signal_error: Vector) -> Vector:
    return signal_error - where_positive(features - HIGHEST_SIGNAL, signal_error)
