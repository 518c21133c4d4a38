"""The rules of Gomoku."""

from dataclasses import dataclass

from engines.games.lines import LinePosition
from engines.games.position import Game, Side


def overline_wins(rule: str | None, side: Side) -> bool:
    """Whether six or more stones in a row win for this side."""
    return rule == "freestyle"


@dataclass(frozen=True, repr=False)
class Gomoku(LinePosition):
    game = "gomoku"
    winning_reason = "five in a row"

    def _is_winning_length(self, length: int, side: Side) -> bool:
        return length == 5 or (length > 5 and overline_wins(self.rule, side))


GAME = Game(
    position_type=Gomoku,
    title="Gomoku",
    summary="Five in a row",
    how_to_play=(
        "Black and White take turns to place a stone. Five in an unbroken line, in any "
        "direction, win. Make two threats at once, and only one can be blocked."
    ),
    sizes=range(5, 27),
    default_size=15,
    rules={
        "freestyle": "Five or more in a row win.",
        "standard": "Exactly five in a row win; a longer line wins nothing.",
    },
    marks=("Black", "White"),
    either_mark_starts=False,
    sample_moves="h8 i9 j8 i8 i7 h6 k9 l10 h7 j7 g9 k6 l5 i10 i11 g7 f8",
)
