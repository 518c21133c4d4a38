"""How the Gomoku master plays itself, and how its network learns from those games."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

import numpy as np

from engines.compiler.jit import entry, inlined
from engines.compiler.record import Array, Record, array
from engines.compiler.vectors import (
    LANES,
    Vector,
    load,
    relu,
    store,
    total,
    where_positive,
    zeros_like,
)
from engines.games import Position, new_game
from engines.kernels.gomoku.stones import LINES, MARGIN, STRIDE, board_points, set_up, toggle
from engines.kernels.interface import MAX_MOVES
from engines.masters.context import NO_MOVE, VALUE_PER_LOGIT
from engines.masters.dense import add_to, backward, forward
from engines.masters.gomoku.board import Board, refresh, refresh_shapes
from engines.masters.gomoku.network import (
    SHIPPED_WEIGHTS,
    SUM_SCALE,
    Layers,
    Weights,
    run_head,
    shape_in,
)
from engines.masters.gomoku.patterns import VIEWS_OF_SHAPE
from engines.masters.gomoku.search import GomokuSearch
from engines.masters.selfplay import think, turns_of
from engines.masters.trainer import Losses, Trainer, policy_errors, randomise, value_error
from engines.search.values import WIN

_STARTS = [
    new_game("gomoku", rule=rule, size=size)
    for rule, size in (("freestyle", 15), ("standard", 15), ("renju", 15), ("freestyle", 20))
]
"""A turn's `rule` is its place in this list."""
_SHARES = (7, 3, 7, 3)
"""Of the games. Exactly-five and large boards learn much from freestyle's."""
_LONGEST_GAME = 140
_OPENING_STONES = range(2, 9)
_FAIR_OPENING = VALUE_PER_LOGIT
"""An opening is kept if neither side leads by more: a lopsided game teaches little."""
_OPENING_ATTEMPTS, _OPENING_NODES = 30, 150
_PLAIN_WIN = WIN - 5


class _Workspace(Record):
    layers: Layers
    errors: Layers
    points: Array = array(np.int64, MAX_MOVES)
    logits: Array = array(np.float32, MAX_MOVES)
    features: Array = array(np.float32, MAX_MOVES, LANES)


class GomokuTrainer(Trainer):
    game = "gomoku"
    weights_type = Weights
    shipped_weights = SHIPPED_WEIGHTS

    def untrained(self, random: np.random.Generator) -> Weights:
        weights = Weights.allocate()
        head = weights.head
        randomise(random, weights.views, 0.02)
        for part in (head.first.weights, head.second.weights, head.policy.biases, head.value):
            randomise(random, part, LANES**-0.5)
        return weights

    def player(self, weights: Any, nodes: int) -> Callable[[Random], Array]:
        return partial(_play_game, [GomokuSearch(weights, megabytes=1) for _ in _STARTS], nodes)

    def learner(self) -> Callable[[Any, Any, Array, Array, Losses], None]:
        boards = Board.allocate_many(len(_STARTS))
        for board, start in zip(boards, _STARTS, strict=True):
            set_up(board.stones, start)
        return partial(_learn, boards, _Workspace.allocate())

    def is_move(self, codes: Array) -> Array:
        return np.isin(codes, board_points(_STARTS[-1].size))


def _play_game(searches: list[GomokuSearch], nodes: int, random: Random) -> Array:
    (rule,) = random.choices(range(len(_STARTS)), _SHARES)
    search = searches[rule]
    moves = [(point, NO_MOVE, 0) for point in _fair_opening(search, _STARTS[rule], random)]
    result = 0
    while len(moves) < _LONGEST_GAME and (lines := think(search, nodes)):
        (line,) = lines
        # A forced move teaches nothing: the network is never asked about one.
        is_instructive = search.context.root_choices > 1
        moves.append((line.moves[0], line.moves[0] if is_instructive else NO_MOVE, line.value))
        if line.value >= _PLAIN_WIN:
            result = 1 if len(moves) % 2 else -1
            break
        _place(search.board, line.moves[0])
    return turns_of(moves, result, rule)


def _fair_opening(search: GomokuSearch, start: Position, random: Random) -> list[int]:
    """A few stones close together, anywhere on the board. The search is left loaded with them."""
    search.load(start)
    everywhere = board_points(start.size)
    rows, columns = np.divmod(everywhere, STRIDE)
    points: list[int] = []
    for _ in range(_OPENING_ATTEMPTS):
        _toggle_all(search.board, points)
        middle, reach = random.randrange(len(everywhere)), random.randint(2, 4)
        distances = np.maximum(abs(rows - rows[middle]), abs(columns - columns[middle]))
        near = everywhere[distances <= reach].tolist()
        points = random.sample(near, random.choice(_OPENING_STONES))
        _toggle_all(search.board, points)
        refresh(search.board, len(points) % 2)
        if any(abs(line.value) <= _FAIR_OPENING for line in think(search, _OPENING_NODES)):
            break
    return points


@entry
def _toggle(board: Board, side: int, point: int) -> None:
    toggle(board.stones, side, point)


def _toggle_all(board: Board, points: list[int]) -> None:
    for ply, point in enumerate(points):
        _toggle(board, ply % 2, point)


def _place(board: Board, point: int) -> None:
    _toggle(board, board.turn, point)
    refresh(board, 1 - board.turn)


@entry
def _learn(
    boards: Array,
    space: _Workspace,
    weights: Weights,
    gradient: Weights,
    turns: Array,
    picks: Array,
    losses: Losses,
) -> None:
    head, slopes, layers, errors = weights.head, gradient.head, space.layers, space.errors
    bias = load(head.point_bias)
    for pick in picks:
        turn, side = turns[pick], turns[pick].ply & 1
        board = boards[turn.rule & 3]
        count = _list_points(board, space, turns, pick)

        whole = zeros_like(bias)
        for index in range(count):
            features = relu(bias + _shape_sum(weights, side, board.shapes[space.points[index]]))
            store(space.features[index], features)
            whole += features - relu(bias)
        error = value_error(turn, run_head(head, layers, whole * SUM_SCALE), losses)
        policy = forward(head.policy, layers.first)
        for index in range(count):
            space.logits[index] = total(load(space.features[index]) * policy)
        policy_errors(turn, turn.best, space.points, space.logits, count, losses)

        policy_error = zeros_like(bias)
        for index in range(count):
            policy_error += load(space.features[index]) * space.logits[index]
        store(errors.first, zeros_like(bias))
        store(errors.inputs, zeros_like(bias))
        add_to(slopes.value, load(layers.second) * error)
        second_error = where_positive(load(layers.second), load(head.value) * error)
        backward(head.second, slopes.second, layers.first, second_error, errors.first)
        backward(head.policy, slopes.policy, layers.first, policy_error, errors.first)
        first_error = where_positive(load(layers.first), load(errors.first))
        backward(head.first, slopes.first, layers.inputs, first_error, errors.inputs)

        sum_error = load(errors.inputs) * SUM_SCALE
        bias_error = where_positive(bias, sum_error) * -count
        for index in range(count):
            point_error = where_positive(
                load(space.features[index]), sum_error + policy * space.logits[index]
            )
            bias_error += point_error
            _add_to_shapes(gradient, side, board.shapes[space.points[index]], point_error)
        add_to(slopes.point_bias, bias_error)


@inlined
def _list_points(board: Board, space: _Workspace, turns: Array, pick: int) -> int:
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
    return count


@inlined
def _shape_sum(weights: Weights, side: int, shapes: int) -> Vector:
    result = zeros_like(load(weights.head.point_bias))
    for direction in range(4):
        shape = shape_in(shapes, direction)
        if shape:
            result += load(weights.views[0, VIEWS_OF_SHAPE[shape, side]])
            result += load(weights.views[1, VIEWS_OF_SHAPE[shape, 1 - side]])
    return result


@inlined
def _add_to_shapes(gradient: Weights, side: int, shapes: int, error: Vector) -> None:
    for direction in range(4):
        shape = shape_in(shapes, direction)
        if shape:
            add_to(gradient.views[0, VIEWS_OF_SHAPE[shape, side]], error)
            add_to(gradient.views[1, VIEWS_OF_SHAPE[shape, 1 - side]], error)


TRAINER = GomokuTrainer()
