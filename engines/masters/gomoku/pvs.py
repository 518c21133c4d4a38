"""The Gomoku master's principal-variation search (PVS).

The network's ranking of moves decides how deeply each is searched. Pruning may miss a win, but
never invents one: a position is only called lost once every move that could save it was tried.
"""

import numpy as np

from engines.compiler.intrinsics import as_int, prefetch, trailing_zeros
from engines.compiler.jit import compiled, entry, inlined
from engines.compiler.record import Array, Record, array
from engines.kernels.gomoku.stones import MARGIN, STRIDE
from engines.kernels.interface import MAX_MOVES
from engines.masters.context import (
    FIRST_KEY,
    LARGEST_SCORE,
    LOG,
    NO_MOVE,
    PLY,
    STORED_MOVE_SCORE,
    UNDECIDED,
    SearchContext,
    is_barred,
    move_in,
    move_score,
    next_key,
    note_best,
    note_last_move,
    score_in,
    sort_key,
    value_of,
)
from engines.masters.gomoku.board import (
    MAX_PLY,
    ROWS,
    Board,
    find_threat,
    is_legal,
    key_after,
    play,
    undo,
)
from engines.masters.gomoku.candidates import defences, far_points, near_points
from engines.masters.gomoku.network import Network, evaluate, move_logit, policy_weights, start_sums
from engines.masters.gomoku.patterns import FIVE, UNSTOPPABLE
from engines.masters.gomoku.vcf import NO_WIN, find_vcf
from engines.masters.transposition import (
    bound_in,
    bound_of,
    bucket_of,
    depth_of,
    move_of,
    probe,
    save,
    settles,
    value_at,
)
from engines.search.budget import spend_node
from engines.search.values import INFINITY, PROVEN, WIN

# A move's score is its logit in sixteenths, and its *doubt* how far that falls short of the best.
_KILLER_BONUS = 16
_MOST_DOUBT, _MORE_DOUBT_PER_PLY = 40, 8
_MOST_MOVES, _MORE_MOVES_PER_PLY = 2, 2
_REDUCTION_PER_DOUBT, _REDUCTION_FOR_LATENESS = 8, 4
"""In sixteenths of the doubt, and of log(place in the order) * log(depth)."""
_DEFENCE_COST = PLY // 2
"""An answer to a threat uses up less depth than a free move does, and blocking a four uses none."""

_LEAST_MARGIN, _FUTILITY_PER_PLY, _RAZOR_PER_PLY = 60, 90, 200
"""How far above or below the window a position must seem before its moves are skipped."""
_RAZOR_DEPTH = 3 * PLY
_ITERATIVE_REDUCTION_DEPTH = 4 * PLY


class GomokuStack(Record):
    context: SearchContext
    killers: Array = array(np.int16, MAX_PLY + 1)
    """The killer heuristic: the move that last refuted something at each ply."""
    best_scores: Array = array(np.int64, MAX_PLY + 1)
    keys: Array = array(np.int32, MAX_PLY + 1, MAX_MOVES)
    rows: Array = array(np.int64, 2, ROWS)


@entry
def search_root(
    board: Board,
    network: Network,
    stack: GomokuStack,
    table: Array,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    start_sums(board, network)
    return _search(board, network, stack, table, depth, alpha, beta)


@compiled
def _search(
    board: Board,
    network: Network,
    stack: GomokuStack,
    table: Array,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """One function, since Numba cannot cache functions that call each other in a circle."""
    context, ply, is_pv = stack.context, board.ply, beta - alpha > 1
    context.line_lengths[ply] = 0
    if not spend_node(context.budget):
        return 0

    # 1. Fives and fours leave nothing to think about.
    is_threatened = find_threat(board, 1 - board.turn, UNSTOPPABLE) != 0
    must_block = find_threat(board, 1 - board.turn, FIVE) if is_threatened else 0
    value = _decided_value(board, context, must_block)
    if value != UNDECIDED:
        return value
    # Mate-distance pruning: no win from here is quicker than one that is already known.
    if ply > 0 and alpha >= WIN - ply - 3:
        return alpha
    # Forced-reply extension: blocking a four costs no depth.
    if must_block and ply < MAX_PLY - 2:
        play(board, must_block)
        value = -_search(board, network, stack, table, depth, -beta, -alpha)
        undo(board)
        if is_pv and not context.budget.exhausted:
            note_best(context, ply, must_block, value)
        return value

    # 2. At the horizon, trust the network, unless a quiescence search finds a VCF.
    if depth <= 0 or ply >= MAX_PLY - 2:
        guess = value_of(evaluate(board, network))
        return guess if guess >= beta or must_block else _or_vcf(board, context, guess)

    # 3. Transposition table: an earlier search may have settled this, or found its best move.
    stored, stored_move = probe(table, board.key), NO_MOVE
    if stored:
        stored_move, value = move_of(stored), value_at(stored, ply)
        is_deep_enough = depth_of(stored) >= depth or settles(
            bound_in(stored), value, -PROVEN, PROVEN
        )
        if not is_pv and is_deep_enough and settles(bound_in(stored), value, alpha, beta):
            return value

    # 4. Reverse futility pruning, then razoring: far outside the window, no move is worth trying.
    guess = value_of(evaluate(board, network))
    if not is_pv and abs(beta) < PROVEN:
        if guess - _LEAST_MARGIN - _FUTILITY_PER_PLY * (depth + PLY * is_threatened) // PLY >= beta:
            return (guess + beta) // 2
        if depth <= _RAZOR_DEPTH and guess + _LEAST_MARGIN + _RAZOR_PER_PLY * depth // PLY <= alpha:
            return _or_vcf(board, context, guess)

    # 5. A new position gets a look for a VCF, and an internal iterative reduction: it is rarely
    # an important one.
    if stored_move == NO_MOVE and ply > 0:
        value = _or_vcf(board, context, guess)
        if value >= max(PROVEN, beta):
            return value
        if depth >= _ITERATIVE_REDUCTION_DEPTH:
            depth -= PLY

    # 6. Try the moves, the likeliest first; the far points only if all the near ones lose.
    if is_threatened:
        defences(board, stack.rows[0], stack.rows[1])
    else:
        near_points(board, stack.rows[0])
    untried = count = _rank_moves(board, network, stack, stored_move)
    if ply == 0:
        context.root_choices = count
    next_depth = depth - (_DEFENCE_COST if is_threatened else PLY)
    best, best_move, floor = -INFINITY, NO_MOVE, alpha
    tried, key, has_far_points = 0, FIRST_KEY, not is_threatened
    while untried or (has_far_points and best <= -PROVEN):
        if not untried:
            far_points(board, stack.rows[0])
            untried = count = _rank_moves(board, network, stack, NO_MOVE)
            key, has_far_points = FIRST_KEY, False
            continue
        key, untried = next_key(stack.keys[ply], count, key), untried - 1
        move, doubt = move_in(key), max(0, stack.best_scores[ply] - score_in(key))
        if is_barred(context, ply, move):
            continue
        # Late-move pruning, by the count of moves and by the policy.
        if ply > 0 and best > -PROVEN and _is_too_unlikely(depth, doubt, tried):
            break
        tried += 1

        # 7. Late-move reductions (LMR): a later move must first beat the best so far at less
        # depth, and then in a null window.
        prefetch(bucket_of(table, key_after(board, move)))
        play(board, move)
        reduction = min(_reduction(depth, doubt, tried) - PLY * is_pv, next_depth - 1)
        value = floor + 1
        if tried > 1 and reduction > 0:
            value = -_search(
                board, network, stack, table, next_depth - reduction, -floor - 1, -floor
            )
        if value > floor and (tried > 1 or not is_pv):
            value = -_search(board, network, stack, table, next_depth, -floor - 1, -floor)
        if value > floor and is_pv:
            value = -_search(board, network, stack, table, next_depth, -beta, -floor)
        undo(board)
        if context.budget.exhausted:
            return 0

        best = max(best, value)
        if value > floor:
            floor, best_move = value, move
            if is_pv:
                note_best(context, ply, move, value)
            if value >= beta:
                stack.killers[ply] = move
                break

    # 8. Remember the result.
    if tried == 0:
        return _value_without_moves(board, context, is_threatened)
    if ply > 0 or context.barred_count == 0:
        save(
            table, board.key, context.age, ply, depth, best, bound_of(best, alpha, beta), best_move
        )
    return best


@inlined
def _is_too_unlikely(depth: int, doubt: int, tried: int) -> bool:
    is_too_doubtful = doubt > _MOST_DOUBT + _MORE_DOUBT_PER_PLY * depth // PLY
    return is_too_doubtful or tried >= _MOST_MOVES + _MORE_MOVES_PER_PLY * depth // PLY


@inlined
def _reduction(depth: int, doubt: int, tried: int) -> int:
    lateness = as_int(LOG[tried] * LOG[depth // PLY + 1]) // PLY
    return (_REDUCTION_PER_DOUBT * doubt + _REDUCTION_FOR_LATENESS * lateness) // 16


@inlined
def _decided_value(board: Board, context: SearchContext, must_block: int) -> int:
    """The value of a position that is won, lost or drawn on the spot, or else `UNDECIDED`."""
    ply = board.ply
    strong = find_threat(board, board.turn, UNSTOPPABLE)
    if strong:
        five = find_threat(board, board.turn, FIVE)
        if five:
            return note_last_move(context, ply, five, WIN - ply - 1)
        if not must_block:
            return note_last_move(context, ply, strong, WIN - ply - 3)
    if must_block and not is_legal(board, must_block):
        return ply + 2 - WIN
    return 0 if board.empty_count == 0 else UNDECIDED


@inlined
def _or_vcf(board: Board, context: SearchContext, guess: int) -> int:
    value = find_vcf(board, context, 0, 0)
    return guess if value == NO_WIN else value


@inlined
def _value_without_moves(board: Board, context: SearchContext, is_threatened: bool) -> int:
    """Nothing stops the opponent's threat, or else Renju has left Black no legal move."""
    ply = board.ply
    if not is_threatened:
        return ply - WIN
    point = find_threat(board, 1 - board.turn, UNSTOPPABLE)
    if is_legal(board, point) and not is_barred(context, ply, point):
        note_last_move(context, ply, point, ply + 4 - WIN)
    return ply + 4 - WIN


@compiled
def _rank_moves(board: Board, network: Network, stack: GomokuStack, stored_move: int) -> int:
    """Give each legal point of `stack.rows[0]` a sort key, and return how many there are."""
    ply, weights = board.ply, policy_weights(board, network)
    keys, count, best = stack.keys[ply], 0, -LARGEST_SCORE
    for y in range(MARGIN, MARGIN + board.stones.size):
        points = stack.rows[0, y]
        while points:
            point = y * STRIDE + trailing_zeros(points) & 2047
            points &= points - 1
            if is_legal(board, point):
                score = move_score(move_logit(board, network, weights, point))
                best = max(best, score)
                score += _KILLER_BONUS * (point == stack.killers[ply])
                keys[count] = sort_key(STORED_MOVE_SCORE if point == stored_move else score, point)
                count += 1
    stack.best_scores[ply] = best
    return count
