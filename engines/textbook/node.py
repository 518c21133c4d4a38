"""The tree that MCTS grows, and the result that is read from it."""

from dataclasses import dataclass, field

from engines.games import Move
from engines.search import Candidate, SearchResult
from engines.textbook.values import Line


@dataclass(slots=True)
class Node:
    visits: int = 0
    reward: int = 0
    """It counts wins less losses, for the side that moved into this position."""
    children: dict[Move, "Node"] = field(default_factory=dict)
    untried: list[Move] | None = None
    """It is None until a simulation first goes on from here."""

    @property
    def mean(self) -> float:
        return self.reward / self.visits

    def ranked_moves(self) -> list[Move]:
        """Return the most visited moves first, since a mean of few visits is mostly luck."""
        children = self.children
        return sorted(children, key=lambda move: (-children[move].visits, -children[move].reward))

    def expected_line(self) -> Line:
        if not self.children:
            return ()
        move = self.ranked_moves()[0]
        return (move, *self.children[move].expected_line())

    def height(self) -> int:
        return max((1 + child.height() for child in self.children.values()), default=0)


def result_from(root: Node) -> SearchResult:
    ranked = ((move, root.children[move]) for move in root.ranked_moves())
    candidates = [
        Candidate(move, child.mean, child.visits, line=(move, *child.expected_line()))
        for move, child in ranked
    ]
    return SearchResult.ranking(candidates, root.height(), root.visits)
