"""Self-play games as flat arrays, and the playing of one by a master's search."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from engines.errors import WeightsError
from engines.search.compiler.struct import Array, Struct, scalar
from engines.search.kernel import MAX_MOVES
from engines.search.masters.context import NO_MOVE
from engines.search.masters.driver import Line, MasterSearch
from engines.search.masters.weights import file_of, load_arrays, take


class Turn(Struct):
    """One position of a game. The turns before it give its stones."""

    ply: int = scalar(np.int16)
    played: int = scalar(np.int16)
    best: int = scalar(np.int16)
    """This is the search's choice, or `NO_MOVE` for a position that teaches nothing."""
    value: int = scalar(np.int16)
    result: int = scalar(np.int16)
    """It is +1, 0 or -1, for the side to move."""
    rule: int = scalar(np.int16)
    label: float = scalar(np.float32)
    """These are the winning chances to learn. They are worked out from the rest, and not stored."""


_STORED = [name for name in Turn.dtype().names or () if name != "label"]


def turns_of(
    moves: Sequence[tuple[int, int, int]], first_sides_result: int, rule: int = 0
) -> Array:
    """Return a game from each turn's move played, best move and value."""
    rows = [
        (ply, *move, -first_sides_result if ply % 2 else first_sides_result, rule, 0)
        for ply, move in enumerate(moves)
    ]
    return np.array(rows, Turn.dtype())


def think(search: MasterSearch, nodes: int, line_count: int = 1) -> list[Line]:
    """Return the loaded position's best lines, found on this thread, without a bot's overhead."""
    budget = search.budget
    budget.nodes, budget.node_limit, budget.exhausted = 0, nodes, False
    passes = list(search.deepen(line_count=line_count))
    return passes[-1][1] if passes else []


def file_of_turns(turns: Array) -> bytes:
    return file_of({name: turns[name] for name in _STORED})


def load_turns(path: Path, is_move: Callable[[Array], Array]) -> Array:
    """Compiled code will index by these numbers, so they are checked."""
    arrays = load_arrays(path)
    turns = np.zeros(np.size(arrays.get("ply", ())), Turn.dtype())
    for name in _STORED:
        turns[name] = take(arrays, name, turns.shape, path)
        if not np.array_equal(turns[name], arrays[name]):
            raise WeightsError(f"{name} in {path} holds something other than 16-bit integers")
    plies, best = turns["ply"], turns["best"]
    is_in_order = (plies == 0) | (plies == np.append(-1, plies[:-1]) + 1)
    is_in_order &= plies < MAX_MOVES
    if not (is_in_order & is_move(turns["played"]) & (is_move(best) | (best == NO_MOVE))).all():
        raise WeightsError(f"{path} does not hold games of this kind")
    return turns
