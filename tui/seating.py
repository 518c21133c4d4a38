"""Who takes the seats when a record is played on. It never brings a program of its own."""

from engines import Position, Side
from engines.bots import DEFAULT_OPPONENT
from engines.bots.trust import is_built_in, is_installed
from engines.records import HUMAN, GameRecord


def as_recorded(record: GameRecord) -> tuple[str, str]:
    """Our own bots keep their seats, and every other seat goes to a human."""
    first, second = (
        name if is_built_in(name, record.position.game) else HUMAN for name in record.players
    )
    return first, second


def to_play_on(record: GameRecord, position: Position, side: Side | None = None) -> GameRecord:
    """A human, by default on their old side, against the record's bot or else the usual one."""
    if side is None:
        if record.players == (HUMAN, HUMAN):
            return GameRecord(position)
        side = Side(record.players.index(HUMAN)) if HUMAN in record.players else position.turn
    bots = [
        name
        for name in (record.players[side.opponent], record.players[side])
        if is_installed(name, position.game)
    ]
    opponent = bots[0] if bots else DEFAULT_OPPONENT
    return GameRecord(position, (HUMAN, opponent) if side is Side.FIRST else (opponent, HUMAN))
