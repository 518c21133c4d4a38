"""The Gomoku master's principal-variation search (PVS).

The network's ranking of moves decides how deeply each is searched. Pruning may miss a win, but
never invents one: a position is only called lost once every move that could save it was tried.
"""

from engines.gomoku.master.board import (
    MAX_PLY,
    Board,
    find_threat,
    has_threat,
    is_empty,
    is_legal,
    key_after,
    play,
    undo,
)
from engines.gomoku.master.candidates import defences, far_points, near_points
from engines.gomoku.master.correction import correction, note_error
from engines.gomoku.master.network import Network, cached_evaluation, fetch_value, start_sums
from engines.gomoku.master.patterns import FIVE, UNSTOPPABLE
from engines.gomoku.master.ranking import GomokuStack, note_move, rank_moves
from engines.gomoku.master.selectivity import (
    extension,
    futility_margin,
    is_too_unlikely,
    move_cost,
    reduction,
)
from engines.gomoku.master.vcf import NO_WIN, decided_value, find_vcf
from engines.search.budget import spend_node
from engines.search.compiler.intrinsics import prefetch
from engines.search.compiler.jit import compiled, entry, inlined
from engines.search.compiler.struct import Array
from engines.search.masters.context import (
    FIRST_KEY,
    NO_MOVE,
    UNDECIDED,
    SearchContext,
    is_barred,
    move_in,
    next_key,
    note_best,
    note_last_move,
    score_in,
)
from engines.search.masters.transposition import (
    bound_in,
    bound_of,
    bucket_of,
    depth_of,
    is_proof,
    move_of,
    probe,
    save,
    settles,
    value_at,
)
from engines.search.values import INFINITY, PROVEN, WIN

_STORED, _NEAR, _FAR = range(3)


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
    return _search(board, network, stack, table, depth, alpha, beta, False)


@compiled
def _search(
    board: Board,
    network: Network,
    stack: GomokuStack,
    table: Array,
    depth: int,
    alpha: int,
    beta: int,
    is_cut: bool,
) -> int:
    """The search is one function, since Numba cannot cache functions that call each other.

    At a *cut node*, some move is expected to reach beta.
    """
    context, ply, is_pv = stack.context, board.ply, beta - alpha > 1
    context.line_lengths[ply] = 0
    if not spend_node(context.budget):
        return 0

    # 1. Fives and fours leave nothing to think about.
    is_threatened = has_threat(board, 1 - board.turn, UNSTOPPABLE)
    must_block = find_threat(board, 1 - board.turn, FIVE) if is_threatened else 0
    value = decided_value(board, context, must_block)
    if value != UNDECIDED:
        return value
    # Mate-distance pruning: no win from here is quicker than one that is already known.
    if ply > 0 and alpha >= WIN - ply - 3:
        return alpha
    # Forced-reply extension: blocking a four costs no depth.
    if must_block and ply < MAX_PLY - 2:
        _play(board, network, table, must_block)
        value = -_search(board, network, stack, table, depth, -beta, -alpha, not (is_pv or is_cut))
        undo(board)
        if is_pv and not context.budget.exhausted:
            note_best(context, ply, must_block, value)
        return value

    # 2. At the horizon, trust the network, unless a quiescence search finds a VCF. The horizon is
    # farther where the network is unsure.
    guess, uncertainty = cached_evaluation(board, network)
    guess += correction(stack.corrections, board)
    if ply > 0:
        depth += extension(uncertainty, is_threatened)
    if depth <= 0 or ply >= MAX_PLY - 2:
        return guess if guess >= beta or must_block else _or_vcf(board, context, guess)

    # 3. Transposition table: an earlier search may have settled this, or found its best move.
    stored, stored_move = probe(table, board.key), NO_MOVE
    assured, ceiling = -INFINITY, INFINITY
    if stored:
        stored_move, value = move_of(stored), value_at(stored, ply)
        is_proven = is_proof(bound_in(stored), value)
        is_deep_enough = depth_of(stored) >= depth or is_proven
        if not is_pv and is_deep_enough and settles(bound_in(stored), value, alpha, beta):
            return value
        # A proof holds however shallow this search is, which can only find a quicker end.
        if is_proven and value < 0:
            ceiling = value
        elif is_proven and not is_barred(context, ply, stored_move):
            assured = note_last_move(context, ply, stored_move, value)

    # 4. Reverse futility pruning: far above the window, no move is worth trying.
    margin = futility_margin(depth, uncertainty, is_threatened)
    if not is_pv and abs(beta) < PROVEN and guess - margin >= beta:
        return (guess + beta) // 2

    # 5. A new position gets a look for a VCF.
    if stored_move == NO_MOVE and ply > 0:
        value = _or_vcf(board, context, guess)
        if value >= max(PROVEN, beta):
            return value

    # 6. Try the moves in stages: the table's, which often spares the ranking; the near ones, the
    # likeliest first; the far ones only if all the others lose.
    next_depth = depth - move_cost(is_threatened)
    best, best_move, floor = -INFINITY, NO_MOVE, alpha
    tried, untried, count, key = 0, 0, 0, FIRST_KEY
    stage = _STORED if stored_move != NO_MOVE and ply > 0 else _NEAR
    while untried or stage <= _NEAR or (stage == _FAR and not is_threatened and best <= -PROVEN):
        if stage == _STORED:
            move, doubt, stage = stored_move, 0, _NEAR
            if not is_empty(board, move):
                continue
        elif untried:
            key, untried = next_key(stack.keys[ply], count, key), untried - 1
            move, doubt = move_in(key), max(0, stack.best_scores[ply] - score_in(key))
            if move == stored_move and ply > 0:
                continue
        else:
            if stage == _FAR:
                far_points(board, stack.rows[0])
            elif is_threatened:
                defences(board, stack.rows[0], stack.rows[1])
            else:
                near_points(board, stack.rows[0])
            untried = count = rank_moves(board, network, stack, stored_move)
            if ply == 0 and stage == _NEAR:
                context.root_choices = count
            key, stage = FIRST_KEY, stage + 1
            continue
        if is_barred(context, ply, move):
            continue
        # Late-move pruning, by the count of moves and by the policy.
        if ply > 0 and best > -PROVEN and is_too_unlikely(depth, doubt, tried, is_pv):
            break
        tried += 1

        # 7. Late-move reductions (LMR): a later move must first beat the best so far at less
        # depth, and then in a null window.
        _play(board, network, table, move)
        reduced = max(1, next_depth - reduction(depth, doubt, tried, is_pv, is_cut))
        value, top = floor + 1, -floor
        if tried > 1 and reduced < next_depth:
            value = -_search(board, network, stack, table, reduced, top - 1, top, True)
        if value > floor and (tried > 1 or not is_pv):
            value = -_search(board, network, stack, table, next_depth, top - 1, top, not is_cut)
        if value > floor and is_pv:
            value = -_search(board, network, stack, table, next_depth, -beta, top, False)
        undo(board)
        if context.budget.exhausted:
            return 0

        value = min(ceiling, max(assured, value) if move == stored_move else value)
        best = max(best, value)
        if value > floor:
            floor, best_move = value, move
            if is_pv:
                note_best(context, ply, move, value)
            if value >= min(beta, ceiling):
                note_move(stack, board, move, depth, True)
                break
        elif not is_pv:
            note_move(stack, board, move, depth, False)

    # 8. Remember the result, and how wrong it shows the guess to be.
    if tried == 0:
        return _value_without_moves(board, context, is_threatened)
    bound = bound_of(best, alpha, beta)
    if abs(best) < PROVEN and settles(bound, best, guess - 1, guess + 1):
        note_error(stack.corrections, board, depth, best - guess)
    is_news = (assured, ceiling) == (-INFINITY, INFINITY) or is_proof(bound, best)
    if is_news and (ply > 0 or context.barred_count == 0):
        save(table, board.key, context.age, ply, depth, best, bound, best_move)
    return best


@inlined
def _play(board: Board, network: Network, table: Array, move: int) -> None:
    """While the board is updated, what the next node will read is on its way from memory."""
    prefetch(bucket_of(table, key_after(board, move)))
    fetch_value(network, key_after(board, move))
    play(board, move)


@inlined
def _or_vcf(board: Board, context: SearchContext, guess: int) -> int:
    value = find_vcf(board, context, 0, 0, 0)
    return guess if value == NO_WIN else value


@inlined
def _value_without_moves(board: Board, context: SearchContext, is_threatened: bool) -> int:
    """Nothing stops the opponent's threat, or else Renju leaves Black only the pass, a draw."""
    ply = board.ply
    if not is_threatened:
        return 0
    point = find_threat(board, 1 - board.turn, UNSTOPPABLE)
    if is_legal(board, point) and not is_barred(context, ply, point):
        note_last_move(context, ply, point, ply + 4 - WIN)
    return ply + 4 - WIN
