"""The project's own record format: one JSON object for a game. docs/records.md describes it."""

import json
import re
from dataclasses import replace
from functools import partial
from itertools import accumulate, takewhile
from typing import Any

from engines.errors import GameOptionError, InputError, RecordError, printable, quote
from engines.games import PASS, Outcome, Position, Side, new_game
from engines.records.formats import native_match
from engines.records.formats.fields import NewerRecordError, optional, pair, required
from engines.records.formats.native_tree import read_moves, read_tree, tree_keys
from engines.records.formats.reading import (
    DEEPEST_NESTING,
    FoundGame,
    check_game_count,
    check_nesting,
)
from engines.records.formats.replaying import RECORDED, Account, checked_variations, replay
from engines.records.record import HUMAN, GameRecord
from engines.records.summary import Summary
from engines.records.tree import Node

VERSION = 2
"""The newest that can be read."""

_WINNERS = {"first": Side.FIRST, "second": Side.SECOND, "draw": None}

_WHOLE_LINE = re.compile(r'^\{"version".*\}$', re.MULTILINE)
_JSON_START = re.compile(r"\s*+(\{\s*+[\"'}]|\{\s*+\w*+\s*+(:|$)|\[\s*+([][{]|$))")
_DECODER = json.JSONDecoder()
_VALUE_START = re.compile(r"\S")
_NOT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++', re.DOTALL)


def to_json(record: GameRecord) -> dict[str, Any]:
    data = _game_keys(record) | tree_keys(record.cursor().follow(record.undone))
    return data | ({"first_ending": _game_keys(record.first_ending)} if record.first_ending else {})


def _game_keys(record: GameRecord) -> dict[str, Any]:
    position, outcome = record.position, record.outcome
    results = {side: name for name, side in _WINNERS.items()}
    data = {
        "version": _version_needed(record),
        "game": position.game,
        "options": {"size": position.size, "rule": position.rule},
        "board": position.start_board,
        "marks": list(position.marks),
        "players": list(record.players),
        "moves": list(map(str, position.moves)),
        "result": outcome and results[outcome.winner],
        "reason": outcome and outcome.reason,
        "date": record.date,
        "comment": record.comment,
    }
    undone = {"undone": list(map(str, record.undone))} if record.undone else {}
    turn = {} if position.start_turn is None else {"turn": position.start_turn.name.lower()}
    return data | turn | undone | native_match.match_keys(record)


def _version_needed(record: GameRecord) -> int:
    """A reader of version 1 would call a pass or Ultimate's board damage, and ignore the rest."""
    position = record.position
    has_pass = PASS in position.moves + record.undone
    is_in_opening = record.outcome is None and not record.opening.is_over(position)
    is_new_start = position.start_turn is not None or (
        position.game == "ultimate" and position.start_board
    )
    return 2 if has_pass or is_in_opening or is_new_start else 1


def write(record: GameRecord) -> str:
    """One line, so that a file can hold a game on each."""
    return json.dumps(to_json(record)) + "\n"


def read(text: str) -> GameRecord:
    """One of our own, in which a bad move is damage."""
    record = from_json(_only_value(text))
    for remark in record.remarks:
        if remark.is_fault:
            raise RecordError(remark.text.partition(";")[0])
    return record


def is_json(text: str) -> bool:
    return _JSON_START.match(text) is not None


def read_all(text: str) -> list[FoundGame]:
    """One record, a list of them, or one after another as the arena writes them."""
    lines = list(filter(str.strip, text.split("\n")))
    if len(lines) > 1 and all(line[0] == "{" for line in lines) and _WHOLE_LINE.search(text):
        check_game_count(len(lines))
        return list(map(_game_on_line, lines))
    values = _values(text)
    if len(values) == 1 and isinstance(values[0], list):
        values = values[0]
    if not values:
        raise RecordError("it holds no game")
    check_game_count(len(values))
    return [FoundGame(_title(value), partial(from_json, value)) for value in values]


def _game_on_line(line: str) -> FoundGame:
    """A line that was cut off, as when the arena is killed, spoils no other."""
    try:
        title = _title(_only_value(line))
    except RecordError:
        title = "damaged"
    return FoundGame(title, lambda: from_json(_only_value(line)))


def summarise(key: str, text: str) -> Summary:
    data = _checked(_only_value(text))
    return Summary(
        key,
        _empty_board(data).game,
        pair(data, "players") or (HUMAN, HUMAN),
        len(required(data, "moves", list)),
        _verdict(data),
        printable(optional(data, "date", str) or ""),
        native_match.names_in(data),
        native_match.helps_in(data),
        hash((str(data.get("board")), *map(str, data["moves"]))),
    )


def _values(text: str) -> list[Any]:
    if text.count("[") + text.count("{") > DEEPEST_NESTING:
        brackets = _NOT_BRACKETS.sub("", text)
        check_nesting(max(accumulate(1 if char in "[{" else -1 for char in brackets), default=0))
    values: list[Any] = []
    place = 0
    while start := _VALUE_START.search(text, place):
        try:
            value, place = _DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise RecordError(f"not valid JSON: {error}") from None
        values.append(value)
        check_game_count(len(values))
    return values


def _only_value(text: str) -> object:
    values = _values(text)
    if len(values) != 1:
        raise RecordError(f"it holds {len(values)} records, not one")
    return values[0]


def _title(data: object) -> str:
    players = data.get("players") if isinstance(data, dict) else None
    return printable(" v ".join(map(str, players[:2]))) if isinstance(players, list) else ""


def _checked(data: object) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise RecordError("a record must be a JSON object")
    data = _with_small_keys(data)
    version = required(data, "version", int)
    if version > VERSION:
        raise NewerRecordError(f"record version {quote(version)} needs a newer inarow")
    return data


def _with_small_keys(data: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in data.items()}


def from_json(value: object) -> GameRecord:
    data = _checked(value)
    try:
        record = _read_game(data, Node.root(_start(data)))
    except RecordError:
        raise
    except InputError as error:
        raise RecordError(str(error)) from None
    if isinstance(ending := data.get("first_ending"), dict) and "moves" in ending:
        assert record.tree is not None
        return replace(record, first_ending=_read_game(ending, record.tree))
    return record


def _empty_board(data: dict[str, Any]) -> Position:
    options = _with_small_keys(optional(data, "options", dict) or {})
    rule = optional(options, "rule", str)
    try:
        return new_game(
            required(data, "game", str).lower(),
            size=optional(options, "size", int),
            rule=rule and rule.lower(),
        )
    except GameOptionError as error:
        raise NewerRecordError(f"{error}; it may need a newer inarow") from None


def _start(data: dict[str, Any]) -> Position:
    empty, options = _empty_board(data), _with_small_keys(data.get("options") or {})
    turn = optional(data, "turn", str)
    return new_game(
        empty.game,
        size=options.get("size"),
        rule=empty.rule,
        board=optional(data, "board", str),
        first_mark=(pair(data, "marks") or (None,))[0],
        turn=None if turn is None else Side.named(turn),
    )


def _read_game(data: dict[str, Any], root: Node) -> GameRecord:
    moves, bad_move = read_moves(required(data, "moves", list), root.position)
    record = replay(root.position, Account(moves, bad_move, _verdict(data)))
    position, is_whole = record.position, len(record.position.moves) == len(data["moves"])
    undone, bad_move = read_moves(
        optional(data, "undone", list) or [] if is_whole else [], position
    )
    line = root.follow([*position.moves, *undone]).path()
    faults = [bad_move] * bool(bad_move) + read_tree(line, data, is_whole=is_whole and not bad_move)
    record = checked_variations(replace(record, tree=root), faults)
    redone = takewhile(
        lambda node: node.parent and node in node.parent.children, line[len(position.moves) + 1 :]
    )
    return replace(
        record,
        players=pair(data, "players") or (HUMAN, HUMAN),
        date=printable(optional(data, "date", str) or ""),
        comment=optional(data, "comment", str) or "",
        undone=tuple(undone[: len(list(redone))]),
        names=native_match.names_in(data),
        helps=native_match.helps_in(data),
        score=native_match.score_in(data),
        opening=native_match.opening_in(data, position),
        clock=native_match.clock_in(data),
    )


def _verdict(data: dict[str, Any]) -> Outcome | None:
    result = (optional(data, "result", str) or "").lower()
    if not result:
        return None
    if result not in _WINNERS:
        raise RecordError(f"result must be {', '.join(_WINNERS)} or null, not {quote(result)}")
    return Outcome(_WINNERS[result], printable(optional(data, "reason", str) or RECORDED))
