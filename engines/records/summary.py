"""What a list shows of a game. It is read without replaying the moves, which is slow."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from engines.games import Outcome, Side
from engines.records.record import HUMAN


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
        if self.outcome is None or (side := self.humans_side) is None:
            return None
        if self.outcome.winner is None:
            return Standing.DRAWN
        return Standing.WON if self.outcome.winner is side else Standing.LOST


def record_against_bots(summaries: Iterable[Summary]) -> dict[str, Counter[Standing]]:
    """The most played opponent first."""
    results: dict[str, Counter[Standing]] = defaultdict(Counter)
    for summary in summaries:
        if (standing := summary.standing) and summary.opponent:
            results[summary.opponent][standing] += 1
    return dict(sorted(results.items(), key=lambda item: -item[1].total()))
