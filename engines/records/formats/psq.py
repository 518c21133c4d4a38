"""Piskvork's .psq: a header, `x,y,milliseconds` counted from 1 at the top left, then the names.

It records neither the rule nor, in a form that can be trusted, the result.
"""

import re

from engines.errors import RecordError, printable, quote
from engines.games import PASS, Move
from engines.records.formats.reading import Assumptions, FoundGame, play_gomoku, require_gomoku
from engines.records.record import UNKNOWN, GameRecord

_HEADER = re.compile(r"piskvorky\s+(\d{1,4})\s*x\s*(\d{1,4})\b", re.IGNORECASE)
_MOVE = re.compile(r"(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*(?:,\s*-?\d*\s*)?")
_CODE = re.compile(r"-?\d+(,.*)?")


def is_psq(text: str) -> bool:
    return text.lstrip()[:9].lower() == "piskvorky"


def read(text: str, assumed: Assumptions) -> list[FoundGame]:
    header, *lines = filter(None, map(str.strip, text.split("\n")))
    found = _HEADER.match(header)
    if found is None:
        raise RecordError(f"the first line, {quote(header)}, gives no board size")
    size, height = int(found[1]), int(found[2])
    if size != height:
        raise RecordError(f"the board is {size}x{height}, and only square ones are supported")
    moves: list[Move] = []
    while len(moves) < len(lines) and (square := _MOVE.fullmatch(lines[len(moves)])):
        moves.append(Move(int(square[1]) - 1, size - int(square[2])))
    trailer = lines[len(moves) :]
    # Past the two names, more moves mean that a move was mangled, not that the game was over.
    if any(map(_MOVE.fullmatch, trailer[2:] if len(trailer) > 3 else ())) or (
        trailer and re.match(r"\d+,", trailer[0])
    ):
        raise RecordError(f"move {len(moves) + 1}: {quote(trailer[0])} is not x,y or x,y,time")
    has_names = len(trailer) > 2 or (len(trailer) == 2 and not any(map(_CODE.fullmatch, trailer)))
    first, second = map(printable, trailer[:2] if has_names else (UNKNOWN, UNKNOWN))

    def load() -> GameRecord:
        return GameRecord(play_gomoku(moves, size, None, assumed.rule), (first, second))

    return [FoundGame(f"{first} v {second}", load)]


def write(record: GameRecord) -> str:
    require_gomoku(record, ".psq")
    position = record.position
    if position.start_board is not None:
        raise RecordError(".psq cannot hold a start board: write json or sgf")
    if PASS in position.moves:
        raise RecordError(".psq cannot hold a pass: write json or sgf")
    times = (round(1000 * (node.note.seconds or 0)) for node in record.cursor().path()[1:])
    # A name that looked like a move would be read back as one.
    names = (re.sub(r"^(?=[-\d]|$)", "_", printable(name).strip()) for name in record.shown_players)
    lines = (
        f"Piskvorky {position.size}x{position.size}, 11:11, 0",
        *(
            f"{move.column + 1},{position.size - move.row},{time}"
            for move, time in zip(position.moves, times, strict=True)
        ),
        *names,
        "-1",
    )
    return "\n".join(lines) + "\n"
