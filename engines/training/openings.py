"""Finds even openings, by the master's judgement, for the books that `balanced` deals from."""

from collections.abc import Iterator
from contextlib import closing
from random import Random

from engines.arena.openings import random_opening_move
from engines.bots import resolve
from engines.games import GAMES, Move, Position, new_game
from engines.games.notation import images
from engines.play.dealing import centred
from engines.search import Limit
from engines.study.chances import winning_chances

_PLIES = range(3, 7)
_GLANCES = ((0.01, 0.12), (0.1, 0.08))
"""Each pair is a share of the nodes, and how far from even a position may then seem."""
_MOST_LEAD = 0.05
"""It is measured in winning chances."""
_LARGER_BOARD = 20


def even_openings(start: Position, nodes: int, random: Random) -> Iterator[Position]:
    """Yield openings without end, no two alike by symmetry.

    Where sizes vary, each is even on two.
    """
    others = []
    if _LARGER_BOARD in GAMES[start.game].sizes:
        others = [new_game(start.game, size=_LARGER_BOARD, rule=start.rule)]
    seen: set[frozenset[tuple[int, Move]]] = set()
    with closing(resolve("master").make(0)) as master:

        def lead(position: Position, share: float) -> float:
            score = master.assess(position, Limit(nodes=max(1, round(share * nodes))))
            return abs(winning_chances(position.game, score) - 0.5)

        while True:
            position = start
            for _ in range(random.choice(_PLIES)):
                position = position.play(random_opening_move(position, random))
            shapes = _shapes(position)
            twins = (other.play_all(centred(list(position.moves), other)) for other in others)
            if (
                seen.isdisjoint(shapes)
                and all(lead(position, share) <= most for share, most in _GLANCES)
                and all(lead(one, 1) <= _MOST_LEAD for one in (position, *twins))
            ):
                seen.update(shapes)
                yield position


def _shapes(position: Position) -> list[frozenset[tuple[int, Move]]]:
    turned = zip(*(images(move, position.size) for move in position.moves), strict=True)
    return [frozenset((ply % 2, move) for ply, move in enumerate(moves)) for moves in turned]
