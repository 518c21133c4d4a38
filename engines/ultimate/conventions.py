"""How other programs write down a game of Ultimate."""

import re

from engines.errors import IllegalMoveError
from engines.games import Move, Position, new_game
from engines.records.formats.notations import (
    digits_in,
    legal_count,
    numbers_in,
    pairs_of,
    row_column,
)
from engines.records.formats.reading import Conventions
from engines.ultimate.boards import foreign_board, move_at
from engines.ultimate.position import Ultimate

_LETTER_PAIRS = re.compile(r"(?:[\s,;]*+[a-i]{2})*+[\s,;]*+")
_LEAST_TO_TELL = 5
"""This many moves rarely obey the forced boards by chance."""


def _board_cell(text: str, start: Position) -> list[Move]:
    if "9" in text:
        raise ValueError(text)
    return [move_at(*pair) for pair in pairs_of(digits_in(text))]


def _letters(text: str, start: Position) -> list[Move]:
    if not _LETTER_PAIRS.fullmatch(text):
        raise ValueError(text)
    places = [ord(letter) - ord("a") for letter in re.findall("[a-i]", text)]
    return [move_at(*pair) for pair in pairs_of(places)]


def _indexes(text: str, start: Position) -> list[Move]:
    return [move_at(*divmod(number, 9)) for number in numbers_in(text, 0, 80)]


def _actions(text: str, start: Position) -> list[Move]:
    """Read OpenSpiel's actions: the cell alone, or on a free move the board and then the cell."""
    assert isinstance(start, Ultimate)
    position, board, moves = start, start.forced_board, []
    actions = iter(numbers_in(text, 0, 8))
    for action in actions:
        if board is None:
            board = action
            continue
        moves.append(move_at(board, action))
        try:
            position = position.play(moves[-1])
        except IllegalMoveError:
            # The rest cannot be placed, but must count against this reading.
            return moves + [moves[-1] for _ in actions]
        board = position.forced_board
    if board != position.forced_board:
        raise ValueError(text)
    return moves


def _obeys_the_forced_boards(moves: list[Move]) -> bool:
    """Only the first moves must, so that a later slip is reported and not read as another game."""
    needed = min(len(moves), _LEAST_TO_TELL + 1)
    return len(moves) >= _LEAST_TO_TELL and legal_count(new_game(Ultimate.game), moves) >= needed


CONVENTIONS = Conventions(
    notations={
        "row-column": row_column,
        "board-cell": _board_cell,
        "ultimattt": _letters,
        "openspiel": _actions,
        "uttt.ai": _indexes,
    },
    may_be_this_game=_obeys_the_forced_boards,
    is_board=lambda text: foreign_board(text) is not None,
)
