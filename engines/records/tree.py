"""The game tree. Undo, replay and review are each a node of it, used as a cursor."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from engines.games import Move, Position


@dataclass(frozen=True)
class Note:
    """What is known about one move."""

    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None
    score: float | None = None
    """As the mover saw it, like `win_in`."""
    win_in: int | None = None
    comment: str | None = None


class Node:
    """A position, and the move that led to it. The first child continues the main line."""

    def __init__(self, parent: "Node | None", move: Move | None, position: Position | None) -> None:
        self.parent, self.move, self._position = parent, move, position
        self.children: list[Node] = []
        self.note = Note()

    @classmethod
    def root(cls, start: Position) -> "Node":
        return cls(None, None, start)

    @property
    def position(self) -> Position:
        """Worked out when first needed, since a Renju position is slow to referee."""
        if self._position is None:
            for node in self.path():
                if node._position is None:
                    assert node.parent is not None
                    assert node.move is not None
                    node._position = node.parent.position.play(node.move)
        assert self._position is not None
        return self._position

    def path(self) -> list["Node"]:
        """From the root to this node."""
        nodes = [self]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(parent)
        return nodes[::-1]

    def continuation(self) -> Iterator["Node"]:
        """The main line after this node."""
        node = self
        while node.children:
            node = node.children[0]
            yield node

    def play(self, move: Move | str) -> "Node":
        """The child for a move, which must be legal. A new one starts a variation."""
        position = self.position.play(move)
        child = self.follow(position.moves[-1:])
        child._position = child._position or position
        return child

    def follow(self, moves: Iterable[Move]) -> "Node":
        """The node after moves that are known to be legal, added if need be."""
        node = self
        for move in moves:
            child = next((child for child in node.children if child.move == move), None)
            if child is None:
                child = Node(node, move, None)
                node.children.append(child)
            node = child
        return node

    def promote(self) -> None:
        """Make the way to this node the main line."""
        for node in self.path()[1:]:
            assert node.parent is not None
            node.parent.children.remove(node)
            node.parent.children.insert(0, node)

    def __reduce__(self) -> tuple[Any, ...]:
        """Flat, since a long game is deeper than pickle can recurse."""
        nodes, rows = [self.path()[0]], []
        for number, node in enumerate(nodes):
            nodes += node.children
            rows += [(number, child.move, child.note) for child in node.children]
        return _unpickle, (nodes[0].position, rows, nodes.index(self))


def _unpickle(start: Position, rows: list[tuple[int, Move, Note]], wanted: int) -> Node:
    nodes = [Node.root(start)]
    for parent, move, note in rows:
        nodes.append(nodes[parent].follow([move]))
        nodes[-1].note = note
    return nodes[wanted]
