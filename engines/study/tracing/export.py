"""A trace as JSON."""

import math
from typing import Any

from engines.study.tracing.trace import Node, Trace
from engines.textbook.values import plies_to_win, score_of


def to_json(trace: Trace, plies: int) -> dict[str, Any]:
    """Return the tree as the search left it, folded below so many plies."""
    return {
        "bot": trace.algorithm,
        "nodes": trace.nodes,
        "result": trace.result and trace.result.to_json(),
        "tree": _node(trace, trace.root, plies),
    }


def _node(trace: Trace, node: Node, plies: int) -> dict[str, Any]:
    state, entry = node.states[-1], node.states[0]
    fields: dict[str, Any] = {"move": str(node.path[-1]) if node.path else None}
    if trace.algorithm == "mcts":
        fields |= {"visits": state.nodes, "mean": state.value}
    else:
        fields |= {
            "score": _score(state.value),
            "win_in": None if state.value is None else plies_to_win(state.value),
            "bound": node.relation_at(len(trace.steps)) or None,
            "alpha": _score(entry.alpha),
            "beta": _score(entry.beta),
            "nodes": state.nodes,
            "skipped": list(map(str, state.skipped)),
        }
    if node.terms is not None:
        fields["terms"] = [term._asdict() for term in node.terms]
    shown = node.children if len(node.path) < plies else []
    return fields | {
        "folded": not shown and (bool(node.children) or (state.is_done and state.nodes > 1)),
        "children": [_node(trace, child, plies) for child in shown],
    }


def _score(value: float | None) -> float | None:
    return None if value is None or math.isinf(value) else score_of(value)
