"""SGF's nodes and properties. A point is two letters, from `aa` at the top left."""

import functools
import re
from collections.abc import Iterator
from string import ascii_lowercase

from engines.errors import printable, quote
from engines.games import Move
from engines.records.formats.reading import check_game_count, check_nesting

Property = tuple[str, str]

COLOURS = ("B", "W")
SECONDS_USED = "TU"
"""A private property of ours. The standard ones only tell the time that is left."""

_START = re.compile(r"\(\s*(?:\(\s*)*+;|\({100}")
_FALSE_ESCAPE = r"(?<=[^\x00-\x7f])\\(?=\][\s;()]*+(?:[A-Z]{1,2}\[[^\]\\]*+\]|\Z))"
"""Writers in Shift-JIS and GBK leave a character's second byte unescaped, be it a backslash."""
_TOKEN = re.compile(
    rf"(?:([A-Za-z]++)\s*+)?\[((?:[^\]\\]++|{_FALSE_ESCAPE}|\\.)*+)\]|([;()\[])|[A-Za-z]++",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\\n|\\(.)|\\\Z")


class SgfNode:
    __slots__ = ("children", "move", "properties")

    def __init__(self) -> None:
        self.move: Property | None = None
        self.properties: list[Property] = []
        self.children: list[SgfNode] = []

    def add_child(self) -> "SgfNode":
        self.children.append(SgfNode())
        return self.children[-1]

    def main_line(self) -> list["SgfNode"]:
        line = [self]
        while line[-1].children:
            line.append(line[-1].children[0])
        return line


def is_sgf(text: str) -> bool:
    return _START.search(text[:4000]) is not None


def declared_charset(content: bytes) -> str | None:
    """Not a UTF, which many programs declare whatever they write."""
    found = re.search(rb"CA\s*\[(?!utf)([\w-]{1,30})\]", content[:4000], re.IGNORECASE)
    return found[1].decode() if found else None


def parse(text: str) -> Iterator[tuple[SgfNode, str]]:
    """Each game's root, which has no move, and why the game breaks off if it does."""
    start = _START.search(text)
    assert start is not None
    forks: list[SgfNode] = []
    node, name, games, fault = SgfNode(), "", 0, "the file ends in the middle of the game"
    for token in _TOKEN.finditer(text, start.start()):
        word, value, mark = token.groups()
        if value is not None and forks:
            name = name if word is None else word if word in COLOURS else _short_name(word)
            value = _ESCAPE.sub(r"\1", value) if "\\" in value else value
            if name not in COLOURS:
                node.properties.append((name, value))
                continue
            # Some writers leave the semicolon out.
            if node.move is not None or node is forks[-1]:
                node = node.add_child()
            node.move = name, value
        elif mark == ";" and forks:
            node = node.add_child()
        elif mark == "(":
            node = node if forks else SgfNode()
            forks.append(node)
            check_nesting(len(forks))
        elif mark == ")" and forks:
            node = forks.pop()
            if not forks:
                games += 1
                check_game_count(games)
                yield node, ""
        elif mark == "[":
            fault = f"{quote(text[token.start() :], 12)} has no closing bracket"
            break
    if forks:
        yield forks[0], fault


@functools.cache
def points(size: int) -> dict[str, Move]:
    letters = list(enumerate(ascii_lowercase[:size]))
    return {x + y: Move(column, size - 1 - down) for column, x in letters for down, y in letters}


def written(properties: list[Property]) -> str:
    """The values of one name go together, since a node may have each name once."""
    values: dict[str, str] = {}
    for name, value in properties:
        text = "\n".join(map(printable, value.splitlines()))
        values[name] = values.get(name, "") + "[" + re.sub(r"[\]\\]", r"\\\g<0>", text) + "]"
    return "".join(name + value for name, value in values.items())


def _short_name(name: str) -> str:
    """Old files spell names out, as in `SiZe`, where only the capitals count."""
    return name.upper() if len(name) <= 2 else "".join(filter(str.isupper, name))
