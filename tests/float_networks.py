"""The masters' networks in plain double precision, straight from their stored weights."""

import numpy as np

from engines.gomoku.kernel.stones import LINE, LINES, POINTS, STEPS, board_points
from engines.gomoku.master import parameters
from engines.gomoku.master.patterns import BLACK_STONE, EDGE, EMPTY, HALF_OF, VIEWS_OF_SHAPE
from engines.ultimate.master.network import LINE_CELLS, LINE_STATES_OF, PATTERN_OF


def relu(values):
    return np.maximum(values, 0.0)


def forward(layer, inputs):
    return inputs @ layer["weights"].astype(float) + layer["biases"]


def gomoku_sums(weights, board):
    """Return each point's features and each line's sum, as the side to move sees them."""
    more, side, points = weights.refinements, board.turn, board_points(board.stones.size)
    role = parameters.role_of(board.stones, side)
    views = weights.views.astype(float) + more.role_views[role] + more.slant_views
    sums = np.tile(weights.head.point_bias.astype(float), (len(points), 1))
    for direction in range(4):
        shapes, slant = board.shapes[points] >> 16 * direction & 0xFFFF, views[direction // 2]
        own, other = VIEWS_OF_SHAPE[shapes, side], VIEWS_OF_SHAPE[shapes, 1 - side]
        sums += np.where(shapes[:, None] != 0, slant[0, own] + slant[1, other], 0)
    lines = np.tile(more.line_bias.astype(float), (LINES, 1))
    np.add.at(lines, LINE[points], (relu(sums) - relu(weights.head.point_bias))[:, None])
    return relu(sums), lines


def gomoku_surroundings(weights, board):
    reranker, side, points = weights.reranker, board.turn, np.array(board_points(board.stones.size))
    signals, stones = np.zeros((POINTS, 32)), np.full(POINTS, EDGE)
    signals[points] = np.minimum(gomoku_sums(weights, board)[0], parameters.HIGHEST_SIGNAL)
    signals[points] -= np.clip(weights.head.point_bias, 0, parameters.HIGHEST_SIGNAL)
    black, white = board.stones.held[:, points >> 5].astype(int) >> (points & 31) & 1
    stones[points] = np.select([black == 1, white == 1], [BLACK_STONE, BLACK_STONE + 1], EMPTY)
    whole, biases = 0, reranker.biases[parameters.role_of(board.stones, side)]
    for direction, step in enumerate(STEPS):
        views = VIEWS_OF_SHAPE[board.shapes[points] >> 16 * direction & 0xFFFF]
        sums = signals[points] * (1 + reranker.own) + biases[direction // 2]
        sums += reranker.views[0, views[:, side]] + reranker.views[1, views[:, 1 - side]]
        for sign in (-1, 1):
            neighbours = points[:, None] + sign * step * np.arange(1, 5)
            halves = HALF_OF[side, 1, stones[neighbours] @ 4 ** np.arange(4)]
            sums += (signals[neighbours] * (reranker.distances + reranker.neighbours[halves])).sum(
                1
            )
        whole += relu(sums)
    return whole


def gomoku_logits(weights, board):
    """Return the value's logit, and for each of `board_points` its logit and the correction."""
    head, more, size = weights.head, weights.refinements, board.stones.size
    features, lines = gomoku_sums(weights, board)
    all_points = (features - relu(head.point_bias)).sum(axis=0) * parameters.SUM_SCALE
    all_lines = (relu(lines) - relu(more.line_bias)).sum(axis=0) * parameters.LINES_SCALE
    first = forward(head.first, all_points) + forward(more.line_first, all_lines)
    first += more.role_biases[parameters.role_of(board.stones, board.turn)]
    if size >= parameters.LARGE_BOARD:
        first += more.large_board_bias
    first = relu(first)
    line_logits = relu(lines) @ forward(more.line_policy, first) * parameters.LINE_LOGIT_SCALE
    moves = features @ forward(head.policy, first)
    moves += line_logits[LINE[board_points(size)]].sum(axis=1)
    corrections = gomoku_surroundings(weights, board) @ forward(weights.reranker.policy, first)
    value = relu(forward(head.second, first)) @ head.value
    return value, moves, corrections * parameters.SURROUNDINGS_SCALE


def ultimate_logits(weights, state, moves):
    """Return the logit of the value, and those of some moves, which are given by their codes."""
    own, other = (
        state.marks[side][:, None] >> np.arange(9) & 1 for side in (state.turn, 1 - state.turn)
    )
    patterns = PATTERN_OF[(own + 2 * other) @ 3 ** np.arange(9)].astype(int)
    features = relu(weights.small_lines[range(8), LINE_STATES_OF[patterns]].sum(1, dtype=float))
    sums = sum(forward(weights.boards[board], features[board]) for board in range(9))
    large_board = np.where(state.closed >> np.arange(9) & 1, 1 + patterns, 0)
    line_states = large_board[LINE_CELLS] @ [16, 4, 1]
    sums += weights.large_lines[int(state.most_boards_wins), range(8), line_states].sum(axis=0)
    boards, cells = np.divmod(moves, 16)
    if len(set(boards)) == 1:
        sums += forward(weights.forced[boards[0]], features[boards[0]])
    else:
        sums += weights.free_move
    head = weights.head
    first = relu(sum(map(forward, head.first, relu(sums))))
    local = features[boards] * weights.cells[cells] + features[cells] * weights.destinations[cells]
    value = relu(forward(head.second, first)) @ head.value
    return value, head.moves[moves] @ first + local.sum(axis=1)
