"""A running commentary on a watched game, and what its two bots made of it."""

from engines.games import Side
from engines.records.tree import Node
from engines.study.hints import reason_for

_LEADS = ((0.95, "is winning"), (0.75, "is well ahead"), (0.6, "is a little ahead"))
_LEAST_SWING = 0.15


def comment_on(node: Node) -> str:
    """Return a comment like "e5 wins the centre board", if there is something plain to say."""
    if node.parent is None or node.move is None:
        return ""
    reason = reason_for(node.parent.position, node.move, node.note.win_in)
    return reason and f"{node.move} {reason}"


def standing(chances: float, names: tuple[str, str]) -> str:
    """Say who is ahead, from the first side's winning chances."""
    leader, lead = (names[0], chances) if chances >= 0.5 else (names[1], 1 - chances)
    return next((f"{leader} {words}" for least, words in _LEADS if lead >= least), "It is even")


def turn_of_the_tide(before: float, after: float, names: tuple[str, str]) -> str:
    """Say who is ahead now, if a move has changed that by much."""
    is_news = standing(before, names) != standing(after, names)
    return (
        f"{standing(after, names)} now" if is_news and abs(after - before) >= _LEAST_SWING else ""
    )


def opinions(end: Node, side: Side) -> list[float | None]:
    """Return a side's latest value after each move up to this node, as the first side sees it."""
    values: list[float | None] = []
    latest = None
    for node in end.path()[1:]:
        if node.position.turn is not side and node.note.score is not None:
            latest = node.note.score if side is Side.FIRST else -node.note.score
        values.append(latest)
    return values
