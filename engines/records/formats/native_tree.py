"""The keys of a JSON record that hold the tree. Variations lie side by side, so none is deep."""

import functools
from contextlib import suppress
from typing import Any

from engines.errors import MalformedMoveError, RecordError, quote
from engines.games import Move, Position
from engines.games.grid import cell_numbers
from engines.games.notation import parse_move
from engines.records.prospect import Prospect
from engines.records.tree import NO_NOTE, Node, Note

_PLAIN_KEYS: dict[str, tuple[type, ...]] = {
    "seconds": (int, float),
    "depth": (int,),
    "nodes": (int,),
    "score": (int, float),
    "win_in": (int,),
    "comment": (str,),
}
_text_of = functools.cache(str)


def tree_keys(end: Node) -> dict[str, Any]:
    """For the line that ends at this node, and everything that branches off it."""
    lines, variations = [end.path()], []
    for number, line in enumerate(lines):
        for after, (node, following) in enumerate(zip(line, [*line[1:], None], strict=True)):
            for child in node.children:
                if child is not following:
                    lines.append([child, *child.continuation()])
                    moves = [_text_of(step.move) for step in lines[-1]]
                    place = {"line": number, "after": after + (number > 0)}
                    variations.append(place | {"moves": moves} | _notes_key(lines[-1]))
    keys = {"start_note": _note_to_json(lines[0][0].note), "variations": variations}
    return _notes_key(lines[0][1:]) | {key: value for key, value in keys.items() if value}


def read_moves(texts: list[Any], start: Position) -> tuple[list[Move], str]:
    """Up to the first that cannot be read, with why it cannot."""
    moves, known = list[Move](), _known_moves(start.size)
    for text in texts:
        if not isinstance(text, str):
            return moves, f"{quote(text)} is not a move"
        try:
            moves.append(known.get(text) or start.parse(text))
        except ValueError as error:
            return moves, str(error)
    return moves, ""


def read_tree(main_line: list[Node], data: dict[str, Any], *, is_whole: bool) -> list[str]:
    """The variations are not refereed yet. Returns why some could not even be read."""
    lines, faults, root = [main_line], list[str](), main_line[0]
    root.note = _note_from_json(data.get("start_note"))
    _read_notes(main_line, data)
    variations = data.get("variations")
    for variation in variations if isinstance(variations, list) else ():
        match variation:
            case {"line": int(number), "after": int(after), "moves": [*texts]}:
                if not (0 <= number < len(lines) and 0 <= after < len(lines[number])):
                    if is_whole and not faults:
                        raise RecordError("a variation branches off a move that is not there")
                    lines.append([])
                    continue
                moves, fault = read_moves(texts, root.position)
                lines.append([lines[number][after]])
                for move in moves:
                    lines[-1].append(lines[-1][-1].follow([move]))
                _read_notes(lines[-1], variation)
                faults += [fault] * bool(fault)
    return faults


@functools.cache
def _known_moves(size: int) -> dict[str, Move]:
    return {str(move): move for move in cell_numbers(size)}


def _notes_key(nodes: list[Node]) -> dict[str, Any]:
    notes = [_note_to_json(node.note) for node in nodes]
    return {"notes": notes} if any(notes) else {}


def _note_to_json(note: Note) -> dict[str, Any]:
    if note is NO_NOTE:
        return {}
    found = note.review
    data = vars(note) | {
        "labels": note.labels and {str(move): text for move, text in note.labels},
        "review": found
        and {
            "line": list(map(str, found.line)),
            "chances": round(found.chances, 4),
            "win_in": found.win_in,
        },
    }
    return {key: value for key, value in data.items() if value is not None}


def _read_notes(line: list[Node], data: dict[str, Any]) -> None:
    notes = data.get("notes")
    for node, note in zip(line[1:], notes if isinstance(notes, list) else (), strict=False):
        node.note = _note_from_json(note)


def _note_from_json(data: object) -> Note:
    if not data or not isinstance(data, dict):
        return NO_NOTE
    values = {key: data[key] for key in data if _fits(key, data[key])}
    with suppress(MalformedMoveError):
        if isinstance(labels := data.get("labels"), dict):
            values["labels"] = tuple((parse_move(move), str(text)) for move, text in labels.items())
        values["review"] = _review(data.get("review"))
    if isinstance(others := data.get("sgf"), list):
        values["sgf"] = tuple(filter(None, map(_sgf_property, others)))
    return Note(**values)


def _review(data: object) -> Prospect | None:
    match data:
        case {
            "line": [*texts],
            "chances": int() | float() as chances,
            "win_in": int() | None as win_in,
        } if texts and 0 <= chances <= 1:
            return Prospect(tuple(parse_move(str(text)) for text in texts), chances, win_in)
    return None


def _sgf_property(data: object) -> tuple[str, str] | None:
    match data:
        case [str(name), str(value)] if name.isascii() and name.isalpha() and name.isupper():
            return name, value
    return None


def _fits(key: str, value: Any) -> bool:
    is_finite = isinstance(value, str) or (isinstance(value, int | float) and abs(value) < 1e18)
    return type(value) in _PLAIN_KEYS.get(key, ()) and is_finite
