"""What a move of a watched game did, and what its two bots made of the game."""

from engines.games import Side
from engines.records.tree import Node
from engines.study.hints import reason_for


def comment_on(node: Node) -> str:
    """Return a comment like "e5 wins the centre board", or nothing if there is nothing plain to
    say.
    """
    if node.parent is None or node.move is None:
        return ""
    reason = reason_for(node.parent.position, node.move, node.note.win_in)
    return reason and f"{node.move} {reason}"


def opinions(end: Node, side: Side) -> list[float | None]:
    """Return a side's latest value after each move up to this node, as the first side sees it."""
    values: list[float | None] = []
    latest = None
    for node in end.path()[1:]:
        if node.position.turn is not side and node.note.score is not None:
            latest = node.note.score if side is Side.FIRST else -node.note.score
        values.append(latest)
    return values
