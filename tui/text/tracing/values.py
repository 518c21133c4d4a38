"""How a trace's names, values and windows are written."""

import math
from collections.abc import Sequence

from engines import Move
from engines.games import format_moves
from engines.study.tracing.trace import Node, State, Trace
from engines.textbook.values import plies_to_win
from tui.text import wording

TITLES = {
    "minimax": "Minimax",
    "alphabeta": "Alpha-beta",
    "cutoff": "Cutoff",
    "mcts": "MCTS",
    "neural": "Network",
}
SIGNS = {"<=": "≤", ">=": "≥", "=": "=", "": " "}


def value(number: float | None) -> str:
    if number is None:
        return ""
    if math.isinf(number):
        return "+inf" if number > 0 else "-inf"
    if number == 0:
        return "0"
    if (plies := plies_to_win(number)) is not None:
        return wording.value(None, plies)
    # One point of an evaluation is about a thousandth, and can decide a cut-off.
    return f"{number:+.3f}".removesuffix("0")


def in_prose(number: float | None) -> str:
    is_proven = number is not None and math.isfinite(number) and plies_to_win(number) is not None
    return f"a {value(number)}" if is_proven else value(number)


def window(state: State) -> str:
    return f"[{value(state.alpha)}, {value(state.beta)}]"


def some_moves(moves: Sequence[Move], most: int) -> str:
    if len(moves) <= most + 1:
        return format_moves(moves)
    return f"{format_moves(moves[:most])} and {len(moves) - most} more"


def mover(trace: Trace, node: Node) -> str:
    """Return the side to move at a node."""
    return marks(trace)[not node.is_maximising]


def last_mover(trace: Trace, node: Node) -> str:
    return marks(trace)[node.is_maximising]


def marks(trace: Trace) -> tuple[str, str]:
    """Return the side at the root, and its opponent."""
    position = trace.position
    return position.marks[position.turn], position.marks[position.turn.opponent]
