"""The Ultimate master's principal-variation search (PVS).

Beside each value it keeps track of whether any guess went into it. Once none has, the position is
solved, even if it is a draw, and the table never needs to search it again.
"""

import numpy as np

from engines.search.budget import spend_node
from engines.search.compiler.intrinsics import as_int, prefetch, trailing_zeros
from engines.search.compiler.jit import compiled, entry, inlined
from engines.search.compiler.struct import Array
from engines.search.kernel import DRAWN, LOST, ONGOING
from engines.search.masters.context import (
    FIRST_KEY,
    NO_MOVE,
    PLY,
    UNDECIDED,
    SearchContext,
    is_barred,
    move_in,
    next_key,
    note_best,
    note_last_move,
    score_in,
    value_of,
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
from engines.tictactoe.masks import FULL, HAS_LINE, WINNING_CELLS
from engines.ultimate.kernel.state import State, empty_cells
from engines.ultimate.master.correction import correction, note_error
from engines.ultimate.master.network import (
    Network,
    evaluate,
    make_move,
    start_sums,
    unmake_move,
    update_sum,
)
from engines.ultimate.master.ranking import UltimateStack, note_move, rank_moves
from engines.ultimate.master.selectivity import (
    deserved_depth,
    extension,
    futility_margin,
    is_too_unlikely,
    lead_extension,
    reduction_by_order,
    reduction_by_position,
    shallow_margin,
    tempered,
)

_SOLVED_DEPTH = 100 * PLY
_DEEPEST = _SOLVED_DEPTH - PLY
"""Extensions must not make a mere search look like a solution."""

_PARENTS_SHARE = 18
"""The parent has this many 64ths of a guess. Errors in two positions in a row partly cancel."""

_RANDOM = np.random.RandomState(2)
_MARK_KEYS: Array = _RANDOM.randint(-(2**63), 2**63 - 1, (2, 9, FULL + 1), np.int64)
_CLOSED_KEYS: Array = _RANDOM.randint(-(2**63), 2**63 - 1, (9, 3), np.int64)
_TURN_KEYS: Array = _RANDOM.randint(-(2**63), 2**63 - 1, (2, FULL + 1), np.int64)


@entry
def search_root(
    state: State,
    network: Network,
    stack: UltimateStack,
    table: Array,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    start_sums(state, network, stack.accumulators)
    stack.root_ply = state.ply
    key = 0
    for board in range(9):
        key ^= _board_key(state, board)
    return _search(state, network, stack, table, key, depth, alpha, beta, False)


@compiled
def _search(
    state: State,
    network: Network,
    stack: UltimateStack,
    table: Array,
    boards_key: int,
    depth: int,
    alpha: int,
    beta: int,
    is_cut: bool,
) -> int:
    """At a *cut node*, some move is expected to reach beta."""
    context, ply, is_pv = stack.context, state.ply - stack.root_ply, beta - alpha > 1
    context.line_lengths[ply] = 0
    if not spend_node(context.budget):
        return 0

    # 1. The game may be over, or as good as over.
    stack.is_certain = True
    value = _decided_value(state, context, ply)
    if value != UNDECIDED:
        return value
    # Mate-distance pruning: no win from here is quicker than one that is already known.
    if ply > 0 and alpha >= WIN - ply - 2:
        return alpha

    # 2. At the horizon, trust the network. The horizon is farther where the network is unsure.
    stack.is_certain = False
    last_move = stack.moves[state.ply]
    if ply > 0:
        update_sum(state, network, stack.accumulators, last_move, state.turn)
    # Before the table is read, so that its entry has time to arrive from memory.
    logit, uncertainty = evaluate(state, network, stack.accumulators)
    guess = stack.values[state.ply] = value_of(logit)
    swing = 0
    if ply > 0:
        swing = guess + stack.values[state.ply - 1]
        guess -= swing * _PARENTS_SHARE // 64
        depth = min(_DEEPEST, depth + extension(uncertainty))
    # Nearer the root, the moves that led here are not known.
    if ply >= 2:
        guess += correction(stack.corrections, state, stack.moves)
    if depth <= 0:
        return guess

    # 3. Transposition table: an earlier search may have settled this, or found its best move.
    key = boards_key ^ _TURN_KEYS[state.turn & 1, state.playable & FULL]
    stored, stored_move = probe(table, key), NO_MOVE
    if stored:
        stored_move, value = move_of(stored), value_at(stored, ply)
        margin = shallow_margin(depth, depth_of(stored))
        # Every guess is far below a win, so no margin shows that there is no quicker one.
        may_settle = not is_pv and (margin == 0 or abs(beta) < PROVEN)
        if may_settle and settles(bound_in(stored), value, alpha - margin, beta + margin):
            stack.is_certain = depth_of(stored) == _SOLVED_DEPTH
            return value

    # 4. Reverse futility pruning: far above the window, no move is worth trying.
    may_prune = not is_pv and abs(beta) < PROVEN
    if may_prune and guess - futility_margin(depth, swing, uncertainty) >= beta:
        return (guess + beta) // 2
    depth = deserved_depth(depth, guess - beta if may_prune else 0, stored_move == NO_MOVE)

    # 5. Try the moves, the likeliest first.
    count, best_score, second_score = rank_moves(state, network, stack, stored_move)
    if ply == 0:
        context.root_choices = count
    else:
        update_sum(state, network, stack.accumulators, last_move, 1 - state.turn)
    best, best_move, floor = -INFINITY, NO_MOVE, alpha
    tried, sort, is_certain = 0, FIRST_KEY, True
    for _ in range(count):
        sort = next_key(stack.keys[state.ply], count, sort)
        move, doubt = move_in(sort), max(0, best_score - score_in(sort))
        if is_barred(context, ply, move):
            continue
        # Late-move pruning, by the policy. That knows nothing of which win is the quickest.
        is_open = best > -PROVEN and floor < PROVEN
        if ply > 0 and is_open and is_too_unlikely(depth, doubt, floor - guess):
            is_certain = False
            break
        tried += 1

        next_boards, closed = boards_key ^ _board_key(state, move >> 4), state.closed
        make_move(state, network, stack.accumulators, move)
        stack.moves[state.ply] = move
        next_boards ^= _board_key(state, move >> 4)
        # Extensions: an only move costs no depth, and the first costs less where one stands out.
        child_depth = depth - (PLY if count > 1 else 0)
        if tried == 1 and count > 1:
            child_depth += lead_extension(best_score - second_score)
        if child_depth > 0:
            prefetch(
                bucket_of(table, next_boards ^ _TURN_KEYS[state.turn & 1, state.playable & FULL])
            )
        # Late-move reductions (LMR): a later move must first beat the best so far at less depth,
        # and then in a null window.
        reduced = child_depth
        if tried > 1:
            reduction = reduction_by_order(depth, doubt, tried) + reduction_by_position(
                floor - guess, uncertainty, state.closed != closed, is_pv, is_cut
            )
            reduced = max(0, reduced - int(reduction))
        value, top = floor + 1, -floor
        if reduced < child_depth:
            value = -_search(state, network, stack, table, next_boards, reduced, top - 1, top, True)
        if value > floor and (tried > 1 or not is_pv):
            value = -_search(
                state, network, stack, table, next_boards, child_depth, top - 1, top, not is_cut
            )
        if is_pv and value > floor:
            value = -_search(
                state, network, stack, table, next_boards, child_depth, -beta, top, False
            )
        unmake_move(state, stack.accumulators, move)
        if context.budget.exhausted:
            return 0

        best, is_certain = max(best, value), is_certain and stack.is_certain
        if value >= beta or not is_pv:
            note_move(stack, state, move, depth, value >= beta)
        if value > floor:
            floor, best_move = value, move
            if is_pv:
                note_best(context, ply, move, value)
            if value >= beta:
                is_certain = stack.is_certain
                break

    # 6. Remember the result, and how wrong it shows the guess to be.
    if may_prune and not is_certain and abs(best) < PROVEN:
        best = tempered(best, guess, depth, beta)
    bound = bound_of(best, alpha, beta)
    if ply >= 2 and abs(best) < PROVEN and settles(bound, best, guess - 1, guess + 1):
        note_error(stack.corrections, state, stack.moves, depth, best - guess)
    stack.is_certain = is_certain
    if is_certain or is_proof(bound, best):
        depth = _SOLVED_DEPTH - (not is_certain)
    if ply > 0 or context.barred_count == 0:
        save(table, key, context.age, ply, depth, best, bound, best_move)
    return best


@inlined
def _board_key(state: State, board: int) -> int:
    """Return a Zobrist key. Closed boards that differ only in their cells share a key."""
    board &= 15
    if state.closed >> board & 1:
        return as_int(
            _CLOSED_KEYS[board, (state.won[0] >> board & 1) + 2 * (state.won[1] >> board & 1)]
        )
    return as_int(
        _MARK_KEYS[0, board, state.marks[0, board]] ^ _MARK_KEYS[1, board, state.marks[1, board]]
    )


@inlined
def _decided_value(state: State, context: SearchContext, ply: int) -> int:
    if state.status != ONGOING:
        return 0 if state.status == DRAWN else ply - WIN if state.status == LOST else WIN - ply
    mover = state.turn & 1
    boards = WINNING_CELLS[state.won[mover]] & state.playable
    while boards:
        board = trailing_zeros(boards) & 15
        boards &= boards - 1
        cells = WINNING_CELLS[state.marks[mover, board]] & empty_cells(state, board)
        if cells and not is_barred(context, ply, board << 4 | trailing_zeros(cells)):
            return note_last_move(context, ply, board << 4 | trailing_zeros(cells), WIN - ply - 1)
    open_boards = FULL & ~state.closed
    has_hope = HAS_LINE[state.won[0] | open_boards] or HAS_LINE[state.won[1] | open_boards]
    return UNDECIDED if has_hope or state.most_boards_wins or ply == 0 else 0
