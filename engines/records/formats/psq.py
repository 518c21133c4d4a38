"""Piskvork's files. A .psq has a header, `x,y,milliseconds` from 1 at the top left, and the names.

An older .rec has the names first, counts from 0, and has no header. Neither states its rule.
Gomocup's judge adds a line like `2,Renju`: the winner's place in the pairing, which is no colour,
or 0 for a draw, and the tournament's name.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from engines.errors import RecordError, printable, quote
from engines.games import GAMES, PASS, Move, Outcome, new_game
from engines.records.formats.reading import Assumptions, FoundGame, require_gomoku, size_remark
from engines.records.formats.replaying import RECORDED, Account, remarked, replay_under_best_rule
from engines.records.record import UNKNOWN, GameRecord, Remark
from engines.records.tree import Note

_HEADER = re.compile(r"piskvorky\s+(\d{1,4})\s*x\s*(\d{1,4})\b", re.IGNORECASE)
_MOVE = re.compile(r"(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*(?:,\s*(-?\d{0,12})\s*)?")
_CODE = re.compile(r"-?\d+(,.*)?")
_JUDGES_LINE = re.compile(r"([012])\s*,\s*([^\d\s].*)")
_REC_SIZE = 20


def is_psq(text: str) -> bool:
    return text.lstrip()[:9].lower() == "piskvorky"


def is_rec(text: str) -> bool:
    lines = _lines(text[:4000])[:3]
    shapes = [_MOVE.fullmatch(line) is not None for line in lines]
    return shapes == [False, False, True] and lines[2].count(",") == 2 and "#" not in text[:1]


def read(text: str, assumed: Assumptions) -> list[FoundGame]:
    header, *lines = _lines(text)
    found = _HEADER.match(header)
    if found is None:
        raise RecordError(f"the first line, {quote(header)}, gives no board size")
    size, height = int(found[1]), int(found[2])
    if size != height:
        raise RecordError(f"the board is {size}x{height}, and only square ones are supported")
    squares = _squares(lines)
    trailer = lines[len(squares) :]
    judged = _JUDGES_LINE.fullmatch(trailer[-1]) if trailer else None
    trailer = trailer[: -1 if judged else None]
    # Past the two names, more moves mean that a move was mangled, not that the game was over.
    later = [at for at, line in enumerate(trailer) if at > 1 and _MOVE.fullmatch(line)]
    is_mangled = bool(trailer) and bool(
        (later and len(trailer) > 3) or re.match(r"\d+[,;]", trailer[0])
    )
    names = [line for line in trailer[is_mangled:] if not _MOVE.fullmatch(line)]
    has_names = len(names) > 2 or (len(names) == 2 and not any(map(_CODE.fullmatch, names)))
    first, second = map(printable, names[:2] if has_names else (UNKNOWN, UNKNOWN))
    account = Account(
        [Move(int(one[1]) - 1, size - int(one[2])) for one in squares],
        _not_a_move(trailer[0]) if is_mangled else "",
        Outcome(None, RECORDED) if judged and judged[1] == "0" else None,
        clues=[judged[2]] if judged else [],
    )

    def load() -> GameRecord:
        record = _record(account, size, squares, (first, second), assumed)
        said = Remark("it says that one side won, but not which, so it has no result")
        return remarked(record, said if judged and record.outcome is None else None)

    return [FoundGame(f"{first} v {second}", load)]


def read_rec(text: str, assumed: Assumptions) -> list[FoundGame]:
    one, other, *lines = _lines(text)
    size, squares, players = (
        assumed.size or _REC_SIZE,
        _squares(lines),
        (printable(one), printable(other)),
    )
    rest = [line for line in lines[len(squares) :] if not line.lstrip("-").isdecimal()]
    moves = [Move(int(square[1]), size - 1 - int(square[2])) for square in squares]
    account = Account(moves, _not_a_move(rest[0]) if rest else "")

    def load() -> GameRecord:
        record = _record(account, size, squares, players, assumed)
        return remarked(record, None if assumed.size else size_remark(size))

    return [FoundGame(" v ".join(players), load)]


def _lines(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split("\n"))))


def _squares(lines: list[str]) -> list[re.Match[str]]:
    return list(filter(None, takewhile(bool, map(_MOVE.fullmatch, lines))))


def _not_a_move(line: str) -> str:
    return f"{quote(line)} is not x,y or x,y,time"


def _record(
    account: Account,
    size: int,
    squares: Sequence[re.Match[str]],
    players: tuple[str, str],
    assumed: Assumptions,
) -> GameRecord:
    record = replay_under_best_rule(
        GAMES["gomoku"],
        lambda rule: new_game("gomoku", size=size, rule=rule),
        account,
        assumed.rule,
    )
    root, *line = record.cursor().path()
    for node, square in zip(line, squares, strict=False):
        if (square[3] or "").isdecimal() and int(square[3]):
            node.note = Note(seconds=int(square[3]) / 1000)
    return replace(record, players=players, tree=root)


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
