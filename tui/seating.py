"""Who takes the seats when a record is played on. It never brings a program of its own."""

from contextlib import suppress
from dataclasses import replace

from engines import InputError, Position, Side
from engines.bots import DEFAULT_OPPONENT, BotSpec
from engines.bots.trust import is_built_in, is_installed
from engines.records import HUMAN, GameRecord
from engines.records.record import UNKNOWN


def as_recorded(record: GameRecord) -> tuple[str, str] | None:
    """None if it is the game of someone other than a nameless human and our own bots."""
    first, second = (HUMAN if name == UNKNOWN else name for name in record.players)
    bots = {first, second} - {HUMAN}
    return (first, second) if all(is_built_in(bot, record.position.game) for bot in bots) else None


def anchored(record: GameRecord) -> GameRecord:
    """With its bots' files named in full, so that it can be continued from any folder."""
    with suppress(InputError):
        first, second = (str(BotSpec.parse(name).anchored()) for name in record.players)
        return replace(record, players=(first, second))
    return record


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
