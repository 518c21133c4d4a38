"""How the Gomoku master plays itself, to make games for its network to learn from."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from engines.games import Position, new_game
from engines.gomoku.kernel.stones import STRIDE, board_points, set_up, toggle
from engines.gomoku.master.board import Board, refresh
from engines.gomoku.master.gradient import Workspace, learn
from engines.gomoku.master.parameters import RENJU_WEIGHTS, SHIPPED_WEIGHTS, Weights
from engines.gomoku.master.search import GomokuSearch
from engines.gomoku.rule import FREESTYLE, RENJU, STANDARD, rule_named
from engines.search.compiler.jit import entry
from engines.search.compiler.struct import Array
from engines.search.compiler.vectors import LANES
from engines.search.masters.context import NO_MOVE, VALUE_PER_LOGIT
from engines.search.masters.selfplay import think, turns_of
from engines.search.masters.trainer import Losses, Trainer, randomise
from engines.search.values import PROVEN, WIN

_STARTS = [
    new_game("gomoku", rule=rule.name, size=size)
    for rule, size in ((FREESTYLE, 15), (STANDARD, 15), (RENJU, 15), (FREESTYLE, 20))
]
"""A turn's `rule` is its place in this list."""
_SHARES = (12, 3, 1, 4)
"""Each start has this share of the games.

The others learn much from 15x15 freestyle, and Renju has a network of its own.
"""
_LONGEST_GAME = 140
_OPENING_STONES = range(2, 9)
_FAIR_OPENING = VALUE_PER_LOGIT
"""An opening is kept if neither side leads by more: a lopsided game teaches little."""
_OPENING_ATTEMPTS, _OPENING_NODES = 30, 150
_PLAIN_WIN = WIN - 5
_SIDESTEP, _SIDESTEP_CHOICES = 0.25, 5
"""This share of the leader's moves are any of the likeliest few.

A search asks mostly about positions after such mistakes, and the leader's keep a game even.
"""
_RERANKERS_PACE = 8
"""The reranker's weights are few and large. At their best rate the others would only jitter."""


class GomokuTrainer(Trainer):
    game = "gomoku"
    weights_type = Weights

    @property
    def shipped_weights(self) -> Path:
        return RENJU_WEIGHTS if rule_named(self.rule).restricts_black else SHIPPED_WEIGHTS

    def untrained(self, random: np.random.Generator) -> Weights:
        weights = Weights.allocate()
        head = weights.head
        randomise(random, weights.views, 0.02)
        for part in (head.first.weights, head.second.weights, head.policy.biases, head.value):
            randomise(random, part, LANES**-0.5)
        return weights

    def player(self, weights: Any, nodes: int, *, errs: bool = True) -> Callable[[Random], Array]:
        shares = [
            share if self.rule in (None, start.rule) else 0
            for start, share in zip(_STARTS, _SHARES, strict=True)
        ]
        searches = [GomokuSearch(weights, megabytes=1) for _ in _STARTS]
        return partial(_play_game, searches, shares, nodes, _SIDESTEP if errs else 0)

    def learner(self) -> Callable[[Any, Any, Array, Array, Losses], None]:
        boards = Board.allocate_many(len(_STARTS))
        for board, start in zip(boards, _STARTS, strict=True):
            set_up(board.stones, start)
        return partial(learn, boards, Workspace.allocate())

    def is_move(self, codes: Array) -> Array:
        return np.isin(codes, board_points(_STARTS[-1].size))

    def paces(self) -> Array:
        paces = super().paces()
        paces["reranker"].view(np.float32).fill(_RERANKERS_PACE)
        return paces


def _play_game(
    searches: list[GomokuSearch], shares: list[int], nodes: int, sidestep: float, random: Random
) -> Array:
    (rule,) = random.choices(range(len(_STARTS)), shares)
    search = searches[rule]
    moves = [(point, NO_MOVE, 0) for point in _fair_opening(search, _STARTS[rule], random)]
    result = 0
    while len(moves) < _LONGEST_GAME and (lines := think(search, nodes)):
        (line,) = lines
        # A forced move teaches nothing: the network is never asked about one.
        is_instructive = search.context.root_choices > 1
        played = best = line.moves[0]
        if is_instructive and 0 < line.value < PROVEN and random.random() < sidestep:
            played = random.choice(search.likeliest_moves()[:_SIDESTEP_CHOICES])
        moves.append((played, best if is_instructive else NO_MOVE, line.value))
        if line.value >= _PLAIN_WIN:
            result = 1 if len(moves) % 2 else -1
            break
        _place(search.board, played)
    return turns_of(moves, result, rule)


def _fair_opening(search: GomokuSearch, start: Position, random: Random) -> list[int]:
    """Play a few stones close together, anywhere on the board, and leave the search loaded with
    them.
    """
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


TRAINER = GomokuTrainer()
