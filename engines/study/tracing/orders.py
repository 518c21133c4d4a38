"""Orders to try moves in. They change how much alpha-beta skips, and never the value."""

from engines.errors import InputError, quote
from engines.games import Move, Position
from engines.textbook.evaluation import evaluation_of, lead
from engines.textbook.values import WIN, Order, leaf_value

ORDERS = ("reading", "best-first", "worst-first")


def order_named(name: str, game: str) -> Order:
    """Best and worst are by the game's evaluation of the position after each move."""
    if name not in ORDERS:
        raise InputError(f"unknown order {quote(name)}: choose from {', '.join(ORDERS)}")
    evaluation = evaluation_of(game)

    def merit(after: Position) -> float:
        if after.outcome is not None:
            return -WIN * leaf_value(after, 0, None)
        return -lead(evaluation.terms(after))

    def by_merit(position: Position) -> list[Move]:
        return sorted(
            evaluation.moves(position),
            key=lambda move: merit(position.play(move)),
            reverse=name == "best-first",
        )

    return evaluation.moves if name == "reading" else by_merit
