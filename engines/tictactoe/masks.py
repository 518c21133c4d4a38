"""Tables about one 3x3 board, whose cells are the nine bits of a mask in reading order."""

import numpy as np

from engines.search.compiler.struct import Array
from engines.tictactoe.position import LINES

FULL = 0b111_111_111
LINE_MASKS: Array = np.array([sum(1 << cell for cell in line) for line in LINES])

_MASKS = np.arange(FULL + 1)
_BITS = _MASKS[:, None] >> np.arange(9) & 1

HAS_LINE: Array = (_MASKS[:, None] & LINE_MASKS == LINE_MASKS).any(axis=1)

WINNING_CELLS: Array = HAS_LINE[_MASKS[:, None] | 1 << np.arange(9)] @ (1 << np.arange(9))
"""For a mask without a line, it has the cells that would give it one."""

NTH_CELL: Array = np.ascontiguousarray(np.argsort(-_BITS, axis=1, kind="stable"), np.uint8)
"""`NTH_CELL[mask, n]` is the nth cell of the mask."""

TERNARY: Array = (_BITS @ 3 ** np.arange(9)).astype(np.uint16)
"""`TERNARY[a] + 2 * TERNARY[b]` numbers each way to share a board between two masks."""

PATTERN_COUNT = 3**9
PATTERN_CELLS: Array = np.arange(PATTERN_COUNT)[:, None] // 3 ** np.arange(9) % 3
"""For each such number, it has the nine cells: 0 if empty, 1 for the first mask, 2 for the second.
"""
