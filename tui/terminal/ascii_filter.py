"""`--ascii`: replaces every drawing character on its way to the terminal."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_REPLACEMENTS = {
    "-": "─═╌┄▔–—",
    "=": "━╸",
    "|": "│┃║╎┆▕▏▎▊",
    "X": "●✕",
    "O": "○",
    "x": "×",
    "?": "◌",
    "*": "•◆╋",
    "@": "◇",
    ".": "·…░",
    "<": "‹←◂≤",
    ">": "›→▸▶❯≥",
    "^": "↑▴",
    "v": "↓▾",
    "/": "╱",
    "\\": "╲",
    "_": "▁",
    "E": "⏎",
    "> ": "🔎",
}
_BOX_DRAWING, _BLOCKS, _BRAILLE = (
    range(0x2500, 0x2580),
    range(0x2580, 0x25A0),
    range(0x2800, 0x2900),
)
_TABLE = (
    dict.fromkeys(_BOX_DRAWING, "+")
    | dict.fromkeys(_BLOCKS, "#")
    | dict.fromkeys(_BRAILLE, "*")
    | {ord(glyph): plain for plain, glyphs in _REPLACEMENTS.items() for glyph in glyphs}
)


def to_ascii(text: str) -> str:
    """Keep the width, so a bound gets its equals sign only where a space makes room."""
    return text.replace("≤ ", "<=").replace("≥ ", ">=").translate(_TABLE)


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]
