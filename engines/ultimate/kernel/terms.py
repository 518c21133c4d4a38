"""The numbers of Ultimate's evaluation. Plain Python, since the textbook reads them too."""

SCALE = 500

LINE_PROGRESS = (0, 1, 5, 0)
"""An open line is worth this much with none, one, two or three of its cells held."""
WON_BOARD = 70
LARGE_SCALE = 24
"""Progress on the large board counts this many times as much as progress on a small one."""
FREE_MOVE = 30
BOARD_IMPORTANCE = (3, 2, 3, 2, 4, 2, 3, 2, 3)
"""This is the number of lines through each board."""
