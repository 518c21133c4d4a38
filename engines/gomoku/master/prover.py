"""Proves wins by continuous threats (VCT), with depth-first proof-number search (df-pn).

The attacker stays in *threat space*: each of its moves must leave a VCF, should the defender pass.
The defender is allowed every legal move, so a proof is a proof. Proofs go into the transposition
table, where the main search finds them.

A node's *cost* estimates the work of showing that its mover gets its way, and its *resistance* the
work of showing that it does not: the proof and disproof numbers, as each side sees them.
"""

import numpy as np

from engines.gomoku.kernel.stones import MARGIN
from engines.gomoku.master.board import (
    MAX_PLY,
    Board,
    find_threat,
    has_threat,
    key_after,
    pass_turn,
    play,
    threat_at,
    threats_in_row,
    undo,
)
from engines.gomoku.master.candidates import defences, every_point, near_points
from engines.gomoku.master.network import Network, cached_evaluation, start_sums
from engines.gomoku.master.patterns import FIVE, FOUR, UNSTOPPABLE
from engines.gomoku.master.plans import Plans, doubt_of, extend_plan, note_win, start_plan, trust_in
from engines.gomoku.master.ranking import GomokuStack, rank_moves
from engines.gomoku.master.vcf import NO_WIN, decided_value, find_vcf, mark_relevant, repeat_vcf
from engines.search.budget import spend_node
from engines.search.compiler.intrinsics import prefetch
from engines.search.compiler.jit import compiled, entry, inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.masters.context import (
    FIRST_KEY,
    LONGEST_LINE,
    NO_MOVE,
    PLY,
    UNDECIDED,
    move_in,
    next_key,
    score_in,
    sort_key,
)
from engines.search.masters.transposition import (
    AT_LEAST,
    AT_MOST,
    bucket_of,
    probe,
    proven_value,
    save,
)
from engines.search.values import PROVEN, WIN

_MOST_EDGES = 48
_LEAST_DEFENCES_SEEN = 2
"""Beyond these, the defender's moves are only looked at once the likelier ones have lost."""
_MOST_DEFENCE_DOUBT, _SHARE_OF_DEFENCE_DOUBT = 80, 0.7
"""A defence that the policy doubts waits its turn."""
_HOPEFUL_VALUE, _VALUE_PER_DOUBT = 1024, 40
"""All the attacks of a position are doubted as far as its value falls short of this."""
_SHARE_INHERITED, _DOUBT_PER_PLY = 0.45, 0.8
"""An attack starts at a cost of e to the power of its doubt, in sixteenths, and of a share of the
doubts before it. Without that share, the search sinks into endless lines of idle threats."""
_FOURS_FIRST = 1 << 12
_NO_THREAT = -1
_PATIENCE = 1.25
"""This is the 1 + epsilon trick: stay with a move a little longer than it is the best."""
_NEVER = np.inf
_PROOF_DEPTH = 40 * PLY
"""This depth only keeps a proof from being replaced in the table."""
_QUESTION_KEYS: Array = np.random.RandomState(3).randint(-(2**63), 2**63 - 1, (2, FIVE), np.int64)


class Node(Struct):
    """A position's moves that are still in play, with the numbers of the positions after them."""

    key: int
    count: int
    costs: Array = array(np.float32, _MOST_EDGES)
    resistances: Array = array(np.float32, _MOST_EDGES)
    moves: Array = array(np.int16, _MOST_EDGES)
    doubts: Array = array(np.uint8, _MOST_EDGES)


class Prover(Struct):
    attacker: int
    least_threat: int
    """An attack must make this threat on its own lines. With `FOUR`, the proof is a VCF."""
    last_node: int
    """It pauses when the budget has counted this far."""
    value: int
    """This is the attacker's value of the position that was proven last."""
    plans: Plans
    path: Array = array(Node, MAX_PLY + 1)
    threat: Array = array(np.int16, LONGEST_LINE + 1)


@entry
def prove(
    board: Board, network: Network, stack: GomokuStack, table: Array, prover: Prover, nodes: Array
) -> int:
    """Go on with the attacker's proof. Returns its value, `NO_WIN`, or `UNDECIDED` on a pause."""
    start_sums(board, network)
    start_plan(prover.plans, prover.attacker)
    cost, resistance = _visit(board, network, stack, table, prover, nodes, _NEVER, _NEVER, 0)
    if cost > 0 and resistance > 0:
        return UNDECIDED
    return prover.value if (cost == 0) == (board.turn == prover.attacker) else NO_WIN


@compiled
def _visit(
    board: Board,
    network: Network,
    stack: GomokuStack,
    table: Array,
    prover: Prover,
    nodes: Array,
    most_cost: float,
    most_resistance: float,
    spent: int,
) -> tuple[float, float]:
    """Work on a position until one of its numbers passes its limit, and return them.

    `spent` is the sum of the doubts of the attacks that led here.
    """
    context, ply, is_attacker = stack.context, board.ply, board.turn == prover.attacker
    spend_node(context.budget)
    key = board.key ^ _QUESTION_KEYS[prover.attacker & 1, prover.least_threat]
    slot, node = np.uint64(key & len(nodes) - 1), prover.path[ply]
    prefetch(nodes[slot])
    must_block = find_threat(board, 1 - board.turn, FIVE)
    value = decided_value(board, context, must_block)
    if value == UNDECIDED:
        value = proven_value(probe(table, board.key), ply)
    if value != UNDECIDED or ply >= MAX_PLY - 6:
        prover.value = 0 if value == UNDECIDED else value if is_attacker else -value
        if ply > 0 and prover.value >= PROVEN and not probe(table, board.key):
            _save_proof(board, stack, table, prover, prover.value, NO_MOVE)
        return _settled(is_attacker == (prover.value >= PROVEN))

    is_new = nodes[slot].key != key
    if is_new:
        node.key, node.count = key, 0
    else:
        prover.path[ply] = nodes[slot]
    if is_new and is_attacker:
        value = NO_WIN if must_block else find_vcf(board, context, 0, 0, 0)
        if value != NO_WIN:
            _save_proof(board, stack, table, prover, value, context.lines[ply, 0])
            return _settled(True)
        _list_attacks(board, network, stack, prover, node, must_block, spent)

    has_worked = is_new
    while True:
        best, cost, second_cost, resistance = _numbers(node)
        if not is_attacker and resistance == 0:
            value = _list_defences(board, network, stack, table, prover, node, must_block)
            if value == _NO_THREAT:
                return _settled(True)
            if value != NO_WIN:
                _save_proof(board, stack, table, prover, value, NO_MOVE)
                return _settled(False)
            continue
        is_paused = context.budget.exhausted or context.budget.nodes >= prover.last_node
        is_over_limit = cost >= most_cost or resistance >= most_resistance
        if cost == 0 or resistance == 0 or is_paused or (has_worked and is_over_limit):
            break
        has_worked, move = True, node.moves[best]
        extend_plan(prover.plans, board, move, is_attacker, must_block)
        prefetch(bucket_of(table, key_after(board, move)))
        play(board, move)
        child_cost, child_resistance = _visit(
            board,
            network,
            stack,
            table,
            prover,
            nodes,
            most_resistance - resistance + node.costs[best],
            min(most_cost, second_cost * _PATIENCE + 0.5),
            spent + node.doubts[best],
        )
        undo(board)
        if is_attacker and child_resistance == 0:
            _save_proof(board, stack, table, prover, prover.value, move)
            if not must_block:
                note_win(prover.plans, board, move)
            return _settled(True)
        node.costs[best], node.resistances[best] = child_cost, child_resistance
    # A VCF search that was cut short may have missed a threat.
    if not context.budget.exhausted:
        nodes[slot] = node
    return cost, resistance


@inlined
def _settled(is_movers_way: bool) -> tuple[float, float]:
    return (0.0, _NEVER) if is_movers_way else (_NEVER, 0.0)


@inlined
def _numbers(node: Node) -> tuple[int, float, float, float]:
    """Return the easiest move, the node's cost with and without it, and its resistance."""
    best, cost, second_cost, resistance = 0, _NEVER, _NEVER, 0.0
    for index in range(node.count):
        resistance += node.costs[index]
        if node.resistances[index] < cost:
            best, cost, second_cost = index, node.resistances[index], cost
        else:
            second_cost = min(second_cost, node.resistances[index])
    return best, cost, second_cost, resistance


@inlined
def _add(node: Node, move: int, cost: float, resistance: float, doubt: int) -> None:
    index = node.count
    node.doubts[index] = doubt
    node.moves[index], node.costs[index], node.resistances[index] = move, cost, resistance
    node.count += 1


@compiled
def _save_proof(
    board: Board, stack: GomokuStack, table: Array, prover: Prover, value: int, move: int
) -> None:
    prover.value = value
    value, bound = (value, AT_LEAST) if board.turn == prover.attacker else (-value, AT_MOST)
    save(table, board.key, stack.context.age, board.ply, _PROOF_DEPTH, value, bound, move)


@compiled
def _list_attacks(
    board: Board,
    network: Network,
    stack: GomokuStack,
    prover: Prover,
    node: Node,
    must_block: int,
    spent: int,
) -> None:
    """List the moves that are likeliest to be threats. The defender's node finds out which are."""
    if must_block:
        _add(node, must_block, 1.0, 1.0, 0)
        return
    if has_threat(board, 1 - board.turn, UNSTOPPABLE):
        defences(board, stack.rows[0], stack.rows[1])
    else:
        near_points(board, stack.rows[0])
    if prover.least_threat:
        for y in range(MARGIN, MARGIN + board.stones.size):
            stack.rows[0, y] &= threats_in_row(board, board.turn, y, prover.least_threat)
    count = rank_moves(board, network, stack, NO_MOVE)
    keys, best = stack.keys[board.ply], stack.best_scores[board.ply]
    for index in range(count):
        move = move_in(keys[index])
        doubt = doubt_of(prover.plans, board, move, max(0, best - score_in(keys[index])))
        is_four = threat_at(board, board.turn, move) >= FOUR
        keys[index] = sort_key(_FOURS_FIRST * is_four - doubt, move)
    value = min(2 * _HOPEFUL_VALUE, max(0, cached_evaluation(board, network)[0]))
    gloom, key = (_HOPEFUL_VALUE - value) // _VALUE_PER_DOUBT, FIRST_KEY
    inherited = _SHARE_INHERITED * spent + _DOUBT_PER_PLY * board.ply
    for _ in range(min(count, _MOST_EDGES)):
        key = next_key(keys, count, key)
        move, doubt = move_in(key), -score_in(key) % _FOURS_FIRST
        # An unlikely attack is hard to prove, and easy to refute.
        to_prove = np.exp((doubt + gloom + inherited - trust_in(prover.plans, board, move)) / PLY)
        _add(node, move, np.exp(-(doubt + gloom) / (2 * PLY)), to_prove, doubt)


@compiled
def _list_defences(
    board: Board,
    network: Network,
    stack: GomokuStack,
    table: Array,
    prover: Prover,
    node: Node,
    must_block: int,
) -> int:
    """Find some moves that are not yet known to lose, and return `NO_WIN`.

    If there are none, return the win's value; and `_NO_THREAT` if the defender could pass.
    """
    context, ply, length = stack.context, board.ply, 0
    node.count, slowest = 0, WIN - ply - 4
    if must_block:
        value = proven_value(probe(table, key_after(board, must_block)), ply + 1)
        if PROVEN <= value < UNDECIDED:
            return value
        _add(node, must_block, 1.0, 1.0, 0)
        return NO_WIN
    if has_threat(board, prover.attacker, UNSTOPPABLE):
        defences(board, stack.rows[0], stack.rows[1])
    else:
        pass_turn(board)
        threat = find_vcf(board, context, 0, 0, 1)
        if threat != NO_WIN:
            length, slowest = context.line_lengths[ply], threat - 1
            for index in range(length):
                prover.threat[index] = context.lines[ply, index]
            if not mark_relevant(board, prover.threat, length, stack.rows[0]):
                every_point(board, stack.rows[0])
        pass_turn(board)
        if threat == NO_WIN:
            return _NO_THREAT

    count = rank_moves(board, network, stack, NO_MOVE)
    key = FIRST_KEY
    for looked_at in range(count):
        if node.count == _MOST_EDGES or (node.count and looked_at >= _LEAST_DEFENCES_SEEN):
            break
        key = next_key(stack.keys[ply], count, key)
        move = move_in(key)
        value = proven_value(probe(table, key_after(board, move)), ply + 1)
        if value == UNDECIDED and length:
            play(board, move)
            value = repeat_vcf(board, context, prover.threat, length)
            undo(board)
        if PROVEN <= value < UNDECIDED:
            slowest = min(slowest, value)
        else:
            doubt = min(_MOST_DEFENCE_DOUBT, max(0, stack.best_scores[ply] - score_in(key)))
            _add(node, move, 1.0, np.exp(_SHARE_OF_DEFENCE_DOUBT * doubt / PLY), 0)
    return NO_WIN if node.count else slowest
