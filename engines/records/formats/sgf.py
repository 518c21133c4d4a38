"""SGF for Gomoku. A point is two letters, column then row, from `aa` at the top left.

Only the main line is read. GM is ignored, since Gomoku programs write 1, 4 and 5 there.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from string import ascii_lowercase

from engines.errors import RecordError, printable, quote
from engines.games import GAMES, PASS, Move, Outcome, Side, start_of
from engines.records.formats.reading import (
    Assumptions,
    FoundGame,
    check_game_count,
    check_nesting,
    play_gomoku,
    require_gomoku,
)
from engines.records.record import UNKNOWN, GameRecord

Property = tuple[str, str]

_START = re.compile(r"\(\s*(?:\(\s*)*+;|\({100}")
_TOKEN = re.compile(
    r"([A-Za-z]++)\s*+(?=\[)|\[((?:[^\]\\]++|\\.)*+)\]|([()\[])|[A-Za-z]++", re.DOTALL
)
_RULE_NAMES = {"0": "freestyle", "1": "standard", "4": "renju", "rif": "renju"}
_RESULTS = {"B": Side.FIRST, "W": Side.SECOND, "0": None, "D": None}


def is_sgf(text: str) -> bool:
    return _START.search(text[:4000]) is not None


def declared_charset(content: bytes) -> str | None:
    found = re.search(rb"CA\s*\[([\w-]{1,30})\]", content[:4000], re.IGNORECASE)
    return found[1].decode() if found else None


def without_false_escapes(content: bytes) -> bytes:
    """In Shift-JIS and GBK, a character's second byte can be a backslash, and so hide a `]`."""
    return re.sub(rb"(?<=[\x81-\xfe])\\(?=\]\s*(?:[;()]|[A-Z]{1,2}\[))", b"?", content)


def read(text: str, assumed: Assumptions) -> list[FoundGame]:
    start = _START.search(text)
    assert start is not None
    games = []
    for line in _main_lines(text[start.start() :]):
        moves = sum(name in ("B", "W") for name, _ in line)
        title = f"{' v '.join(_players(dict(line)))}, {moves} move{'s' * (moves != 1)}"
        games.append(FoundGame(title, partial(_record, line, assumed)))
        check_game_count(len(games))
    return games


def _main_lines(text: str) -> Iterator[list[Property]]:
    """The main line takes the first branch at every fork, so it ends at the first `)`."""
    depth, name, is_main = 0, "", True
    line: list[Property] = []
    for token in _TOKEN.finditer(text):
        if token[1]:
            name = _short_name(token[1])
        elif token[2] is not None:
            if is_main and depth:
                line.append((name, re.sub(r"\\\n|\\(.)", r"\1", token[2])))
        elif token[3] == "(":
            depth += 1
            check_nesting(depth)
        elif token[3] == ")" and depth:
            depth, is_main = depth - 1, False
            if depth == 0:
                yield line
                line, is_main = [], True
        elif token[3] == "[":
            raise RecordError(f"the value of {quote(name)} has no closing bracket")
    if depth:
        raise RecordError("it ends in the middle of a game")


def _short_name(name: str) -> str:
    """Old files spell names out, as in `SiZe`, where only the capitals count."""
    return name.upper() if len(name) <= 2 else "".join(filter(str.isupper, name))


def _players(values: dict[str, str]) -> tuple[str, str]:
    black, white = (printable(values.get(key, "")).strip() or UNKNOWN for key in ("PB", "PW"))
    return black, white


def _record(line: list[Property], assumed: Assumptions) -> GameRecord:
    values = dict(reversed(line))
    size = _size(values["SZ"]) if "SZ" in values else assumed.size or GAMES["gomoku"].default_size
    board, stated_turn = _start_board(line, size), _stated_turn(line)
    if board is None and stated_turn is Side.SECOND:
        board = "/".join(["." * size] * size)
    turn = Side(board.count("X") > board.count("O")) if board else Side.FIRST
    turn = turn if stated_turn is None else stated_turn
    played = [(name, value.strip()) for name, value in line if name in ("B", "W")]
    rule = values.get("RU", "").strip().lower()
    stated_rule = rule if rule in GAMES["gomoku"].rules else _RULE_NAMES.get(rule)
    # Other programs close a game with empty moves, which are no passes.
    has_passes = stated_rule == "renju"
    while played and played[-1][1] == "" and not (has_passes and values.get("AP") == "inarow"):
        played.pop()
    moves = []
    for number, (colour, value) in enumerate(played, 1):
        if colour != "BW"[turn]:
            raise RecordError(
                f"move {number}: it is not {GAMES['gomoku'].marks[turn.opponent]}'s turn"
            )
        moves.append(PASS if has_passes and not value else _point(value, size, f"move {number}"))
        turn = turn.opponent
    position = play_gomoku(moves, size, stated_rule, assumed.rule, board, stated_turn)
    result = values.get("RE", "").strip().upper()
    verdict = None
    if position.outcome is None and result[:1] in _RESULTS:
        verdict = Outcome(
            _RESULTS[result[0]], "resignation" if result[1:3] == "+R" else "recorded result"
        )
    return GameRecord(
        position, _players(values), verdict, printable(values.get("DT", "")), values.get("GC", "")
    )


def _stated_turn(line: list[Property]) -> Side | None:
    """PL, unless the first move says otherwise."""
    setup = dict(takewhile(lambda one: one[0] not in ("B", "W"), line))
    colour = setup.get("PL", "").strip().upper()
    first_mover = next((name for name, _ in line if name in ("B", "W")), colour)
    return Side("BW".index(colour)) if colour in ("B", "W") and colour == first_mover else None


def _size(text: str) -> int:
    found = re.fullmatch(r"(\d{1,4})(?::\1)?", text.strip())
    if found is None or int(found[1]) not in GAMES["gomoku"].sizes:
        raise RecordError(f"SZ[{printable(text[:20])}] is not a square board of 5 to 26 points")
    return int(found[1])


def _point(value: str, size: int, where: str) -> Move:
    if not re.fullmatch(r"[a-z]{2}", value.lower()):
        raise RecordError(f"{where}: {quote(value)} is not a point")
    column, row = map(ascii_lowercase.index, value.lower())
    if max(column, row) >= size:
        raise RecordError(f"{where}: {quote(value)} is off the {size}x{size} board")
    return Move(column, size - 1 - row)


def _start_board(line: list[Property], size: int) -> str | None:
    cells, has_moved = ["."] * size**2, False
    for name, value in line:
        has_moved = has_moved or name in ("B", "W")
        if name in ("AB", "AW", "AE"):
            if has_moved:
                raise RecordError(f"it changes stones with {name} in the middle of the game")
            cells[_point(value.strip(), size, name).cell(size)] = {"AB": "X", "AW": "O", "AE": "."}[
                name
            ]
    rows = ("".join(cells[start : start + size]) for start in range(0, size**2, size))
    return "/".join(rows) if set(cells) != {"."} else None


def write(record: GameRecord) -> str:
    require_gomoku(record, "SGF")
    position, start, outcome = record.position, start_of(record.position), record.outcome

    def point(move: Move) -> str:
        if move == PASS:
            return "[]"
        return f"[{ascii_lowercase[move.column]}{ascii_lowercase[position.size - 1 - move.row]}]"

    result = ""
    if outcome is not None:
        how = "R" if outcome.reason == "resignation" else ""
        result = "0" if outcome.winner is None else f"{'BW'[outcome.winner]}+{how}"
    black, white = record.shown_players
    facts = {"RU": position.rule or "", "PB": black, "PW": white}
    facts |= {"DT": record.date[:10], "RE": result, "GC": record.comment}
    root = f"FF[4]GM[4]CA[UTF-8]AP[inarow]SZ[{position.size}]"
    root += "".join(f"{name}[{_escaped(value)}]" for name, value in facts.items() if value)
    for side in Side:
        if stones := [
            Move.from_cell(cell, start.size)
            for cell, holder in enumerate(start.cells)
            if holder is side
        ]:
            root += f"A{'BW'[side]}{''.join(map(point, stones))}"
    if start.start_turn is not None:
        root += f"PL[{'BW'[start.start_turn]}]"
    moves = (
        f";{'BW'[(start.turn + ply) % 2]}{point(move)}" for ply, move in enumerate(position.moves)
    )
    return f"(;{root}\n{''.join(moves)})\n"


def _escaped(text: str) -> str:
    return re.sub(r"[\]\\]", r"\\\g<0>", "\n".join(map(printable, text.splitlines())))
