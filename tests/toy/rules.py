"""Step 1 of "Adding a game": the rules. Three in a row, on a board of 4x4."""

from dataclasses import dataclass

from engines.games import Game
from engines.games.lines import LinePosition


@dataclass(frozen=True, repr=False)
class Toy(LinePosition):
    game = "toy"
    winning_reason = "three in a row"

    def _is_winning_length(self, length, side):
        return length >= 3


GAME = Game(Toy, "Toy", "Three of four", "Get three.", range(4, 5), 4, {}, ("X", "O"), True, "a1")
