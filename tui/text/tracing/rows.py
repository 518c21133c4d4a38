"""The rows of a search's tree at one step, folded to fit."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from engines.study.tracing.trace import Node, Trace
from engines.textbook.values import Line
from tui.text.tracing.values import some_moves

_ALL = 1000
_SKIPPED_NAMED = 8


class Row(NamedTuple):
    guide: str
    """This is the tree's lines, to the left of it."""
    node: Node | None = None
    is_folded: bool = False
    note: str = ""
    """In place of a node, it tells of the moves that were left out, or else never visited."""
    is_skipped: bool = False


class Outline(NamedTuple):
    """How much of a tree is shown."""

    trace: Trace
    step: int
    focus: Line = ()
    """The nodes on this path are always open."""
    plies: int = 1
    """Other nodes are open down to here."""
    siblings: int = _ALL

    def rows(self) -> Iterator[Row]:
        yield Row("", self.trace.root)
        yield from self._below(self.trace.root, "")

    def fits(self, height: int) -> bool:
        return next(islice(self.rows(), height, None), None) is None

    def deepened(self, height: int) -> "Outline":
        """Return the outline with as many plies open as fit."""
        outline, deepest = self, self.trace.depth or len(self.trace.position.cells)
        while outline.plies < deepest:
            if not (deeper := outline._replace(plies=outline.plies + 1)).fits(height):
                break
            outline = deeper
        return outline

    def fitted(self, height: int) -> "Outline":
        """Deepen the outline, or else keep as many siblings as fit.

        A long path may not fit even so.
        """
        if self.fits(height):
            return self.deepened(height)
        narrower = (self._replace(siblings=count) for count in range(height, 1, -1))
        return next((one for one in narrower if one.fits(height)), self._replace(siblings=1))

    def _below(self, node: Node, indent: str) -> Iterator[Row]:
        rows = self._branches(node)
        for index, row in enumerate(rows, 1):
            is_last = index == len(rows)
            yield row._replace(guide=indent + ("└" if is_last else "├"))
            if row.node is not None and not row.is_folded:
                yield from self._below(row.node, indent + ("  " if is_last else "│ "))

    def _branches(self, node: Node) -> list[Row]:
        children, state = node.children_at(self.step), node.at(self.step)
        is_ranked = self.trace.algorithm in ("mcts", "neural")
        if is_ranked:
            children.sort(key=self._rank)
        shown = children
        if len(children) > self.siblings + 1:
            needed = [one for one in children if self._is_on_path(one) or one is state.best]
            kept = list(dict.fromkeys(needed + (children if is_ranked else children[::-1])))
            kept = kept[: max(self.siblings, len(needed))]
            shown = [child for child in children if child in kept]
        rows = [Row("", child, self._is_folded(child)) for child in shown]
        if hidden := len(children) - len(shown):
            note = Row("", note=f"{hidden} more" if is_ranked else f"{hidden} tried before")
            rows.insert(len(rows) if is_ranked else 0, note)
        if state.skipped:
            rows.append(Row("", note=some_moves(state.skipped, _SKIPPED_NAMED), is_skipped=True))
        return rows

    def _rank(self, node: Node) -> tuple[int, float]:
        state = node.at(self.step)
        return -state.nodes, -(state.value or 0)

    def _is_on_path(self, node: Node) -> bool:
        return self.focus[: len(node.path)] == node.path

    def _is_folded(self, node: Node) -> bool:
        state = node.at(self.step)
        if not node.children or node.children[0].states[0].step > self.step:
            return state.is_done and state.nodes > 1
        return len(node.path) >= self.plies and not self._is_on_path(node)
