"""A search's steps, and the tree that they build. Every node remembers how it stood at each step.

A tree search's values are all turned to the view of the side to move at the root.
"""

import math
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engines.games import Position
from engines.search import SearchResult
from engines.textbook.evaluation import Term
from engines.textbook.events import BackedUp, Credited, CutOff, Entered, Event, Expanded, Valued
from engines.textbook.values import Line


class State(NamedTuple):
    step: int
    """It holds from this step on."""
    value: float | None = None
    """This is the best so far, or for MCTS the mean reward of the side that moved here."""
    is_done: bool = False
    alpha: float = -math.inf
    """The side at the root is sure of this value."""
    beta: float = math.inf
    """Its opponent can hold it to this value."""
    nodes: int = 0
    """It counts the positions searched, once they are done, or for MCTS the visits."""
    best: "Node | None" = None
    skipped: Line = ()


@dataclass(slots=True, eq=False)
class Node:
    path: Line
    states: list[State]
    children: list["Node"] = field(default_factory=list)
    terms: list[Term] | None = None
    """At the horizon, these are the terms of the evaluation."""

    @property
    def is_maximising(self) -> bool:
        return len(self.path) % 2 == 0

    def at(self, step: int) -> State:
        return self.states[max(0, bisect_right(self.states, step, key=lambda one: one.step) - 1)]

    def children_at(self, step: int) -> list["Node"]:
        return [child for child in self.children if child.states[0].step <= step]

    def relation_at(self, step: int) -> str:
        """Return how the true value stands to the one found: "=", "<=" or ">=", or "" if unknown
        yet.
        """
        state, entry = self.at(step), self.states[0]
        if not state.is_done or state.value is None:
            return ""
        if state.nodes > 1 and state.value <= entry.alpha:
            return "<="
        return ">=" if state.nodes > 1 and state.value >= entry.beta else "="

    def update(self, step: int, **changes: Any) -> None:
        self.states.append(self.states[-1]._replace(step=step, **changes))


class Trace:
    """It only grows, so one thread may read the steps so far while another adds more."""

    def __init__(self, position: Position, algorithm: str, depth: int | None = None) -> None:
        self.position, self.algorithm, self.depth = position, algorithm, depth
        self.root = Node((), [State(0)])
        self.steps: list[Event] = []
        self.nodes = 0
        """It counts all positions searched, the folded ones too, or for MCTS the simulations."""
        self.result: SearchResult | None = None
        """It is None if the search was cut short."""
        self.simulation_ends: list[int] = []
        self._by_path = {self.root.path: self.root}

    @property
    def prunes(self) -> bool:
        return self.algorithm in ("alphabeta", "cutoff")

    def node(self, path: Line) -> Node:
        return self._by_path[path]

    def add(self, event: Event) -> None:
        step, path = len(self.steps), event.path
        match event:
            case Entered(_, alpha, beta) if path:
                low, high = (-beta, -alpha) if len(path) % 2 else (alpha, beta)
                self._plant(path, State(step, alpha=low, beta=high))
            case Valued(_, value):
                value = -value if len(path) % 2 else value
                self.node(path).update(step, value=value, is_done=True, nodes=1)
            case BackedUp(_, value, nodes):
                self._back_up(step, path, value if len(path) % 2 else -value, nodes)
            case CutOff(skipped=skipped):
                self.node(path).update(step, skipped=skipped)
            case Expanded():
                self._plant(path, State(step))
            case Credited(_, totals):
                self.root.update(step, nodes=len(self.simulation_ends) + 1)
                for ply, (visits, reward) in enumerate(totals, 1):
                    self.node(path[:ply]).update(step, value=reward / visits, nodes=visits)
        self.steps.append(event)
        if isinstance(event, Credited):
            self.simulation_ends.append(step)

    def finish(self, result: SearchResult) -> None:
        """A tree search ends on a step of its own, at which the root is valued."""
        value = self.root.states[-1].value
        assert value is not None
        self.root.update(len(self.steps), is_done=True, nodes=result.nodes)
        self.steps.append(Valued((), value))
        self.result = result

    def _plant(self, path: Line, state: State) -> None:
        node = self._by_path[path] = Node(path, [state])
        self.node(path[:-1]).children.append(node)

    def _back_up(self, step: int, path: Line, value: float, nodes: int) -> None:
        if path not in self._by_path:
            # The network values a move without entering its position.
            self._plant(path, State(step))
        child, parent = self.node(path), self.node(path[:-1])
        if not child.states[-1].is_done:
            child.update(step, value=value, is_done=True, nodes=nodes)
        before = parent.states[-1]
        best, alpha, beta = before.value, before.alpha, before.beta
        if parent.is_maximising and (best is None or value > best):
            alpha = max(alpha, value) if self.prunes else alpha
            parent.update(step, value=value, best=child, alpha=alpha)
        elif not parent.is_maximising and (best is None or value < best):
            beta = min(beta, value) if self.prunes else beta
            parent.update(step, value=value, best=child, beta=beta)
