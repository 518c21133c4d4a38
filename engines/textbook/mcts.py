"""Monte Carlo tree search by UCT: play random games, and steer them toward the moves that win."""

import math
import time
from dataclasses import replace
from random import Random

from engines.games import Position
from engines.search import Limit, SearchResult
from engines.search.request import check_root
from engines.textbook.events import Bound, Credited, Expanded, Observer, PlayedOut, Selected
from engines.textbook.node import Node, result_from
from engines.textbook.values import Line, Order, moves_to_try

EXPLORATION = 1.0
"""This suits rewards from -1 to +1."""


def mcts(
    position: Position,
    simulations: int,
    seed: int | None = None,
    *,
    exploration: float = EXPLORATION,
    order: Order | None = None,
    observer: Observer | None = None,
) -> SearchResult:
    """Play the move that was visited most. A seed repeats the search."""
    check_root(position)
    Limit(nodes=simulations)  # Refuses all but a whole number from 1 up.
    root, random, started = Node(), Random(seed), time.perf_counter()
    for _ in range(simulations):
        simulate(root, position, random, exploration, order, observer or (lambda event: None))
    return replace(result_from(root), seconds=time.perf_counter() - started)


def simulate(
    root: Node,
    position: Position,
    random: Random,
    exploration: float,
    order: Order | None,
    observer: Observer,
) -> None:
    node, visited = root, []
    path: Line = ()
    while position.outcome is None and (node is root or node.visits):
        if node.untried is None:
            node.untried = moves_to_try(position, order)
        if node.untried:
            # Expansion: a move that has never been tried joins the tree, and ends the descent.
            move = node.untried.pop(random.randrange(len(node.untried)))
            node.children[move] = Node()
            observer(Expanded((*path, move), len(node.untried)))
        else:
            # Selection (UCB1): the mean reward, plus a bonus for having been tried little.
            curiosity = exploration * math.sqrt(math.log(node.visits))
            bounds = tuple(
                Bound(move, child.visits, child.mean, curiosity / math.sqrt(child.visits))
                for move, child in node.children.items()
            )
            move = max(bounds, key=lambda bound: bound.total).move
            observer(Selected((*path, move), bounds))
        node, path = node.children[move], (*path, move)
        visited.append((node, position.turn))
        position = position.play(move)

    # Playout: finish the game at random.
    while position.outcome is None:
        position = position.play(random.choice(position.legal_moves()))
    observer(PlayedOut(path, position))

    # Back-up: each move on the way is credited with the result for the side that made it.
    root.visits += 1
    for node, mover in visited:
        node.visits += 1
        if position.outcome.winner is not None:
            node.reward += 1 if position.outcome.winner is mover else -1
    observer(Credited(path, tuple((node.visits, node.reward) for node, _ in visited)))
