"""A finished trace as lines of plain text."""

from collections.abc import Iterator

from engines.study.tracing.trace import Node, Trace
from tui.text.tracing import values
from tui.text.tracing.rows import Outline, Row
from tui.text.tracing.sentences import conclusion, narrowing, sentence
from tui.text.wording import plural


def printed(outline: Outline) -> Iterator[str]:
    trace, rows = outline.trace, list(outline.rows())
    if trace.algorithm == "mcts":
        yield f"Each mean is for the side that makes the move. {narrowing(trace)}".strip()
    else:
        yield sentence(trace, 0)
    yield ""
    heads = [_head(trace, row) for row in rows]
    width = max(len(head) for head, row in zip(heads, rows, strict=True) if row.node)
    for head, row in zip(heads, rows, strict=True):
        yield (
            head
            if row.node is None
            else f"{head:<{width}}  {_facts(trace, row.node, row)}".rstrip()
        )
    yield ""
    yield conclusion(trace)


def _head(trace: Trace, row: Row) -> str:
    if row.node is None:
        return f"{row.guide}─ cut-off, never visited: {row.note}"
    if not row.node.path:
        return f"{values.marks(trace)[0]} to move"
    return f"{row.guide}─ {values.last_mover(trace, row.node)} {row.node.path[-1]}"


def _facts(trace: Trace, node: Node, row: Row) -> str:
    state = node.states[-1]
    if trace.algorithm == "mcts":
        mean = "" if state.value is None else f"  mean {state.value:+.2f}"
        return f"{plural(state.nodes, 'visit'):>12}{mean}" + ("  folded" if row.is_folded else "")
    relation = node.relation_at(len(trace.steps))
    facts = [f"{relation:>2} {values.value(state.value):<9}" if relation else "unfinished  "]
    if trace.prunes and state.nodes != 1:
        facts.append(f"window {values.window(node.states[0])}")
    if row.is_folded and state.is_done:
        facts.append(f"{state.nodes:,} positions folded")
    sign = 1 if node.is_maximising else -1
    leads = ((term.name, sign * (term.mover - term.waiter)) for term in node.terms or ())
    facts.append(", ".join(f"{name} {points:+}" for name, points in leads if points))
    return "  ".join(facts)
