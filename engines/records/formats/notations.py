"""Other programs' ways to write a list of moves. One text may be legal in several."""

import re
from collections.abc import Callable
from contextlib import suppress

from engines.errors import IllegalMoveError
from engines.games import Move, Position
from engines.games.ultimate import Ultimate
from engines.games.ultimate_boards import move_at

Notation = Callable[[str, Position], list[Move]]
"""Raises ValueError for a text of another shape."""

_NUMBERS = re.compile(r"[-+\d\s,;()\[\]]*")
_LETTER_PAIRS = re.compile(r"(?:[\s,;]*+[a-i]{2})*+[\s,;]*+")


def readings(text: str, start: Position) -> dict[str, list[Move]]:
    """By the notation's name, the likeliest first."""
    found = {}
    for name, read in NOTATIONS.get(start.game, {}).items():
        with suppress(ValueError):
            found[name] = read(text, start)
    return {name: moves for name, moves in found.items() if moves}


def offsets(text: str, start: Position) -> list[Move]:
    """Gomocup's openings: right and down from the centre."""
    middle = start.size // 2
    return [Move(middle + x, start.size - 1 - middle - y) for x, y in _pairs(_numbers(text))]


def _numbers(text: str, least: int = -99, most: int = 99) -> list[int]:
    numbers = list(map(int, re.findall(r"[-+]?\d+", text)))
    if not _NUMBERS.fullmatch(text) or not all(least <= number <= most for number in numbers):
        raise ValueError(text)
    return numbers


def _pairs(numbers: list[int]) -> list[tuple[int, int]]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _digits(text: str) -> list[int]:
    """Also with nothing between them, as in `44 33`."""
    return _numbers(re.sub(r"\d", r"\g<0> ", text), least=0)


def _row_column(text: str, start: Position) -> list[Move]:
    """CodinGame's referee tells whoever opens that the last move was `-1 -1`."""
    pairs = _pairs(_digits(re.sub(r"^\s*-1[\s,]+-1", "", text)))
    return [Move(column, start.size - 1 - row) for row, column in pairs]


def _cell_numbers(text: str, start: Position) -> list[Move]:
    return [Move.from_cell(number - 1, 3) for number in _numbers(text, 1, 9)]


def _board_cell(text: str, start: Position) -> list[Move]:
    if "9" in text:
        raise ValueError(text)
    return [move_at(*pair) for pair in _pairs(_digits(text))]


def _letters(text: str, start: Position) -> list[Move]:
    if not _LETTER_PAIRS.fullmatch(text):
        raise ValueError(text)
    places = [ord(letter) - ord("a") for letter in re.findall("[a-i]", text)]
    return [move_at(*pair) for pair in _pairs(places)]


def _indexes(text: str, start: Position) -> list[Move]:
    return [move_at(*divmod(number, 9)) for number in _numbers(text, 0, 80)]


def _actions(text: str, start: Position) -> list[Move]:
    """OpenSpiel's: the cell alone, or on a free move the board and then the cell."""
    assert isinstance(start, Ultimate)
    position, board, moves = start, start.forced_board, []
    actions = iter(_numbers(text, 0, 8))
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


def _squares(text: str, start: Position) -> list[Move]:
    """The Gomocup protocol's."""
    return [Move(x, start.size - 1 - y) for x, y in _pairs(_numbers(text, least=0))]


NOTATIONS: dict[str, dict[str, Notation]] = {
    "tictactoe": {"cells": _cell_numbers, "row-column": _row_column},
    "ultimate": {
        "row-column": _row_column,
        "board-cell": _board_cell,
        "ultimattt": _letters,
        "openspiel": _actions,
        "uttt.ai": _indexes,
    },
    "gomoku": {"x-y": _squares, "offsets": offsets},
}
