"""The `neural` bot: it plays the move that leads to the position its network likes best."""

from pathlib import Path
from random import Random

import numpy as np

from engines.bots.protocol import Strategy
from engines.games import Move, Position
from engines.search import Candidate, SearchRequest, SearchResult
from engines.search.compiler.struct import Array
from engines.ultimate.neural.network import SHIPPED_WEIGHTS, ValueNetwork, encode


def values_after(network: ValueNetwork, position: Position, moves: list[Move]) -> Array:
    """Return the network's value of the position after each move, for the side that makes it."""
    inputs = np.tile(encode(position, position.turn), (len(moves), 1))
    inputs[range(len(moves)), [move.cell(position.size) for move in moves]] = 1
    return network.values(inputs)


class Neural(Strategy):
    def __init__(self, game: str, random: Random, weights: Path = SHIPPED_WEIGHTS) -> None:
        super().__init__(game, random)
        self._network = ValueNetwork.load(weights)

    def search(self, request: SearchRequest) -> SearchResult:
        position = request.position
        moves = position.legal_moves()
        candidates = []
        for move, value in zip(moves, values_after(self._network, position, moves), strict=True):
            # The result of a finished game needs no guessing.
            if (outcome := position.play(move).outcome) is None:
                candidates.append(Candidate(move, float(2 * value - 1), 1))
            elif outcome.winner is None:
                candidates.append(Candidate(move, 0.0, 1))
            else:
                sign = 1 if outcome.winner is position.turn else -1
                candidates.append(Candidate(move, float(sign), 1, win_in=sign))
        candidates.sort(
            key=lambda candidate: (candidate.score, candidate.win_in or 0), reverse=True
        )
        return SearchResult.ranking(candidates, depth=1, nodes=len(moves))
