"""A moment of a game: a node of its tree, and the decisions of the opening made by then."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from engines.games import Move, Position
from engines.games.opening import Opening
from engines.games.steps import Action, Step
from engines.records.tree import Node


@dataclass(frozen=True)
class Cursor:
    node: Node
    opening: Opening
    undone_decisions: tuple[Action, ...] = ()
    """The next comes first. Moves that were undone need no list: they are in the tree."""

    @property
    def position(self) -> Position:
        return self.node.position

    @cached_property
    def step(self) -> Step:
        return self.opening.step(self.position)

    @property
    def place(self) -> int:
        """Return the place of the player who acts next: 0 for whoever began as the first side."""
        return self.step.side ^ self.opening.is_swapped

    @property
    def next_action(self) -> Action | None:
        """Return the action that was undone last, if the opening still allows it."""
        if not self.step.places_stone:
            return next(iter(self.undone_decisions), None)
        move = self.node.children[0].move if self.node.children else None
        return move if self.step.allowed is None or move in self.step.allowed else None

    def after(self, action: Action) -> "Cursor":
        """A move becomes the main line, and what was there a variation."""
        if self.step.instruction or not isinstance(action, Move):
            self.opening.check(self.position, action)
        ahead = self.undone_decisions if action == self.next_action else ()
        if self.step.places_stone and isinstance(action, Move):
            node = self.node.play(action)
            node.promote()
            return Cursor(node, self.opening, ahead)
        opening = replace(self.opening, decisions=(*self.opening.decisions, action))
        return Cursor(self.node, opening, ahead[1:])

    def before(self) -> "Cursor | None":
        """Return the moment one action earlier, or None at the start."""
        parent, decisions = self.node.parent, self.opening.decisions
        if parent is None or len(self.position.moves) <= self.opening.dealt:
            return None
        if self.opening.up_to(parent.position) == self.opening:
            return replace(self, node=parent)
        opening = replace(self.opening, decisions=decisions[:-1])
        return Cursor(self.node, opening, (decisions[-1], *self.undone_decisions))

    def earlier(self) -> Iterator["Cursor"]:
        """Yield the earlier moments, the latest first."""
        cursor = self.before()
        while cursor is not None:
            yield cursor
            cursor = cursor.before()
