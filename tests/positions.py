"""Positions for tests to work on."""

import functools
import json
from pathlib import Path
from random import Random

from hypothesis import strategies

from engines import new_game
from engines.games import GAMES

DATA = Path(__file__).parent / "data"

VARIANTS = [
    ("tictactoe", {}),
    *(("ultimate", {"rule": rule}) for rule in GAMES["ultimate"].rules),
    *(
        ("gomoku", {"rule": rule, "size": size})
        for rule in GAMES["gomoku"].rules
        for size in (5, 8)
    ),
]

seeds = strategies.integers(0, 2**32)


def read_lines(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def random_game(seed, game, **options):
    """Every position of a random game, the finished one last."""
    random, positions = Random(seed), [new_game(game, **options)]
    while positions[-1].outcome is None:
        positions.append(positions[-1].play(random.choice(positions[-1].legal_moves())))
    return positions


def random_position(seed, game, **options):
    return Random(seed).choice(random_game(seed, game, **options)[:-1])


def stones(black, white, **options):
    """A Gomoku position from each side's stones."""
    size = options.setdefault("size", 15)
    rows = [["."] * size for _ in range(size)]
    for symbol, points in (("X", black), ("O", white)):
        for point in points.split():
            rows[size - int(point[1:])][ord(point[0]) - ord("a")] = symbol
    return new_game("gomoku", board="/".join(map("".join, rows)), **options)


@functools.cache
def tictactoe_tree():
    """For each board that play can reach: a position, and the boards that its moves lead to."""
    tree, unseen = {}, [new_game("tictactoe")]
    while unseen:
        position = unseen.pop()
        if position.cells not in tree:
            children = [position.play(move) for move in position.legal_moves()]
            tree[position.cells] = position, [child.cells for child in children]
            unseen += children
    return tree


@functools.cache
def tictactoe_value(cells):
    """For the side to move: 10 less the plies to a win, the negative for a loss, 0 for a draw."""
    position, children = tictactoe_tree()[cells]
    if position.outcome is not None:
        return 0 if position.outcome.winner is None else -10
    best = max(-tictactoe_value(child) for child in children)
    return best - (best > 0) + (best < 0)


def unfinished_tictactoe():
    return [position for position, children in tictactoe_tree().values() if children]


def winning_moves(position):
    after = ((move, position.play(move).outcome) for move in position.legal_moves())
    return [move for move, outcome in after if outcome and outcome.winner is position.turn]


def shape(node):
    """A game tree as dictionaries, in which the order of variations counts for nothing."""
    return {str(child.move): (child.note, shape(child)) for child in node.children}


def crowded_game(seed, rule, size=9):
    """Random stones in a corner of the board, where lines soon meet each other and the edge."""
    random, positions = Random(seed), [new_game("gomoku", size=size, rule=rule)]
    while positions[-1].outcome is None and len(positions) < 50:
        moves = positions[-1].legal_moves()
        positions.append(
            positions[-1].play(
                random.choice([move for move in moves if min(move) >= size - 8] or moves)
            )
        )
    return positions[:-1]
