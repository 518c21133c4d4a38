"""The Gomoku master's principal-variation search.

The network's ranking of moves decides how deeply each is searched. Pruning may miss a win, but
never invents one: a position is only called lost once every move that could save it was tried.
"""

import numpy as np

from engines.kernels.gomoku.board import (
    MAX_PLY,
    ROWS,
    Board,
    find_threat,
    is_legal,
    key_after,
    play,
    undo,
)
from engines.kernels.gomoku.candidates import defences, far_points, near_points
from engines.kernels.gomoku.network import Network, evaluate, move_logit, policy_weights, start_sums
from engines.kernels.gomoku.patterns import FIVE, UNSTOPPABLE
from engines.kernels.gomoku.stones import MARGIN, STRIDE
from engines.kernels.interface import MAX_MOVES
from engines.kernels.intrinsics import as_int, prefetch, trailing_zeros
from engines.kernels.jit import compiled, entry, inlined
from engines.kernels.record import Array, Record, array
from engines.search.budget import spend_node
from engines.search.gomoku.fours import NO_WIN, win_by_fours
from engines.search.table import AT_LEAST, bound_of, bucket_of, find, holds, save, settles, value_at
from engines.search.thinking import (
    FIRST_KEY,
    LOG,
    NO_MOVE,
    PLY,
    Thinking,
    is_barred,
    move_in,
    next_key,
    note_best,
    note_last_move,
    score_in,
    sort_key,
    value_of,
)
from engines.search.values import INFINITY, PROVEN, WIN

_UNDECIDED = INFINITY + 1
_LARGEST_SCORE = 1 << 14
_STORED_MOVE_SCORE = 1 << 18


class Search(Record):
    thinking: Thinking
    tune: Array = array(np.int64, 16)
    killers: Array = array(np.int16, MAX_PLY + 1)
    """The move that last refuted something at each ply."""
    best_scores: Array = array(np.int64, MAX_PLY + 1)
    keys: Array = array(np.int32, MAX_PLY + 1, MAX_MOVES)
    rows: Array = array(np.int64, 2, ROWS)


(
    T_FUTILITY,
    T_FUTILITY_BASE,
    T_COUNT,
    T_GAP,
    T_GAP_BASE,
    T_RED_GAP,
    T_RED_LOG,
    T_FORCED,
    T_DEFENCE,
    T_KILLER,
    T_RAZOR,
    T_SINGULAR,
    T_IIR,
    T_PV,
    T_EVALRED,
    T_SMARGIN,
) = range(16)
TUNE = [90, 60, 16, 8, 40, 8, 4, 0, 8, 16, 200, 0, 16, 16, 0, 12]


@entry
def search_root(
    board: Board, network: Network, search: Search, table: Array, depth: int, alpha: int, beta: int
) -> int:
    start_sums(board, network)
    return _search(board, network, search, table, depth, alpha, beta, NO_MOVE)


@compiled
def _search(
    board: Board,
    network: Network,
    search: Search,
    table: Array,
    depth: int,
    alpha: int,
    beta: int,
    left_out: int,
) -> int:
    thinking, ply, is_pv = search.thinking, board.ply, beta - alpha > 1
    tune = search.tune
    thinking.line_lengths[ply] = 0
    if not spend_node(thinking.budget):
        return 0

    # 1. Fives and fours leave nothing to think about.
    must_block = find_threat(board, 1 - board.turn, UNSTOPPABLE)
    is_threatened = must_block != 0
    if is_threatened:
        must_block = find_threat(board, 1 - board.turn, FIVE)
    value = _decided_value(board, thinking, must_block)
    if value != _UNDECIDED:
        return value
    if ply > 0 and alpha >= WIN - ply - 3:
        return alpha
    if must_block and ply < MAX_PLY - 2:
        play(board, must_block)
        value = -_search(
            board, network, search, table, depth - tune[T_FORCED], -beta, -alpha, NO_MOVE
        )
        undo(board)
        if is_pv and not thinking.budget.exhausted:
            note_best(thinking, ply, must_block, value)
        return value

    # 2. At the horizon, trust the network, unless a string of fours wins.
    if depth <= 0 or ply >= MAX_PLY - 2:
        guess = value_of(evaluate(board, network))
        return guess if guess >= beta or must_block else _or_win_by_fours(board, thinking, guess)

    # 3. An earlier search may have settled this position, or at least found its best move.
    stored = find(table, board.key, thinking.age)
    stored_move, stored_value, stored_depth, stored_bound = NO_MOVE, 0, 0, 0
    if holds(stored, board.key):
        stored_move, stored_value = as_int(stored.move), value_at(stored, ply)
        stored_depth, stored_bound = as_int(stored.depth), as_int(stored.bound)
        is_proof = settles(stored_bound, stored_value, -PROVEN, PROVEN)
        if (
            not is_pv
            and left_out == NO_MOVE
            and (stored_depth >= depth or is_proof)
            and settles(stored_bound, stored_value, alpha, beta)
        ):
            return stored_value

    # 4. Near the horizon, a position far outside the window is not worth its moves.
    guess = value_of(evaluate(board, network))
    if not is_pv and abs(beta) < PROVEN and left_out == NO_MOVE:
        margin = tune[T_FUTILITY_BASE] + tune[T_FUTILITY] * depth // PLY
        if guess - margin - is_threatened * tune[T_FUTILITY] >= beta:
            return (guess + beta) // 2
        if (
            depth <= 3 * PLY
            and guess + tune[T_FUTILITY_BASE] + tune[T_RAZOR] * depth // PLY <= alpha
        ):
            return _or_win_by_fours(board, thinking, guess)
    if stored_move == NO_MOVE and ply > 0:
        value = _or_win_by_fours(board, thinking, guess)
        if value >= PROVEN and value >= beta:
            return value
        if depth >= 4 * PLY:
            depth -= tune[T_IIR]

    # 5. A move that is far better than all the others deserves a closer look.
    extension = 0
    if (
        tune[T_SINGULAR]
        and ply > 0
        and left_out == NO_MOVE
        and depth >= 6 * PLY
        and stored_move != NO_MOVE
        and stored_bound & AT_LEAST
        and stored_depth >= depth - 3 * PLY
        and abs(stored_value) < PROVEN
        and ply < 60
    ):
        bar = stored_value - tune[T_SMARGIN] * depth // PLY
        value = _search(board, network, search, table, depth // 2, bar - 1, bar, stored_move)
        if value < bar:
            extension = tune[T_SINGULAR]
        elif bar >= beta:
            return bar
        thinking.line_lengths[ply] = 0

    # 6. Try the moves, the likeliest first.
    if is_threatened:
        defences(board, search.rows[0], search.rows[1])
    else:
        near_points(board, search.rows[0])
    count = _rank_moves(board, network, search, stored_move)
    if ply == 0:
        thinking.root_choices = count
    full_depth = depth - (tune[T_DEFENCE] if is_threatened else PLY)
    best, best_move, floor = -INFINITY, NO_MOVE, alpha
    tried, seen, key, has_far_points = 0, 0, FIRST_KEY, not is_threatened
    while True:
        if seen == count:
            if best > -PROVEN or not has_far_points:
                break
            far_points(board, search.rows[0])
            count, seen, key, has_far_points = (
                _rank_moves(board, network, search, NO_MOVE),
                0,
                FIRST_KEY,
                False,
            )
            continue
        key = next_key(search.keys[ply], count, key)
        seen += 1
        move, doubt = move_in(key), max(0, search.best_scores[ply] - score_in(key))
        if move == left_out or is_barred(thinking, ply, move):
            continue
        if (
            ply > 0
            and best > -PROVEN
            and (
                doubt > tune[T_GAP_BASE] + tune[T_GAP] * depth // PLY
                or tried >= 2 + tune[T_COUNT] * depth // (PLY * 8)
            )
        ):
            break
        tried += 1

        prefetch(bucket_of(table, key_after(board, move)))
        play(board, move)
        child_depth = full_depth + (extension if move == stored_move else 0)
        reduction = 0
        if tried > 1:
            reduction = (
                tune[T_RED_GAP] * doubt
                + tune[T_RED_LOG] * LOG[tried] * LOG[depth // PLY + 1] // PLY
            ) // 16
            reduction += tune[T_EVALRED] * max(-512, min(512, alpha - guess)) // 256
            reduction = max(0, min(reduction - tune[T_PV] * is_pv, child_depth - 1))
        value = floor + 1
        if reduction > 0:
            value = -_search(
                board, network, search, table, child_depth - reduction, -floor - 1, -floor, NO_MOVE
            )
        if value > floor and (tried > 1 or not is_pv):
            value = -_search(
                board, network, search, table, child_depth, -floor - 1, -floor, NO_MOVE
            )
        if is_pv and value > floor:
            value = -_search(board, network, search, table, child_depth, -beta, -floor, NO_MOVE)
        undo(board)
        if thinking.budget.exhausted:
            return 0

        best = max(best, value)
        if value > floor:
            floor, best_move = value, move
            if is_pv:
                note_best(thinking, ply, move, value)
            if value >= beta:
                search.killers[ply] = move
                break

    # 7. Remember the result.
    if tried == 0:
        return (
            alpha if left_out != NO_MOVE else _value_without_moves(board, thinking, is_threatened)
        )
    if left_out == NO_MOVE and (ply > 0 or thinking.barred_count == 0):
        save(
            table, board.key, thinking.age, ply, depth, best, bound_of(best, alpha, beta), best_move
        )
    return best


@inlined
def _decided_value(board: Board, thinking: Thinking, must_block: int) -> int:
    """The value of a position that is won, lost or drawn on the spot, or else `_UNDECIDED`."""
    ply = board.ply
    strong = find_threat(board, board.turn, UNSTOPPABLE)
    if strong:
        five = find_threat(board, board.turn, FIVE)
        if five:
            return note_last_move(thinking, ply, five, WIN - ply - 1)
        if not must_block:
            return note_last_move(thinking, ply, strong, WIN - ply - 3)
    if must_block and not is_legal(board, must_block):
        return ply + 2 - WIN
    return 0 if board.empty_count == 0 else _UNDECIDED


@inlined
def _or_win_by_fours(board: Board, thinking: Thinking, guess: int) -> int:
    value = win_by_fours(board, thinking, 0, 0)
    return guess if value == NO_WIN else value


@inlined
def _value_without_moves(board: Board, thinking: Thinking, is_threatened: bool) -> int:
    """Nothing stops the opponent's threat, or else Renju has left Black no legal move."""
    ply = board.ply
    if not is_threatened:
        return ply - WIN
    point = find_threat(board, 1 - board.turn, UNSTOPPABLE)
    if is_legal(board, point) and not is_barred(thinking, ply, point):
        note_last_move(thinking, ply, point, ply + 4 - WIN)
    return ply + 4 - WIN


@compiled
def _rank_moves(board: Board, network: Network, search: Search, stored_move: int) -> int:
    """Give each legal point of `search.rows[0]` a sort key, and return how many there are."""
    ply, weights = board.ply, policy_weights(board, network)
    keys, count, best = search.keys[ply], 0, -_LARGEST_SCORE
    for y in range(MARGIN, MARGIN + board.stones.size):
        points = search.rows[0, y]
        while points:
            point = y * STRIDE + trailing_zeros(points) & 2047
            points &= points - 1
            if is_legal(board, point):
                logit = move_logit(board, network, weights, point)
                score = int(max(-_LARGEST_SCORE, min(_LARGEST_SCORE, logit * PLY)))
                best = max(best, score)
                score += search.tune[T_KILLER] * (point == search.killers[ply])
                keys[count] = sort_key(_STORED_MOVE_SCORE if point == stored_move else score, point)
                count += 1
    search.best_scores[ply] = best
    return count
