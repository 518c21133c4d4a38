"""Who plays. A seat is not a colour: an opening rule may exchange those."""

import functools
import re
from contextlib import suppress
from dataclasses import dataclass, replace

from engines.bots import DEFAULT_OPPONENT, BotSpec, resolve
from engines.bots.catalog import built_in_bots
from engines.bots.info import SWITCH
from engines.bots.naming import short_name
from engines.bots.profile import look_up_proof
from engines.bots.spec import FILE_OPTIONS, name_in
from engines.bots.trust import is_built_in, is_installed
from engines.errors import InputError
from engines.games import Position, Side
from engines.games.opening import FREE
from engines.records.record import HUMAN, UNKNOWN, GameRecord, Help
from engines.search import Limit

FRIEND = "friend"
"""A user asks for a person elsewhere by this word, where they would name a bot."""


@dataclass(frozen=True)
class PersonSeat:
    name: str = ""

    @property
    def player(self) -> str:
        return HUMAN

    @property
    def shown_name(self) -> str:
        return self.name


@dataclass(frozen=True)
class RemoteSeat(PersonSeat):
    """A person who plays from elsewhere, and so cannot see what the other one is shown."""


@dataclass(frozen=True)
class BotSeat:
    spec: str

    @property
    def player(self) -> str:
        return self.spec

    @property
    def name(self) -> str:
        return name_in(self.spec)

    @property
    def shown_name(self) -> str:
        return short_name(self.spec)


Seat = PersonSeat | BotSeat


def seats_in(record: GameRecord) -> list[Seat]:
    """Return the record's seats, by side."""
    return [
        PersonSeat(name) if player == HUMAN else BotSeat(player)
        for player, name in zip(record.players, record.names, strict=True)
    ]


@functools.lru_cache(maxsize=1000)
def normalise_spec(player: str) -> str:
    """Return one spelling for all that mean the same bot: `Master:time=2.0` is `master:time=2`."""
    with suppress(InputError):
        spec = BotSpec.parse(player)
        is_ours = any(info.name == spec.name.lower() for info in built_in_bots())
        options = {
            key: value if key in FILE_OPTIONS else re.sub(r"^(\d+)\.0+$", r"\1", value)
            for key, value in sorted(spec.options.items())
        }
        return str(BotSpec(spec.name.lower() if is_ours else spec.name, options))
    return player


def player_named(text: str, limit: Limit | None = None) -> str:
    """Return `human`, or a spec as it is recorded. A bot that can take the limit is held to it."""
    if text.strip().lower() == HUMAN:
        return HUMAN
    info = resolve(text).info
    spec = replace(BotSpec.parse(text), name=info.name)
    return normalise_spec(str(spec.with_limit(limit) if limit and info.takes_limit else spec))


def unbeatable_warning(record: GameRecord) -> str:
    """Return a warning if the first seat has a master that will play by a proof, or nothing."""
    start, first = record.position, BotSpec.parse(record.players[0])
    if first.name != "master" or record.opening.rule != FREE or look_up_proof(start) is None:
        return ""
    if "weights" in first.options or not SWITCH.convert(first.options.get("proof", "true")):
        return ""
    return f"master as {start.marks[0]} cannot be beaten without an opening rule."


def anchored(record: GameRecord) -> GameRecord:
    """Return the record with its bots' files named in full, so that any folder will do."""
    with suppress(InputError):
        first, second = (str(BotSpec.parse(name).anchored()) for name in record.players)
        ending = record.first_ending and anchored(record.first_ending)
        return replace(record, players=(first, second), first_ending=ending)
    return record


def _as_recorded(record: GameRecord) -> tuple[str, str] | None:
    """Return a file's players if they are humans and our own bots.

    A file must start nothing else.
    """
    first, second = (HUMAN if name == UNKNOWN else normalise_spec(name) for name in record.players)
    bots = {first, second} - {HUMAN}
    return (first, second) if all(is_built_in(bot, record.position.game) for bot in bots) else None


def taken_over(record: GameRecord, limit: Limit | None) -> GameRecord | None:
    """Return a file's game as one to play on, or None if it is one to replay or to study."""
    players = _as_recorded(record)
    is_a_study = record.is_annotated and record.helps is None and not record.undone
    if record.outcome is not None or players is None or is_a_study:
        return None
    first, second = (player_named(player, limit) for player in players)
    # The file may be a copy of a game that is in the library, or has already ended once.
    helps = (record.helps or frozenset()) | {Help.RETRY if record.first_ending else Help.SET_UP}
    return replace(record, players=(first, second), helps=helps, first_ending=None)


def to_play_on(record: GameRecord, position: Position, side: Side | None = None) -> GameRecord:
    """Seat a human, by default on their old side, against the record's bot or the usual one."""
    retry = GameRecord(
        position,
        helps=frozenset([Help.RETRY]),
        opening=replace(record.opening.up_to(position), dealt=0),
    )
    if side is None:
        if record.players == (HUMAN, HUMAN):
            return replace(retry, names=record.names)
        side = Side(record.players.index(HUMAN)) if HUMAN in record.players else position.turn
    players = map(normalise_spec, (record.players[side.opponent], record.players[side]))
    opponent = next(
        (name for name in players if is_installed(name, position.game)), DEFAULT_OPPONENT
    )
    return replace(retry, players=(HUMAN, opponent) if side is Side.FIRST else (opponent, HUMAN))
