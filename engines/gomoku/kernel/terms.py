"""The numbers of Gomoku's evaluation. Plain Python, since the textbook reads them too."""

SCALE = 1200
CAP = 20_000

# A pattern's worth to the side to move, who can act on it at once, and to the side that waits.
# Mirror images count too. A closed shape matches fewer windows than an open one, so it scores less.
PATTERNS = (
    ("five", "XXXXX", 20_000, 20_000),
    ("open four", ".XXXX.", 8000, 3000),
    ("closed four", "XXXX.", 5000, 150),
    ("gapped four", "XXX.X XX.XX", 5000, 130),
    ("open three", ".XXX..", 700, 90),
    ("gapped open three", ".XX.X.", 1200, 140),
    ("closed three", "XXX.. .XXX.", 110, 65),
    ("gapped three", "XX.X. X.XX. XX..X X.X.X", 95, 55),
    ("open two", "..XX.. .XX... .X.X.. .X..X.", 22, 14),
    ("two", "XX... .XX.. X.X.. .X.X. X..X. X...X", 5, 4),
)
