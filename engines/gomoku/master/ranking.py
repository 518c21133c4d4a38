"""The order in which the Gomoku master tries moves. A move's score is its logit in sixteenths."""

import numpy as np

from engines.gomoku.kernel.stones import MARGIN, POINTS, STRIDE
from engines.gomoku.master.board import MAX_PLY, ROWS, Board, is_legal, recent_move
from engines.gomoku.master.correction import Corrections
from engines.gomoku.master.network import (
    Network,
    logit_correction,
    move_logit,
    policy_weights,
    reranking_weights,
)
from engines.gomoku.master.parameters import RERANKING_MARGIN
from engines.search.compiler.intrinsics import trailing_zeros
from engines.search.compiler.jit import compiled, inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.kernel import MAX_MOVES
from engines.search.masters.context import (
    LARGEST_SCORE,
    STORED_MOVE_SCORE,
    SearchContext,
    move_score,
    sort_key,
)
from engines.search.masters.history import add_lesson

_KILLER_BONUS = 9
_HISTORY_PER_SCORE = 32
_REPLY_ROWS = 251
"""It is a prime, so that only points far apart share a row."""


class GomokuStack(Struct):
    context: SearchContext
    killers: Array = array(np.int16, MAX_PLY + 1)
    """The killer heuristic keeps the move that last refuted something at each ply."""
    history: Array = array(np.int16, 2, POINTS)
    replies: Array = array(np.int16, 2, _REPLY_ROWS, POINTS)
    """The counter-move history has a table like `history` for each move that is being answered."""
    corrections: Corrections
    best_scores: Array = array(np.int64, MAX_PLY + 1)
    keys: Array = array(np.int32, MAX_PLY + 1, MAX_MOVES)
    logits: Array = array(np.float64, MAX_MOVES)
    rows: Array = array(np.int64, 2, ROWS)


@inlined
def _histories(stack: GomokuStack, board: Board) -> tuple[Array, Array]:
    side = board.turn & 1
    return stack.history[side], stack.replies[side, recent_move(board, 1) % _REPLY_ROWS]


@compiled
def rank_moves(board: Board, network: Network, stack: GomokuStack, stored_move: int) -> int:
    """Give each legal point of `stack.rows[0]` a sort key, and return how many there are."""
    ply, keys = board.ply, stack.keys[board.ply]
    count, likeliest = _first_look(board, network, stack)
    weights, best = reranking_weights(board, network), -LARGEST_SCORE
    history, replies = _histories(stack, board)
    for index in range(count):
        point, logit = keys[index] & 2047, stack.logits[index]
        if logit > likeliest - RERANKING_MARGIN and count > 1:
            logit += logit_correction(board, network, weights, point)
        score = move_score(logit) + (history[point] + replies[point]) // _HISTORY_PER_SCORE
        best = max(best, score)
        score += _KILLER_BONUS * (point == stack.killers[ply])
        keys[index] = sort_key(STORED_MOVE_SCORE if point == stored_move else score, point)
    stack.best_scores[ply] = best
    return count


@inlined
def _first_look(board: Board, network: Network, stack: GomokuStack) -> tuple[int, float]:
    """List the moves and their logits. Returns how many there are, and the highest logit."""
    moves, weights = stack.keys[board.ply], policy_weights(board, network)
    count, likeliest = 0, -np.inf
    for y in range(MARGIN, MARGIN + board.stones.size):
        points = stack.rows[0, y]
        while points:
            point = y * STRIDE + trailing_zeros(points) & 2047
            points &= points - 1
            if is_legal(board, point):
                logit = move_logit(board, network, weights, point)
                moves[count], stack.logits[count] = point, logit
                count, likeliest = count + 1, max(likeliest, logit)
    return count, likeliest


@inlined
def note_move(stack: GomokuStack, board: Board, move: int, depth: int, has_refuted: bool) -> None:
    if has_refuted:
        stack.killers[board.ply] = move
    for history in _histories(stack, board):
        add_lesson(history, move, depth, has_refuted)
