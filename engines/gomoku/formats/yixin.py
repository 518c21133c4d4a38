"""Reads Yixin-Board's .sav: the height, the width, the number of moves, and a line for each.

A move is its row and its column, counted from 0 at the top left.
"""

import re
from functools import partial

from engines.errors import RecordError
from engines.games import GAMES, PASS, Move, new_game
from engines.records.formats.reading import Assumptions, FoundGame, check_line_count
from engines.records.formats.replaying import ParsedGame, replay_under_best_rule

_START = re.compile(
    r"\s*(\d\d?)\s*\n\s*(\d\d?)\s*\n\s*(\d{1,4})\s*?(?:\n\s*-?\d+[ \t]+-?\d|\n\s*\Z|\Z)"
)
_MOVE = re.compile(r"(-?\d{1,4})\s+(-?\d{1,4})")


def is_sav(text: str) -> bool:
    found = _START.match(text[:200])
    if found is None or int(found[1]) not in GAMES["gomoku"].sizes:
        return False
    # Three numbers alone are as likely to be moves in another notation.
    return len(found[0].split()) > 3 or (found[1] == found[2] and int(found[3]) == 0)


def read(text: str, assumed: Assumptions) -> list[FoundGame]:
    check_line_count(text)
    height, width, count, *lines = (line.strip() for line in text.split("\n") if line.strip())
    if int(height) != int(width):
        raise RecordError(f"the board is {width}x{height}, and only square ones are supported")
    size, moves, fault = int(height), list[Move](), ""
    for line in lines:
        if (found := _MOVE.fullmatch(line)) is None:
            fault = "its line is not a row and a column"
            break
        row, column = int(found[1]), int(found[2])
        moves.append(PASS if column == -1 else Move(column, size - 1 - row))
    if len(lines) != int(count):
        fault = fault or f"the file announces {count} moves, but has {len(lines)}"
    load = partial(
        replay_under_best_rule,
        GAMES["gomoku"],
        lambda rule: new_game("gomoku", size=size, rule=rule),
        ParsedGame(moves, fault),
        assumed.rule,
    )
    return [FoundGame(f"{len(moves)} moves", load)]
