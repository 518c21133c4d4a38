"""What a list shows of a game. It is read without replaying the moves, which is slow."""

from enum import StrEnum
from typing import NamedTuple

from engines.games import Outcome, Side
from engines.records.record import HUMAN, is_counted


class Standing(StrEnum):
    """How a game went for the one human in it."""

    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


class Summary(NamedTuple):
    key: str
    game: str
    players: tuple[str, str]
    move_count: int
    outcome: Outcome | None
    date: str
    names: tuple[str, str] = ("", "")
    helps: frozenset[str] | None = None
    moves_hash: int = 0
    """Equal for games with the same start and moves, within one run of the program."""

    @property
    def shown_players(self) -> tuple[str, str]:
        return self.names[0] or self.players[0], self.names[1] or self.players[1]

    @property
    def counted_outcome(self) -> Outcome | None:
        return self.outcome if is_counted(self.helps) else None

    @property
    def humans_side(self) -> Side | None:
        """None unless one human faced one bot."""
        return Side(self.players.index(HUMAN)) if self.players.count(HUMAN) == 1 else None

    @property
    def opponent(self) -> str | None:
        side = self.humans_side
        return None if side is None else self.players[side.opponent]

    @property
    def standing(self) -> Standing | None:
        outcome, side = self.counted_outcome, self.humans_side
        return None if outcome is None or side is None else standing_in(outcome, side)


def standing_in(outcome: Outcome, side: Side) -> Standing:
    if outcome.winner is None:
        return Standing.DRAWN
    return Standing.WON if outcome.winner is side else Standing.LOST
