"""Even openings, dealt from the books that `inarow train openings` writes."""

import functools
from dataclasses import replace
from pathlib import Path
from random import Random

from engines.errors import GameOptionError
from engines.games import GAMES, Move, Position, parse_moves
from engines.games.notation import images
from engines.games.opening import Opening
from engines.records import GameRecord


def book(game: str, rule: str | None) -> list[list[Move]]:
    """Return the openings of the rule `balanced`, for the game's default size."""
    return read_book(GAMES[game].book_file("balanced", rule))


@functools.cache
def read_book(path: Path) -> list[list[Move]]:
    return [parse_moves(line) for line in path.read_text().splitlines()]


def centred(moves: list[Move], start: Position) -> list[Move]:
    shift = start.size // 2 - GAMES[start.game].default_size // 2
    return [move.shifted(shift, shift) for move in moves]


def deal(start: Position, moves: list[Move], random: Random) -> Position:
    """Return one of a book's openings, turned or mirrored at random."""
    symmetry = random.randrange(8)
    return start.play_all(images(move, start.size)[symmetry] for move in centred(moves, start))


def is_dealt(start: Position, rule: str) -> bool:
    """Return whether the rule deals the first moves.

    Raise an InputError if it does not suit the start.
    """
    Opening(rule).fitted_to(start)
    rules = GAMES[start.game].opening_rules
    if rule not in rules or rules[rule].procedure is not None:
        return False
    if start.moves:
        raise GameOptionError(
            f"the opening rule {rule} deals the first moves, so none can be given"
        )
    return True


def with_opening(record: GameRecord, random: Random) -> GameRecord:
    """Return a game that is about to start, with any moves that its opening rule deals."""
    start, rule = record.position, record.opening.rule
    if not is_dealt(start, rule):
        return replace(record, opening=record.opening.fitted_to(start))
    position = deal(start, random.choice(book(start.game, start.rule)), random)
    return replace(record, position=position, opening=Opening(rule, dealt=len(position.moves)))
