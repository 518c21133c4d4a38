"""The Ultimate master's network, which values a position and ranks its moves.

A small board's whole pattern becomes 32 *features*, from the states of its eight lines. Each board
projects its features into one wide sum, which also takes the lines of the large board, and the
forced board a second time. Two small layers turn that sum into the value. For the search, every
pattern's projections are worked out in advance, so that a move changes the sum by two rows: it is
an accumulator, as in NNUE.
"""

import functools
from pathlib import Path

import numpy as np

from engines.search.compiler.intrinsics import as_int, prefetch
from engines.search.compiler.jit import compiled, inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.compiler.vectors import LANES, load, relu, store, total
from engines.search.masters.dense import Dense
from engines.search.masters.fixed_point import (
    FixedDense,
    fix,
    forward_fixed,
    quantise,
    scale_to_fit,
)
from engines.tictactoe.masks import HAS_LINE, LINE_MASKS, PATTERN_CELLS, TERNARY
from engines.tictactoe.position import LINES
from engines.ultimate.kernel.state import CELLS, State, forced_board, play, undo

SHIPPED_WEIGHTS = Path(__file__).with_name("weights") / "master.npz"

BLOCKS = 4
"""This is the width of the sum, in vectors."""
MOVE_CODES = 9 * 16
_USUAL_SCALE = 256
LARGEST_ROW = 6.0
"""What a board, a line or the forced board adds to the sum is clipped to this.

The 18 rows of a sum, at the usual scale, therefore stay within 16 bits.
"""

USUAL_SURPRISE = 0.4
"""The *uncertainty* is by how many logits more than this a short search will move the value."""

LINE_CELLS: Array = np.array(LINES)
_LINE_STATES = 27
_WON, _LOST, _FULL = range(3)


def _pattern_tables() -> tuple[Array, Array]:
    own, other = ((holder == PATTERN_CELLS) @ (1 << np.arange(9)) for holder in (1, 2))
    is_full = (PATTERN_CELLS != 0).all(axis=1)
    patterns = np.select([HAS_LINE[own], HAS_LINE[other], is_full], [_WON, _LOST, _FULL], -1)
    is_open = patterns < 0
    patterns[is_open] = 3 + np.arange(is_open.sum())
    # A closed board's lines all take one of three states that an open board's never do.
    closed_states = np.repeat(_LINE_STATES + np.arange(3)[:, None], len(LINES), axis=1)
    states = np.concatenate([closed_states, PATTERN_CELLS[is_open][:, LINE_CELLS] @ [1, 3, 9]])
    return patterns.astype(np.uint16), states.astype(np.uint8)


PATTERN_OF, LINE_STATES_OF = _pattern_tables()
"""Open boards are told apart by all their cells; closed ones only as won, lost or full."""
PATTERNS = len(LINE_STATES_OF)


class Head(Struct):
    first: Array = array(Dense, BLOCKS)
    second: Dense
    value: Array = array(np.float32, LANES)
    moves: Array = array(np.float32, MOVE_CODES, LANES)
    """These weights lead from the first layer to each move's logit."""


class Weights(Struct):
    """These are the weights as they are trained and stored, all seen by the side to move."""

    OPTIONAL = ("uncertainty",)

    small_lines: Array = array(np.float32, len(LINES), _LINE_STATES + 3, LANES)
    boards: Array = array(Dense, 9, BLOCKS)
    forced: Array = array(Dense, 9, BLOCKS)
    free_move: Array = array(np.float32, BLOCKS, LANES)
    large_lines: Array = array(np.float32, 2, len(LINES), 4**3, BLOCKS, LANES)
    """There is a table for each rule. A board is open, won, lost or full."""
    cells: Array = array(np.float32, 9, LANES)
    """These lead from a board's features to the logit of a move in it."""
    destinations: Array = array(np.float32, 9, LANES)
    """These lead from a board's features to the logit of a move that sends the opponent there."""
    head: Head
    uncertainty: Array = array(np.float32, 2, LANES)
    """There is a row for each of the head's layers. Zeros change nothing, so a file may lack it."""


class Network(Struct):
    """This is the network as a search uses it.

    It takes 50 MB and never changes, so it is shared.
    """

    boards: Array = array(np.int16, 9, PATTERNS, BLOCKS, LANES)
    forced: Array = array(np.int16, 9, PATTERNS, BLOCKS, LANES)
    free_move: Array = array(np.int16, BLOCKS, LANES)
    large_lines: Array = array(np.int16, 2, len(LINES), 4**3, BLOCKS, LANES)
    first: Array = array(FixedDense, BLOCKS)
    second: FixedDense
    value: Array = array(np.float32, LANES)
    uncertainty: Array = array(np.float32, 2, LANES)
    moves: Array = array(FixedDense, 3)
    """Each gives the logits of the 27 moves in one row of boards."""
    cell_logits: Array = array(np.int16, PATTERNS, 9)
    destination_logits: Array = array(np.int16, 9, PATTERNS)
    logit_unit: float
    """This is what 1 stands for in those two tables."""


class Accumulators(Struct):
    """These are one search's intermediate results."""

    sums: Array = array(np.int16, CELLS + 1, 2, BLOCKS, LANES)
    """For each ply, there is a sum for each side's view of the position."""
    patterns: Array = array(np.int64, 2, 16)
    """It has each side's view of each small board."""
    replaced: Array = array(np.int64, CELLS + 1, 2)
    """It has both views of the board that a move changed, as they were before."""
    padding: Array = array(np.int64, 4)
    """It keeps the vectors below aligned."""
    inputs: Array = array(np.int16, BLOCKS, LANES)
    first: Array = array(np.int16, LANES)
    """This is the head's first layer in the position that was evaluated last."""
    move_logits: Array = array(np.float32, 3, LANES)
    first_unit: float
    """This is what 1 stands for in `first`."""


def build_network(weights: Weights) -> Network:
    return _build_network(np.asarray(weights).tobytes())


@functools.lru_cache(maxsize=2)
def _build_network(content: bytes) -> Network:
    weights = np.frombuffer(content, Weights.dtype())[0]

    def fixed(values: Array) -> Array:
        return np.rint(np.clip(values, -LARGEST_ROW, LARGEST_ROW) * _USUAL_SCALE)

    # In double precision, so that rounding does not depend on the machine's matrix library.
    features = (
        weights.small_lines[range(len(LINES)), LINE_STATES_OF].sum(axis=1, dtype=float).clip(0)
    )
    network = Network.allocate()
    for table, layers in ((network.boards, weights.boards), (network.forced, weights.forced)):
        for board, block in np.ndindex(layers.shape):
            layer = layers[board, block]
            table[board, :, block] = fixed(features @ layer["weights"] + layer["biases"])
    network.free_move[:] = fixed(weights.free_move)
    network.large_lines[:] = fixed(weights.large_lines)
    cells, destinations = features @ weights.cells.T, features @ weights.destinations.T
    scale = scale_to_fit(np.abs([cells, destinations]).max(), _USUAL_SCALE)
    network.cell_logits[:] = np.rint(cells * scale)
    network.destination_logits[:] = np.rint(destinations * scale).T
    network.logit_unit = 1 / scale
    head = weights.head
    for layer, target in zip(
        (*head.first, head.second), (*network.first, network.second), strict=True
    ):
        fix(layer, target)
    network.value[:], network.uncertainty[:] = head.value, weights.uncertainty
    by_board = head.moves.reshape(9, 16, LANES)[:, :9]
    for target, moves in zip(network.moves, by_board.reshape(3, 27, LANES), strict=True):
        layer = Dense.allocate()
        layer.weights[:, :27] = moves.T
        fix(layer, target)
    return network


@inlined
def pattern_at(state: State, side: int, board: int) -> int:
    own, other = state.marks[side & 1, board & 15], state.marks[~side & 1, board & 15]
    return as_int(PATTERN_OF[TERNARY[own & 511] + 2 * TERNARY[other & 511]])


@inlined
def movers_pattern(state: State, accumulators: Accumulators, board: int) -> int:
    """Return what `pattern_at` would for the side to move, without working it out again."""
    return as_int(accumulators.patterns[state.turn & 1, board & 15] & 0xFFFF)


@inlined
def large_line_state(state: State, side: int, line: int, closed: int) -> int:
    """Return a line's state, with only the boards of the mask `closed` counted as closed."""
    number = 0
    for board in LINE_CELLS[line]:
        number = 4 * number + (1 + pattern_at(state, side, board) if closed >> board & 1 else 0)
    return number


@inlined
def _exchange(target: Array, source: Array, old: Array, new: Array) -> None:
    for block in range(BLOCKS):
        store(target[block], load(source[block]) - load(old[block]) + load(new[block]))


@compiled
def start_sums(state: State, network: Network, accumulators: Accumulators) -> None:
    for side in range(2):
        for board in range(9):
            accumulators.patterns[side, board] = pattern_at(state, side, board)
        for block in range(BLOCKS):
            whole = load(network.boards[8, pattern_at(state, side, 8), block])
            for index in range(8):
                whole += load(network.boards[index, pattern_at(state, side, index), block])
                line_state = large_line_state(state, side, index, state.closed)
                whole += load(
                    network.large_lines[as_int(state.most_boards_wins), index, line_state, block]
                )
            store(accumulators.sums[state.ply, side, block], whole)


@inlined
def make_move(state: State, network: Network, accumulators: Accumulators, move: int) -> None:
    """Play a move. The sums wait for `update_sum`, since often only one is needed."""
    play(state, move)
    board, forced = move >> 4 & 15, move & 15
    for side in range(2):
        accumulators.replaced[state.ply & 127, side] = accumulators.patterns[side, board]
        accumulators.patterns[side, board] = pattern_at(state, side, board)
    # The tables are far larger than the cache, so ask early for the rows that come next.
    changed = network.boards[board, movers_pattern(state, accumulators, board)]
    chosen = network.forced[forced, movers_pattern(state, accumulators, forced)]
    for block in range(BLOCKS):
        prefetch(changed[block])
        prefetch(chosen[block])


@inlined
def unmake_move(state: State, accumulators: Accumulators, move: int) -> None:
    for side in range(2):
        accumulators.patterns[side, move >> 4 & 15] = accumulators.replaced[state.ply & 127, side]
    undo(state, move)


@inlined
def update_sum(
    state: State, network: Network, accumulators: Accumulators, move: int, side: int
) -> None:
    """Work out one side's sum from its sum before the move that was played last."""
    board, ply, side = move >> 4 & 15, state.ply & 127, side & 1
    _exchange(
        accumulators.sums[ply, side],
        accumulators.sums[ply - 1 & 127, side],
        network.boards[board, accumulators.replaced[ply, side] & 0xFFFF],
        network.boards[board, accumulators.patterns[side, board] & 0xFFFF],
    )
    if state.closed >> board & 1:
        _close_board(state, network, accumulators, board, side)


@compiled
def _close_board(
    state: State, network: Network, accumulators: Accumulators, board: int, side: int
) -> None:
    sums = accumulators.sums[state.ply, side]
    for line in range(len(LINE_CELLS)):
        if LINE_MASKS[line] >> board & 1:
            rows = network.large_lines[as_int(state.most_boards_wins), line]
            before = large_line_state(state, side, line, state.closed ^ 1 << board)
            after = large_line_state(state, side, line, state.closed)
            _exchange(sums, sums, rows[before], rows[after])


@inlined
def evaluate(state: State, network: Network, accumulators: Accumulators) -> tuple[float, float]:
    """Return the log of the odds that the side to move wins, and its uncertainty."""
    sums, board = accumulators.sums[state.ply & 127, state.turn & 1], forced_board(state)
    inputs, unit, choice = accumulators.inputs, 1 / _USUAL_SCALE, network.free_move[:]
    if board >= 0:
        choice = network.forced[board, movers_pattern(state, accumulators, board)]
    for block in range(BLOCKS):
        store(inputs[block], relu(load(sums[block]) + load(choice[block])))
    first = forward_fixed(network.first[0], inputs[0], unit)
    for block in range(1, BLOCKS):
        first += forward_fixed(network.first[block], inputs[block], unit)
    first = relu(first)
    unit = accumulators.first_unit = quantise(accumulators.first, first, _USUAL_SCALE)
    second = relu(forward_fixed(network.second, accumulators.first, unit))
    rows = network.uncertainty
    uncertainty = total(first * load(rows[0]) + second * load(rows[1]))
    return float(total(second * load(network.value))), float(uncertainty)


@inlined
def start_move_logits(state: State, network: Network, accumulators: Accumulators) -> None:
    """Prepare for `move_logit`, in the position that was evaluated last."""
    for row in range(3):
        if state.playable >> 3 * row & 7:
            logits = forward_fixed(network.moves[row], accumulators.first, accumulators.first_unit)
            store(accumulators.move_logits[row], logits)


@inlined
def move_logit(state: State, network: Network, accumulators: Accumulators, move: int) -> float:
    board, cell = move >> 4 & 15, move & 15
    local = as_int(network.cell_logits[movers_pattern(state, accumulators, board), cell])
    local += network.destination_logits[cell, movers_pattern(state, accumulators, cell)]
    logit = accumulators.move_logits[board // 3, board % 3 * 9 + cell]
    return float(logit + local * network.logit_unit)
