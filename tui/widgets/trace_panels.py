"""The stepper's panels: the algorithms, the tree, and the numbers behind a step."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import starmap

from textual import events
from textual.content import Content
from textual.message import Message
from textual.style import Style

from engines.games import format_moves
from engines.study.tracing.trace import Node, Trace
from engines.textbook.evaluation import lead
from engines.textbook.events import BackedUp, Credited, Selected
from tui.text import wording
from tui.text.tracing import values
from tui.text.tracing.rows import Outline, Row
from tui.widgets.panels import MUTED, Panel, bar, fit
from tui.widgets.title_bar import TitleBar

_FAINT = "$border-blurred"
_WIDEST_TABLE = 40
_WIDEST = 72
"""Beyond this, a row's two ends are too far apart to read together."""


class AlgorithmTabs(TitleBar):
    """The title, and beside it a tab for each algorithm."""

    @dataclass
    class Chosen(Message):
        index: int

    def __init__(self, title: str, algorithms: Sequence[str]) -> None:
        super().__init__(title)
        self._algorithms, self._chosen = algorithms, ""

    def highlight(self, chosen: str) -> None:
        self._chosen = chosen
        self.refresh()

    def render(self) -> Content:
        tabs = Content("").join(starmap(self._tab, enumerate(self._algorithms)))
        room = max(0, self.size.width - tabs.cell_length)
        return super().render().truncate(room, pad=True) + tabs

    def on_click(self, event: events.Click) -> None:
        if "tab" in event.style.meta:
            self.post_message(self.Chosen(event.style.meta["tab"]))

    def _tab(self, index: int, name: str) -> Content:
        key, title = f" {index + 1} ", f"{values.TITLES[name]} "
        if name == self._chosen:
            return Content.styled(key + title, "bold reverse $accent")
        tab = Content.assemble((key, "$accent"), (title, MUTED))
        return tab.stylize(Style.from_meta({"tab": index}))


class _StepPanel(Panel):
    def __init__(self) -> None:
        super().__init__("")
        self._shown: tuple[Trace, int] | None = None

    def show(self, trace: Trace | None, step: int) -> None:
        self._shown = None if trace is None else (trace, step)
        self.refresh()

    def lines(self) -> list[Content]:
        return [] if self._shown is None else self.lines_at(*self._shown)

    def lines_at(self, trace: Trace, step: int) -> list[Content]:
        raise NotImplementedError


class TreePanel(_StepPanel):
    def lines_at(self, trace: Trace, step: int) -> list[Content]:
        event, height = trace.steps[step], self.size.height
        # After a back-up it is the spread of visits at the top that matters.
        focus = event.path[:1] if isinstance(event, Credited) else event.path
        rows = list(Outline(trace, step, focus).fitted(height).rows())
        here = next(at for at, row in enumerate(rows) if row.node and row.node.path == focus)
        top = max(0, min(here - height // 2, len(rows) - height))
        return [
            self._line(trace, step, row, at == here)
            for at, row in enumerate(rows[top : top + height], top)
        ]

    def _line(self, trace: Trace, step: int, row: Row, is_focus: bool) -> Content:
        width, node = min(self.size.width, _WIDEST), row.node
        guide = Content.styled(row.guide, _FAINT)
        if node is None:
            note = (f"× {row.note}", "$error") if row.is_skipped else (f"… {row.note}", MUTED)
            return Content.assemble(guide, note).truncate(width, ellipsis=True)
        if node.path:
            ink = "$primary" if (trace.position.turn + len(node.path)) % 2 else "$secondary"
            joint = ("▸", "$accent") if is_focus else ("─", _FAINT)
            left = Content.assemble(guide, joint, (f"{node.path[-1]!s:<3} ", f"bold {ink}"))
        else:
            left = Content.styled(f"{values.mover(trace, node)} to move ", "bold")
        room = width - left.cell_length
        figures = _visits if trace.algorithm == "mcts" else _value
        line = (left + figures(trace, step, node, room)).truncate(width, ellipsis=True, pad=True)
        return line.stylize_before("on $panel") if is_focus else line


def _value(trace: Trace, step: int, node: Node, room: int) -> Content:
    state, relation = node.at(step), node.relation_at(step)
    worth, note = values.value(state.value), ""
    if relation:
        is_best = not node.path or trace.node(node.path[:-1]).at(step).best is node
        left = Content.styled(
            f"{values.SIGNS[relation]} {worth}", "bold $success" if is_best else ""
        )
        note = wording.count(state.nodes) if state.nodes > 1 else ""
    elif len(node.path) == trace.depth or (node.path and not node.children):
        left = Content.styled("?", MUTED)
    else:
        goal = "max" if node.is_maximising else "min"
        left = Content.assemble((f"{goal} ", MUTED), worth or ("?", MUTED))
        if trace.prunes:
            note = values.window(state)
    if trace.algorithm == "neural" and node.path and state.value is not None:
        return left.pad_right(max(0, 12 - len(left))) + bar(
            (state.value + 1) / 2, room - 12, "$primary"
        )
    gap = room - left.cell_length - len(note)
    return Content.assemble(left, " " * gap, (note, MUTED)) if gap > 0 else left


def _visits(trace: Trace, step: int, node: Node, room: int) -> Content:
    state = node.at(step)
    if not node.path:
        return Content.styled(f"{'visits   mean':>{max(0, room)}}", MUTED)
    figures = f"{state.nodes:>5,}  " + ("  new" if state.value is None else f"{state.value:+.2f}")
    share = state.nodes / max(1, trace.root.at(step).nodes)
    return bar(share, max(0, room - len(figures)), "$accent") + figures


def _latest_choice(trace: Trace, step: int) -> Selected | None:
    """Return the latest selection in this step's simulation."""
    for at in range(step, -1, -1):
        event = trace.steps[at]
        if isinstance(event, Selected):
            return event
        if isinstance(event, Credited) and at < step:
            break
    return None


class DetailPanel(_StepPanel):
    """The window, the evaluation's terms or UCT's, as the algorithm has them."""

    def show(self, trace: Trace | None, step: int) -> None:
        if trace is not None and trace.algorithm == "mcts":
            choice = _latest_choice(trace, step)
            above = choice.path[:-1] if choice else ()
            self.set_title(f"UCT after {format_moves(above)}" if above else "Selection (UCT)")
        elif trace is not None:
            has_terms = trace.node(trace.steps[step].path).terms is not None
            self.set_title("Built-in evaluation" if has_terms else "Window")
        super().show(trace, step)

    def lines_at(self, trace: Trace, step: int) -> list[Content]:
        event = trace.steps[step]
        node = trace.node(event.path)
        if trace.algorithm == "mcts":
            return self._bounds(trace, step)
        if node.terms is not None:
            return self._terms(trace, node)
        return self._window(
            trace, trace.node(event.path[:-1]) if isinstance(event, BackedUp) else node, step
        )

    def _window(self, trace: Trace, node: Node, step: int) -> list[Content]:
        state, (ours, theirs) = node.at(step), values.marks(trace)
        is_shut = state.alpha >= state.beta
        lines = [
            Content.assemble(
                (f"{name:<6}", "bold"),
                (f"{values.value(bound):<10}", "bold $error" if is_shut else "$accent"),
                (meaning, MUTED),
            )
            for name, bound, meaning in (
                ("alpha", state.alpha, f"{ours}'s floor"),
                ("beta", state.beta, f"{theirs}'s ceiling"),
            )
        ]
        rule = Content.styled("When alpha reaches beta, the remaining moves are cut off.", MUTED)
        return [*lines, Content(""), *rule.wrap(max(1, self.size.width))]

    def _terms(self, trace: Trace, node: Node) -> list[Content]:
        terms = sorted(node.terms or [], key=lambda term: -abs(term.mover - term.waiter))
        flip = 1 if node.is_maximising else -1
        rows = [(name, a, b) if node.is_maximising else (name, b, a) for name, a, b in terms]
        if len(rows) > (room := max(1, self.size.height - 2)):
            rest = rows[room - 1 :]
            rows[room - 1 :] = [("the rest", sum(r[1] for r in rest), sum(r[2] for r in rest))]
        total = f"{flip * lead(terms):+,} scores {values.value(node.states[-1].value)}"
        return [
            self._row("", values.marks(trace), 6, MUTED),
            *(self._row(name, (f"{a:,}", f"{b:,}"), 6) for name, a, b in rows),
            self._row("lead", [total], len(total), "bold $accent"),
        ]

    def _bounds(self, trace: Trace, step: int) -> list[Content]:
        if choice := _latest_choice(trace, step):
            lines = [self._row("", ("visits", "mean", "bonus", "sum"), 6, MUTED)]
            for bound in choice.bounds:
                cells = f"{bound.mean:+.2f}", f"{bound.bonus:.2f}", f"{bound.total:+.2f}"
                style = "bold $success" if bound.move == choice.path[-1] else ""
                lines.append(self._row(str(bound.move), (f"{bound.visits:,}", *cells), 6, style))
            return lines
        rule = (
            "Every move is tried once first. Then the highest mean + sqrt(ln N / n) is followed, "
            "for n of N visits."
        )
        return Content.styled(rule, MUTED).wrap(max(1, self.size.width))

    def _row(self, name: str, cells: Sequence[str], cell_width: int, style: str = "") -> Content:
        figures = "".join(cell.rjust(cell_width) for cell in cells)
        width = min(self.size.width, _WIDEST_TABLE)
        return fit(name, width - len(figures), style) + Content.styled(figures, style)
