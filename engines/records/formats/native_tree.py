"""The keys of a JSON record that hold the tree. Variations lie side by side, so none is deep."""

from collections.abc import Iterable
from typing import Any

from engines.errors import IllegalMoveError, MalformedMoveError, RecordError
from engines.games import Move
from engines.records.tree import Node, Note

_NOTE_KINDS: dict[str, tuple[type, ...]] = {
    "seconds": (int, float),
    "depth": (int,),
    "nodes": (int,),
    "score": (int, float),
    "win_in": (int,),
    "comment": (str,),
}


def tree_keys(end: Node) -> dict[str, Any]:
    """For the line that ends at this node, and everything that branches off it."""
    lines, variations = [end.path()], []
    for number, line in enumerate(lines):
        for after, node in enumerate(line):
            for child in node.children:
                if line[after + 1 : after + 2] != [child]:
                    lines.append([child, *child.continuation()])
                    moves = [str(step.move) for step in lines[-1]]
                    place = {"line": number, "after": after + (number > 0)}
                    variations.append(place | {"moves": moves} | _notes_key(lines[-1]))
    return _notes_key(lines[0][1:]) | ({"variations": variations} if variations else {})


def play_line(node: Node, moves: Iterable[Move | str]) -> list[Node]:
    """This node, and the one after each move. An error gives the refused move's place."""
    line = [node]
    for number, move in enumerate(moves, 1):
        try:
            line.append(line[-1].play(move))
        except (IllegalMoveError, MalformedMoveError) as error:
            raise RecordError(f"move {number}: {error}") from None
    return line


def read_tree(main_line: list[Node], data: dict[str, Any]) -> None:
    lines = [main_line]
    _read_notes(main_line, data)
    variations = data.get("variations")
    for variation in variations if isinstance(variations, list) else ():
        match variation:
            case {"line": int(number), "after": int(after), "moves": [*moves]}:
                if not (0 <= number < len(lines) and 0 <= after < len(lines[number])):
                    raise RecordError("a variation branches off a move that is not there")
                lines.append(play_line(lines[number][after], moves))
                _read_notes(lines[-1], variation)


def _notes_key(nodes: list[Node]) -> dict[str, Any]:
    notes = [
        {key: value for key, value in vars(node.note).items() if value is not None}
        for node in nodes
    ]
    return {"notes": notes} if any(notes) else {}


def _read_notes(line: list[Node], data: dict[str, Any]) -> None:
    notes = data.get("notes")
    for node, note in zip(line[1:], notes if isinstance(notes, list) else (), strict=False):
        if isinstance(note, dict):
            node.note = Note(**{key: note[key] for key in note if _fits(key, note[key])})


def _fits(key: str, value: Any) -> bool:
    is_finite = isinstance(value, str) or (isinstance(value, int | float) and abs(value) < 1e18)
    return type(value) in _NOTE_KINDS.get(key, ()) and is_finite
