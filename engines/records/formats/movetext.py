"""One game's moves in our own notation, with numbers, a result, comments and variations."""

import re

from engines.errors import MalformedMoveError, RecordError, quote
from engines.games import PASS, Move
from engines.games.notation import parse_move
from engines.records.formats.reading import MOST_MOVES
from engines.records.formats.replaying import ParsedGame
from engines.records.record import Remark

LONGEST_GAME = 100_000
"""A game's text may have this many characters."""
RESULT = re.compile(r"(?<![^\s,;])(1[-–]0|0[-–]1|1/2[-–]1/2|½[-–]½|0\.5[-–]0\.5|\*)(?![^\s,;])")
NUMBER = re.compile(r"(?<!\S)\d++[.)](?!\d)")
ANY_MOVE = re.compile(r"[a-z]\d|pass")

_ASIDE = re.compile(r"\{[^{}]*+\}|\((?:[^()]++|\([^()]*+\))*+\)")
"""It matches a comment in braces, or a variation in round brackets."""
_LONE_DASH = re.compile(r"(?<=\d)[ \t]++([-–—]++)(?=[ \t]++[a-z]\d)")
_ITEM = re.compile(
    r"""(?P<number>\d++)(?P<dot>[.):]?)
      | (?P<dashes>(?<![^\s.,;])--(?![^\s,;]))
      | (?P<move>[a-z]\d+|pass|[^\s,;:._|/!?"'()\[\]–—-]+)""",
    re.VERBOSE,
)


def check_length(text: str) -> None:
    if len(text) > LONGEST_GAME:
        raise RecordError(f"one game takes up over {LONGEST_GAME:,} characters")


def without_numbers(text: str) -> str:
    return NUMBER.sub(" ", text)


def without_asides(text: str) -> tuple[str, Remark | None]:
    """Return the main line, unless all of the moves are in brackets."""
    main_line = _ASIDE.sub(" ", text)
    if main_line == text or not ANY_MOVE.search(main_line):
        return text, None
    return main_line, Remark("what it has in brackets is left out")


def read_moves(text: str) -> ParsedGame:
    """Return the moves up to the first that cannot be read, or that the numbers show is missing."""
    dashes = [found for found in _LONE_DASH.finditer(text) if found[1] != "--"]
    # Between all moves, or within each pair, a dash is only punctuation.
    if dashes and 2 * len(dashes) < len(ANY_MOVE.findall(text)) - 1:
        before = read_moves(text[: dashes[0].start()])
        doubt = f"{quote(dashes[0][1])} may be a pass: write pass, or leave it out"
        return ParsedGame(before.moves, before.bad_move or doubt)
    moves: list[Move] = []
    numbering = _Numbering()
    try:
        for item in _ITEM.finditer(text):
            if item["number"]:
                numbering.check(item["number"], len(moves), has_dot=bool(item["dot"]))
            else:
                moves.append(PASS if item["dashes"] else parse_move(item["move"]))
            if len(moves) > MOST_MOVES:
                break
    except MalformedMoveError as error:
        return ParsedGame(moves, str(error))
    return ParsedGame(moves)


class _Numbering:
    """A number that is out of step is a move without its letter, or follows a missing one.

    Either way, every later move would go to the wrong side.
    """

    def __init__(self) -> None:
        self._first = 1

    def check(self, text: str, moves_so_far: int, *, has_dot: bool) -> None:
        number = int(text[:9])
        if moves_so_far == 0 and (has_dot or number in (0, 1)):
            self._first = number
            return
        # The numbers count moves or pairs, and a list that starts late may start in mid-pair.
        steps = {moves_so_far, moves_so_far // 2}
        if self._first > 1:
            steps.add((moves_so_far + 1) // 2)
        if number - self._first not in steps:
            problem = "is out of step with the moves before it" if has_dot else "is not a move"
            raise MalformedMoveError(f"{quote(text)} {problem}")
