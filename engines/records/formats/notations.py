"""What the numeric notations of all games share. One text may be legal in several of them."""

import re
from contextlib import suppress

from engines.errors import IllegalMoveError
from engines.games import Move, Position
from engines.records.formats.reading import conventions_of

_NUMBERS = re.compile(r"[-+\d\s,;()\[\]]*")


def readings(text: str, start: Position) -> dict[str, list[Move]]:
    """Return the moves that each of the game's notations makes of the text, the likeliest first."""
    found = {}
    for name, read in conventions_of(start.game).notations.items():
        with suppress(ValueError):
            found[name] = read(text, start)
    return {name: moves for name, moves in found.items() if moves}


def legal_count(start: Position, moves: list[Move]) -> int:
    """Return how many of the moves can be played before the first illegal one."""
    position = start
    with suppress(IllegalMoveError):
        for move in moves:
            position = position.play(move)
    return len(position.moves) - len(start.moves)


def offsets(text: str, start: Position) -> list[Move]:
    """Read pairs of steps right and down from the centre, as in Gomocup's openings."""
    middle = start.size // 2
    return [Move(middle + x, start.size - 1 - middle - y) for x, y in pairs_of(numbers_in(text))]


def row_column(text: str, start: Position) -> list[Move]:
    """Read rows and columns from the top left. CodinGame starts such a list with `-1 -1`."""
    pairs = pairs_of(digits_in(re.sub(r"^\s*-1[\s,]+-1", "", text)))
    return [Move(column, start.size - 1 - row) for row, column in pairs]


def numbers_in(text: str, least: int = -99, most: int = 99) -> list[int]:
    """Raise a ValueError unless the text holds only numbers in this range."""
    numbers = list(map(int, re.findall(r"[-+]?\d+", text)))
    if not _NUMBERS.fullmatch(text) or not all(least <= number <= most for number in numbers):
        raise ValueError(text)
    return numbers


def digits_in(text: str) -> list[int]:
    """Return each digit as a number, even with nothing between them, as in `44 33`."""
    return numbers_in(re.sub(r"\d", r"\g<0> ", text), least=0)


def pairs_of(numbers: list[int]) -> list[tuple[int, int]]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))
