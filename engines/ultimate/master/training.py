"""How the Ultimate master plays itself, and how its network learns from those games."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from engines.games import GAMES, new_game
from engines.search.compiler.intrinsics import as_int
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
from engines.search.kernel import DRAWN, LOST, ONGOING
from engines.search.masters.context import NO_MOVE
from engines.search.masters.dense import add_to, backward, forward
from engines.search.masters.selfplay import Turn, think, turns_of
from engines.search.masters.trainer import (
    Losses,
    Trainer,
    learn_uncertainty,
    policy_errors,
    randomise,
    value_error,
)
from engines.search.rng import Rng, roll
from engines.tictactoe.masks import FULL
from engines.ultimate.kernel.state import CELLS, State, forced_board, legal_moves, play, random_move
from engines.ultimate.master.network import (
    BLOCKS,
    LINE_STATES_OF,
    SHIPPED_WEIGHTS,
    USUAL_SURPRISE,
    Weights,
    large_line_state,
    pattern_at,
)
from engines.ultimate.master.search import UltimateSearch

_STARTS = [new_game("ultimate", rule=rule) for rule in GAMES["ultimate"].rules]
_OPENING_PLIES = (0, 0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 8)
_SIDESTEP, _SIDESTEP_PLIES = 0.3, 16
"""This share of early moves are the second best, so that games vary, yet stay like real ones."""
_WHIM = 0.015
"""This share of later moves are random, so that the network also meets lopsided positions."""

_GRID = np.arange(9).reshape(3, 3)
SYMMETRIES: Array = np.array(
    [np.rot90(grid, turns).ravel() for grid in (_GRID, _GRID.T) for turns in range(4)]
)
"""These are the eight ways to turn and mirror a 3x3 board. All the boards turn together."""


class _Layers(Struct):
    inputs: Array = array(np.float32, BLOCKS, LANES)
    first: Array = array(np.float32, LANES)
    second: Array = array(np.float32, LANES)


class _Workspace(Struct):
    state: State
    rng: Rng
    layers: _Layers
    errors: _Layers
    features: Array = array(np.float32, 9, LANES)
    feature_errors: Array = array(np.float32, 9, LANES)
    large_lines: Array = array(np.int64, 8)
    moves: Array = array(np.int64, CELLS)
    logits: Array = array(np.float32, CELLS)


class UltimateTrainer(Trainer):
    game = "ultimate"
    weights_type = Weights

    @property
    def shipped_weights(self) -> Path:
        return SHIPPED_WEIGHTS

    def untrained(self, random: np.random.Generator) -> Weights:
        weights = Weights.allocate()
        head = weights.head
        randomise(random, weights.small_lines, 0.2)
        for layers in (weights.boards, weights.forced, head.first):
            randomise(random, layers["weights"], 0.08)
        for part in (head.second.weights, head.value):
            randomise(random, part, LANES**-0.5)
        return weights

    def player(self, weights: Any, nodes: int, *, errs: bool = True) -> Callable[[Random], Array]:
        rules = [index for index, start in enumerate(_STARTS) if self.rule in (None, start.rule)]
        search = UltimateSearch(weights, megabytes=1)
        return partial(_play_game, search, rules, nodes, _WHIM if errs else 0)

    def learner(self) -> Callable[[Any, Any, Array, Array, Losses], None]:
        return partial(_learn, _Workspace.allocate())

    def is_move(self, codes: Array) -> Array:
        return (codes >= 0) & (codes >> 4 < 9) & (codes & 15 < 9)


def _play_game(
    search: UltimateSearch, rules: list[int], nodes: int, whim: float, random: Random
) -> Array:
    rule, rng = random.choice(rules), Rng.allocate()
    rng.state = np.uint64(random.getrandbits(64))
    search.load(_STARTS[rule])
    state, status = search.state, ONGOING
    moves: list[tuple[int, int, int]] = []
    opening_plies = random.choice(_OPENING_PLIES)
    while status == ONGOING:
        is_sidestep = len(moves) < _SIDESTEP_PLIES and random.random() < _SIDESTEP
        lines = think(search, nodes, 1 + is_sidestep) if len(moves) >= opening_plies else []
        is_random = not lines or random.random() < whim
        played = _random_move(state, rng) if is_random else lines[-1].moves[0]
        moves.append((played, lines[0].moves[0], lines[0].value) if lines else (played, NO_MOVE, 0))
        status = _play(state, played)
    last_movers_result = 0 if status == DRAWN else 1 if status == LOST else -1
    return turns_of(moves, last_movers_result * (1 if len(moves) % 2 else -1), rule)


@entry
def _random_move(state: State, rng: Rng) -> int:
    return random_move(state, rng)


@entry
def _play(state: State, move: int) -> int:
    play(state, move)
    return state.status


@entry
def _learn(
    space: _Workspace,
    weights: Weights,
    gradient: Weights,
    turns: Array,
    picks: Array,
    losses: Losses,
) -> None:
    for pick in picks:
        best = _set_up(space, turns, pick)
        rule = turns[pick].rule & 1
        logit = _forward(space, weights, rule)
        learn_uncertainty(
            turns[pick],
            logit,
            USUAL_SURPRISE,
            1.0,
            weights.uncertainty,
            gradient.uncertainty,
            space.layers,
            space.errors,
        )
        _learn_policy(space, weights, gradient, turns[pick], best, losses)
        _backward(space, weights, gradient, rule, value_error(turns[pick], logit, losses))


@inlined
def _set_up(space: _Workspace, turns: Array, pick: int) -> int:
    """Replay a turn's game under a random symmetry, and return the best move as it then is."""
    state, turned = space.state, SYMMETRIES[roll(space.rng, len(SYMMETRIES))]
    for board in range(9):
        state.marks[0, board] = state.marks[1, board] = 0
    state.won[0] = state.won[1] = state.closed = state.turn = state.ply = 0
    state.playable = FULL
    for earlier in range(pick - min(turns[pick].ply, CELLS - 1), pick):
        play(state, turned[turns[earlier].played >> 4] << 4 | turned[turns[earlier].played & 15])
    return as_int(turned[turns[pick].best >> 4] << 4 | turned[turns[pick].best & 15])


@compiled
def _forward(space: _Workspace, weights: Weights, rule: int) -> float:
    state, forced = space.state, forced_board(space.state)
    zero = zeros_like(load(space.features[0]))
    for board in range(9):
        features, states = zero, LINE_STATES_OF[pattern_at(state, state.turn, board)]
        for line in range(8):
            features += load(weights.small_lines[line, states[line]])
        store(space.features[board], relu(features))
        store(space.feature_errors[board], zero)
    for line in range(8):
        space.large_lines[line] = large_line_state(state, state.turn, line, state.closed)
    for block in range(BLOCKS):
        whole = (
            load(weights.free_move[block])
            if forced < 0
            else forward(weights.forced[forced, block], space.features[forced])
        )
        for board in range(9):
            whole += forward(weights.boards[board, block], space.features[board])
        for line in range(8):
            whole += load(weights.large_lines[rule, line, space.large_lines[line], block])
        store(space.layers.inputs[block], relu(whole))
        store(space.errors.inputs[block], zero)
    head, layers = weights.head, space.layers
    first = zero
    for block in range(BLOCKS):
        first += forward(head.first[block], layers.inputs[block])
    store(layers.first, relu(first))
    store(layers.second, relu(forward(head.second, layers.first)))
    return float(total(load(layers.second) * load(head.value)))


@compiled
def _learn_policy(
    space: _Workspace, weights: Weights, gradient: Weights, turn: Turn, best: int, losses: Losses
) -> None:
    count, first = legal_moves(space.state, space.moves), load(space.layers.first)
    for index in range(count):
        move = space.moves[index]
        board, cell = move >> 4, move & 15
        space.logits[index] = total(
            first * load(weights.head.moves[move])
            + load(space.features[board]) * load(weights.cells[cell])
            + load(space.features[cell]) * load(weights.destinations[cell])
        )
    policy_errors(turn, best, space.moves, space.logits, count, 1.0, losses)
    for index in range(count):
        move, error = space.moves[index], space.logits[index]
        board, cell = move >> 4, move & 15
        add_to(gradient.head.moves[move], first * error)
        add_to(space.errors.first, load(weights.head.moves[move]) * error)
        add_to(gradient.cells[cell], load(space.features[board]) * error)
        add_to(space.feature_errors[board], load(weights.cells[cell]) * error)
        add_to(gradient.destinations[cell], load(space.features[cell]) * error)
        add_to(space.feature_errors[cell], load(weights.destinations[cell]) * error)


@compiled
def _backward(
    space: _Workspace, weights: Weights, gradient: Weights, rule: int, error: float
) -> None:
    state, forced, layers, errors = (
        space.state,
        forced_board(space.state),
        space.layers,
        space.errors,
    )
    head, head_gradient = weights.head, gradient.head
    add_to(head_gradient.value, load(layers.second) * error)
    second_error = where_positive(
        load(layers.second), load(errors.second) + load(head.value) * error
    )
    backward(head.second, head_gradient.second, layers.first, second_error, errors.first)
    first_error = where_positive(load(layers.first), load(errors.first))
    for block in range(BLOCKS):
        backward(
            head.first[block],
            head_gradient.first[block],
            layers.inputs[block],
            first_error,
            errors.inputs[block],
        )
        sum_error = where_positive(load(layers.inputs[block]), load(errors.inputs[block]))
        if forced < 0:
            add_to(gradient.free_move[block], sum_error)
        else:
            backward(
                weights.forced[forced, block],
                gradient.forced[forced, block],
                space.features[forced],
                sum_error,
                space.feature_errors[forced],
            )
        for board in range(9):
            backward(
                weights.boards[board, block],
                gradient.boards[board, block],
                space.features[board],
                sum_error,
                space.feature_errors[board],
            )
        for line in range(8):
            add_to(gradient.large_lines[rule, line, space.large_lines[line], block], sum_error)
    for board in range(9):
        feature_error = where_positive(
            load(space.features[board]), load(space.feature_errors[board])
        )
        states = LINE_STATES_OF[pattern_at(state, state.turn, board)]
        for line in range(8):
            add_to(gradient.small_lines[line, states[line]], feature_error)


TRAINER = UltimateTrainer()
