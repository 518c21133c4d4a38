"""The Gomoku network's weights, as they are trained and stored. `network.py` says what they do."""

from pathlib import Path

import numpy as np

from engines.gomoku.kernel.stones import Stones
from engines.gomoku.master.patterns import HALVES, VIEWS
from engines.gomoku.rule import FIVE
from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.compiler.vectors import LANES
from engines.search.masters.dense import Dense

SHIPPED_WEIGHTS = Path(__file__).with_name("weights") / "master.npz"
RENJU_WEIGHTS = SHIPPED_WEIGHTS.with_name("renju.npz")
"""Fouls make it another game, which a network of its own plays better."""

SUM_SCALE, LINES_SCALE, LINE_LOGIT_SCALE, SURROUNDINGS_SCALE = 0.125, 0.0625, 0.25, 0.25
"""They bring the sums over many points or lines to the size of a layer's input."""
UNCERTAINTY_SCALE, USUAL_SURPRISE = 0.25, 0.6
"""The *uncertainty* is by how many logits more than usual a short search will move the value."""
ROLES = 4
"""The mover plays freestyle, exactly-five, Renju's Black or Renju's White."""
LARGE_BOARD = 18
RERANKING_MARGIN = 4.0
"""A move is reranked if its logit is within this of the best."""
REACH, HIGHEST_SIGNAL = 4, 8.0


class Head(Struct):
    point_bias: Array = array(np.float32, LANES)
    first: Dense
    second: Dense
    policy: Dense
    value: Array = array(np.float32, LANES)


class Refinements(Struct):
    """Zeros here change nothing, so a file may lack them all."""

    role_views: Array = array(np.float32, ROLES, 2, VIEWS, LANES)
    slant_views: Array = array(np.float32, 2, 2, VIEWS, LANES)
    """One set serves rows and columns, and the other diagonals."""
    role_biases: Array = array(np.float32, ROLES, LANES)
    large_board_bias: Array = array(np.float32, LANES)
    line_bias: Array = array(np.float32, LANES)
    line_first: Dense
    line_policy: Dense
    uncertainty: Array = array(np.float32, 2, LANES)
    """There is a row of weights for each of the head's layers."""


class Reranker(Struct):
    """Zeros here change nothing, so a file may lack them all."""

    views: Array = array(np.float32, 2, VIEWS, LANES)
    biases: Array = array(np.float32, ROLES, 2, LANES)
    """Each role has one for rows and columns, and one for diagonals."""
    own: Array = array(np.float32, LANES)
    """A move's own signal is weighed by 1 more than this, so that training can start from zeros."""
    distances: Array = array(np.float32, REACH, LANES)
    neighbours: Array = array(np.float32, HALVES, REACH, LANES)
    """A neighbour's weight is that of its distance, plus this, for its half of the line."""
    policy: Dense
    """It leads from the head's first layer to the weights that make the surroundings a logit."""


class Weights(Struct):
    OPTIONAL = "refinements", "reranker"

    views: Array = array(np.float32, 2, VIEWS, LANES)
    """A shape's vector is that of the mover's view of it, plus that of the opponent's."""
    head: Head
    refinements: Refinements
    reranker: Reranker


def role_of(stones: Stones, side: int) -> int:
    if stones.has_fouls:
        return 2 + side
    return 0 if stones.longest_win[0] > FIVE else 1


compiled_role_of = inlined(role_of)
