"""What a match tells its listeners. Each event is sent after the match has changed."""

from dataclasses import dataclass

from engines.games import Outcome, Position, Side
from engines.play.seats import Seat
from engines.play.snapshot import Offer
from engines.records import GameRecord


@dataclass(frozen=True)
class Played:
    """A move or a choice was made, or several moves were played out."""

    position: Position


@dataclass(frozen=True)
class Rewound:
    """Moves were taken back or redone."""

    position: Position


@dataclass(frozen=True)
class Ended:
    """The game is over. If a move ended it, this follows that move's event."""

    outcome: Outcome
    is_counted: bool


@dataclass(frozen=True)
class Offered:
    offer: Offer


@dataclass(frozen=True)
class Declined:
    offer: Offer


@dataclass(frozen=True)
class Seated:
    side: Side
    seat: Seat


@dataclass(frozen=True)
class Paused:
    """The match was paused or resumed."""

    is_paused: bool


@dataclass(frozen=True)
class Noted:
    """The record changed off the board: help was taken, a clock stopped, or the game was kept."""


@dataclass(frozen=True)
class Abandoned:
    """A game was left unfinished for the next one."""

    record: GameRecord


@dataclass(frozen=True)
class Started:
    record: GameRecord


Event = (
    Played | Rewound | Ended | Offered | Declined | Seated | Paused | Noted | Abandoned | Started
)
