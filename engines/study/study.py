"""A game being studied: a cursor on its tree, and the changes that can be made there."""

from collections.abc import Iterable
from dataclasses import replace

from engines.games import Move
from engines.games.opening import Opening
from engines.records import GameRecord
from engines.records.tree import Node


class Study:
    def __init__(self, record: GameRecord, *, is_fixed: bool) -> None:
        """If the game was really played, it `is_fixed`: whatever is added to it is a variation."""
        self.is_fixed = is_fixed
        self.node = self.end = record.cursor()
        self.end.follow(record.undone).promote()
        self.record = replace(record, tree=self.root)

    @property
    def root(self) -> Node:
        return self.node.path()[0]

    @property
    def line(self) -> list[Node]:
        """Return the line through the cursor, to the end of the game or else of the variation."""
        if self.is_on_main_line:
            return self.end.path()
        return [*self.node.path(), *self.node.continuation()]

    @property
    def is_on_main_line(self) -> bool:
        return self.node in self.end.path()

    @property
    def main_ply(self) -> int:
        """Return where the cursor is on the main line, or left it."""
        return len(set(self.node.path()) & set(self.end.path())) - 1

    def step(self, plies: int) -> None:
        line = self.line
        if self.node is self.end and plies == 1:
            line += self.end.children[:1]
        self.node = line[max(0, min(len(line) - 1, line.index(self.node) + plies))]

    def switch_variation(self, step: int) -> bool:
        """Go to another move at the latest fork, or else at the next.

        Return False if there is none.
        """
        for node in (*reversed(self.node.path()), *self.node.children[:1]):
            if node.parent is not None and len(siblings := node.parent.children) > 1:
                self.node = siblings[(siblings.index(node) + step) % len(siblings)]
                return True
        return False

    def add(self, moves: Iterable[Move], start: Node, *, extends: bool = True) -> bool:
        """Add moves and put the cursor after them.

        Return whether anything has changed.

        Past its end they lengthen a game that is open to that, unless `extends` is false.
        """
        extends = extends and not (self.is_fixed or self.record.verdict or self.record.undone)
        added = start.position.play_all(moves).moves[len(start.position.moves) :]
        is_new, node = False, start
        for move in added:
            is_last = extends and node is self.end
            is_new = is_new or is_last or node.child(move) is None
            node = node.follow([move])
            if is_last:
                node.promote()
                self.end, self.record = node, replace(self.record, position=node.position)
        self.node = node
        return is_new

    def write(self, comment: str) -> None:
        self.node.note = replace(self.node.note, comment=comment.strip() or None)

    @property
    def promotion_changes_the_game(self) -> bool:
        fork = self._latest_fork()
        return fork is None or fork.parent in self.end.path()

    def promote(self) -> None:
        """Make the cursor's branch the first at its fork. It is then the main line, or nearer."""
        changes_the_game = self.promotion_changes_the_game
        if (fork := self._latest_fork()) and fork.parent:
            fork.parent.children.remove(fork)
            fork.parent.children.insert(0, fork)
        if changes_the_game:
            self._follow_main_line()

    def delete(self) -> None:
        """Delete the move at the cursor, and all that follows it."""
        if (parent := self.node.parent) is not None:
            changes_the_game = self.is_on_main_line
            parent.children.remove(self.node)
            self.node, self.record = parent, replace(self.record, undone=())
            if changes_the_game:
                self._follow_main_line()

    def copy(self) -> "Study":
        """Return a study that is free to change, with the cursor in the same place."""
        node = self.node.copy()
        study = Study(replace(self.record, tree=node.path()[0]), is_fixed=False)
        study.node = node
        return study

    def _latest_fork(self) -> Node | None:
        """Return the latest move on the way here that is not the first choice."""
        path = reversed(self.node.path())
        return next((one for one in path if one.parent and one.parent.children[0] is not one), None)

    def _follow_main_line(self) -> None:
        """The result and the opening's decisions belonged to the moves that were there."""
        *_, self.end = self.root, *self.root.continuation()
        self.record = replace(
            self.record,
            position=self.end.position,
            verdict=None,
            undone=(),
            opening=Opening(),
            first_ending=None,
        )
