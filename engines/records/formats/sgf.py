"""Reads Gomoku from SGF. GM is ignored, since Gomoku programs write 1, 4 and 5 there."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from engines.errors import MalformedMoveError, RecordError, printable, quote
from engines.games import GAMES, PASS, Move, Outcome, Position, Side, new_game, start_of
from engines.records.formats.reading import Assumptions, FoundGame, size_remark, usual_size
from engines.records.formats.replaying import (
    Account,
    checked_variations,
    read_result,
    remarked,
    replay_under_best_rule,
    rule_in,
)
from engines.records.formats.sgf_syntax import (
    COLOURS,
    SECONDS_USED,
    Property,
    SgfNode,
    parse,
    points,
)
from engines.records.record import UNKNOWN, GameRecord, Remark
from engines.records.tree import Node, Note

_GOMOKU = GAMES["gomoku"]
_RULE_CODES = {"0": "freestyle", "1": "standard", "4": "renju", "rif": "renju"}
_STONES = {"AB": "X", "AW": "O", "AE": "."}
_READ = {*_STONES, "PL", "FF", "GM", "CA", "AP", "SZ", "RU", "PB", "PW", "DT", "RE", "GC", ""}
"""The properties that the record itself holds, and that are written anew from it."""
_NO_RESULT = ("", "?", "*", "void", "unknown")
_MILLISECONDS = re.compile(r"(\d{1,9}) ?ms")
_SECONDS = re.compile(r"\d{1,9}(\.\d*)?")


def read(text: str, assumed: Assumptions) -> list[FoundGame]:
    games = []
    for tree, fault in parse(text):
        for root in _starts(tree):
            line = root.main_line()
            moves = sum(node.move is not None for node in line)
            title = f"{' v '.join(_players(_facts(line)))}, {moves} move{'s' * (moves != 1)}"
            games.append(FoundGame(title, partial(_record, root, fault, assumed)))
    return games


def _starts(root: SgfNode) -> Iterator[SgfNode]:
    """A collection of problems sets up other stones in each branch, and each is a game."""
    pending = [(root, list[Property]())]
    while pending:
        node, inherited = pending.pop()
        head = _before_the_moves(node.main_line())
        for place, fork in enumerate(head):
            if len(fork.children) > 1 and all(map(_sets_up, fork.children)):
                shared = [one for above in head[: place + 1] for one in above.properties]
                pending += [(child, inherited + shared) for child in reversed(fork.children)]
                break
        else:
            node.properties[:0] = inherited
            yield node


def _sets_up(node: SgfNode) -> bool:
    return node.move is None and any(name in _STONES for name, _ in node.properties)


def _before_the_moves(line: list[SgfNode]) -> list[SgfNode]:
    return list(takewhile(lambda node: node.move is None, line))


def _facts(line: list[SgfNode]) -> dict[str, str]:
    return dict(reversed([one for node in line for one in node.properties]))


def _players(facts: dict[str, str]) -> tuple[str, str]:
    black, white = (printable(facts.get(key, "")).strip() or UNKNOWN for key in ("PB", "PW"))
    return black, white


def _record(root: SgfNode, fault: str, assumed: Assumptions) -> GameRecord:
    line, remarks = root.main_line(), list[Remark]()
    facts = _facts(line)
    # A set-up may share its node with the first move.
    head = line[: len(_before_the_moves(line)) + 1]
    size = _size(facts["SZ"]) if "SZ" in facts else assumed.size or _size_in_use(line)
    if "SZ" not in facts and not assumed.size:
        remarks.append(size_remark(size))
    board = _start_board(head, size)
    turn = _first_turn(head, board, remarks)
    stated, said = facts.get("RU", "").strip(), facts.get("RE", "").strip()
    rule = stated.lower() if stated.lower() in _GOMOKU.rules else _RULE_CODES.get(stated.lower())
    if stated and not (rule or rule_in(stated)):
        remarks.append(Remark(f"{quote(stated)}, in RU, is not a rule that inarow knows"))
    if (result := read_result(said)) is None and said.lower() not in _NO_RESULT:
        remarks.append(Remark(f"its result, {quote(said)}, cannot be read"))
    has_passes = "renju" in (rule, rule_in(stated), assumed.rule)
    if not (has_passes and (facts.get("AP") == "inarow" or not _is_decisive(result))):
        _drop_closing_passes(line, size, remarks)
    moves, bad_move = _main_moves(line, len(head), size, turn)
    account = Account(moves, bad_move or fault, result, rule, [stated, facts.get("EV", "")])

    def start_under(rule: str | None) -> Position:
        return new_game("gomoku", size=size, rule=rule, board=board, turn=turn)

    record = replay_under_best_rule(_GOMOKU, start_under, account, assumed.rule)
    tree, faults = _tree(root, head, record.position)
    date, comment = printable(facts.get("DT", "")), facts.get("GC", "")
    record = replace(record, players=_players(facts), date=date, comment=comment, tree=tree)
    return checked_variations(remarked(record, *remarks), faults)


def _is_decisive(result: Outcome | None) -> bool:
    return result is not None and result.winner is not None


def _size(text: str) -> int:
    found = re.fullmatch(r"(\d{1,4})(?::\1)?", text.strip())
    if found is None or int(found[1]) not in _GOMOKU.sizes:
        raise RecordError(f"SZ[{printable(text[:20])}] is not a square board of 5 to 26 points")
    return int(found[1])


def _size_in_use(line: list[SgfNode]) -> int:
    values = [node.move[1] for node in line if node.move]
    values += [value for node in line for name, value in node.properties if name in _STONES]
    letters = re.findall(
        "[a-z]", "".join(value for value in map(str.lower, values) if value != "tt")
    )
    return usual_size(ord(max(letters, default="a")) - ord("a") + 1)


def _point(value: str, size: int) -> Move:
    if move := points(size).get(value) or points(size).get(value.strip().lower()):
        return move
    is_far = re.fullmatch("[a-z]{2}", value.strip().lower())
    problem = f"is off the {size}x{size} board" if is_far else "is not a point"
    raise MalformedMoveError(f"{quote(value)} {problem}")


def _is_pass(value: str, size: int) -> bool:
    return value.strip().lower() in (("", "tt") if size < 20 else ("",))


def _move(node: SgfNode, size: int, turn: Side) -> Move:
    assert node.move is not None
    colour, value = node.move
    if colour != COLOURS[turn]:
        raise MalformedMoveError(f"it is not {_GOMOKU.marks[turn.opponent]}'s turn")
    return points(size).get(value) or (PASS if _is_pass(value, size) else _point(value, size))


def _check_no_set_up(node: SgfNode) -> None:
    for name, _ in node.properties:
        if name in _STONES:
            raise MalformedMoveError(f"it changes stones with {name} in the middle of the game")


def _start_board(head: list[SgfNode], size: int) -> str:
    rows = [["."] * size for _ in range(size)]
    for name, value in (one for node in head for one in node.properties):
        if name in _STONES and value.strip():
            try:
                columns, lines = zip(*(_point(end, size) for end in value.split(":")), strict=True)
            except MalformedMoveError as error:
                raise RecordError(f"{name}: {error}") from None
            for row in rows[min(lines) : max(lines) + 1]:
                for column in range(min(columns), max(columns) + 1):
                    row[column] = _STONES[name]
    return "/".join(map("".join, reversed(rows)))


def _first_turn(head: list[SgfNode], board: str, remarks: list[Remark]) -> Side:
    """Whoever makes the first move; without one, whoever PL names."""
    named = _facts(head).get("PL", "").strip().upper()[:1].translate({49: "B", 50: "W"})
    colour = head[-1].move[0] if head[-1].move else named
    if colour in COLOURS:
        turn = Side(COLOURS.index(colour))
        if named in COLOURS and named != colour:
            remarks.append(Remark(f"PL names {named}, but {_GOMOKU.marks[turn]} moves first"))
        return turn
    lead = board.count("X") - board.count("O")
    if lead not in (0, 1):
        remarks.append(Remark(f"it names no side to move, and {_GOMOKU.marks[lead > 0]} was taken"))
    return Side(lead > 0)


def _drop_closing_passes(line: list[SgfNode], size: int, remarks: list[Remark]) -> None:
    """Other programs mark a game's end with them."""
    played = [node for node in reversed(line) if node.move]
    closing = list(takewhile(lambda node: node.move and _is_pass(node.move[1], size), played))
    for node in closing:
        node.move = None
    if closing:
        remarks.append(Remark("a pass after the last stone was taken as the end of the game"))


def _main_moves(line: list[SgfNode], head: int, size: int, turn: Side) -> tuple[list[Move], str]:
    """Up to the first that cannot be read, with why it cannot."""
    moves = []
    try:
        for place, node in enumerate(line):
            if place >= head:
                _check_no_set_up(node)
            if node.move is not None:
                moves.append(_move(node, size, turn))
                turn = turn.opponent
    except MalformedMoveError as error:
        return moves, str(error)
    return moves, ""


def _tree(root: SgfNode, head: list[SgfNode], end: Position) -> tuple[Node, list[str]]:
    """Its variations are not refereed yet. Those that cannot even be read are told of."""
    tree, size, faults = Node.root(start_of(end)), end.size, []
    last, main_line = tree.follow(end.moves), set(root.main_line())
    pending = [(root, tree, tree.position.turn)]
    while pending:
        source, node, turn = pending.pop()
        try:
            if source.properties and source not in head:
                _check_no_set_up(source)
            if source.move is not None:
                if node is last and source in main_line:
                    continue
                node, turn = node.follow([_move(source, size, turn)]), turn.opponent
        except MalformedMoveError as error:
            faults += [str(error)] * (source not in main_line)
            continue
        if source.properties:
            node.note = _noted(node.note, source.properties, size)
        for child in reversed(source.children):
            pending.append((child, node, turn))
    return tree, faults


def _noted(note: Note, properties: Sequence[Property], size: int) -> Note:
    """A node without a move adds to the one before it."""
    comments, labels = list(filter(None, [note.comment])), dict(note.labels or ())
    others, seconds = list(note.sgf or ()), note.seconds
    for name, value in properties:
        point, _, label = value.partition(":")
        if name == "C" and (time := _MILLISECONDS.fullmatch(value)):
            seconds = int(time[1]) / 1000  # As c-gomoku-cli writes it.
        if name == "C":
            comments += [value] * bool(value.strip() and value not in comments)
        elif name == "LB" and point.lower() in points(size):
            labels[points(size)[point.lower()]] = label
        elif name == SECONDS_USED and _SECONDS.fullmatch(value):
            seconds = float(value)
        elif name not in _READ:
            others.append((name, value))
    return Note(
        seconds,
        comment="\n".join(comments) or None,
        labels=tuple(labels.items()) or None,
        sgf=tuple(dict.fromkeys(others)) or None,
    )
