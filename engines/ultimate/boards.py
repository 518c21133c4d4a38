"""Ultimate's geometry, and its boards as other programs write them.

Small boards, and the cells within each, are numbered 0 to 8 in reading order.
"""

import re
from typing import NamedTuple

from engines.games.boards import FORCED
from engines.games.grid import cell_numbers
from engines.games.notation import Move

_ULTIMATTT = re.compile(r"([XO]);([XO#.@]{9});((?:[XO.]{9}/){8}[XO.]{9})")
_UTTT_AI = re.compile(r"([012]{81})([0-3]{9})([12])([0-9])[0-3]")
_UTTT_AI_SYMBOLS = str.maketrans("0123", ".XO#")


class ForeignBoard(NamedTuple):
    rows: str
    mover: str
    """It is `X` or `O`."""
    winners: str
    """For each small board it has `X`, `O`, or anything else for nobody."""


def board_and_cell(move: Move) -> tuple[int, int]:
    down = 8 - move.row
    return down // 3 * 3 + move.column // 3, down % 3 * 3 + move.column % 3


def move_at(board: int, cell: int) -> Move:
    return Move(board % 3 * 3 + cell % 3, 8 - (board // 3 * 3 + cell // 3))


def foreign_board(text: str) -> ForeignBoard | None:
    """Return a position in the notation of ultimattt or of uttt.ai, if the text is one."""
    text = "".join(text.split()).upper()
    if found := _ULTIMATTT.fullmatch(text):
        mover, winners, cells = found.groups()
        return ForeignBoard(_rows(cells.replace("/", ""), winners.find("@")), mover, winners)
    if found := _UTTT_AI.fullmatch(text):
        cells, winners, mover = (part.translate(_UTTT_AI_SYMBOLS) for part in found.groups()[:3])
        return ForeignBoard(_rows(cells, int(found[4])), mover, winners)
    return None


def _rows(by_board: str, forced: int) -> str:
    def symbol(board: int, cell: int) -> str:
        return by_board[9 * board + cell].replace(".", FORCED if board == forced else ".")

    symbols = "".join(symbol(*board_and_cell(move)) for move in cell_numbers(9))
    return "/".join(re.findall(".{9}", symbols))
