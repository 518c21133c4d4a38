"""Gomoku's rules as values. The referee, the kernel, the master and the levels all ask these."""

from dataclasses import dataclass

from engines.games import Side

FIVE = 5
LONGEST_LINE = 26
_EXACTLY_FIVE = range(FIVE, FIVE + 1)
_FIVE_OR_MORE = range(FIVE, LONGEST_LINE + 1)


@dataclass(frozen=True)
class Rule:
    name: str
    summary: str
    overline_wins_for: tuple[Side, ...]
    """These sides also win with more than five in a row."""
    restricts_black: bool = False
    """Black may then not make an overline, a double four or a double three."""
    allows_pass: bool = False

    @property
    def black_needs_exactly_five(self) -> bool:
        return Side.FIRST not in self.overline_wins_for

    def winning_lengths(self, side: Side) -> range:
        """Return the lengths of an unbroken line that win for a side."""
        return _FIVE_OR_MORE if side in self.overline_wins_for else _EXACTLY_FIVE

    def restricts(self, side: Side) -> bool:
        """Return whether this side has fouls, and so forbidden points."""
        return self.restricts_black and side is Side.FIRST


FREESTYLE = Rule("freestyle", "Five or more in a row win.", overline_wins_for=tuple(Side))
STANDARD = Rule(
    "standard", "Exactly five in a row win; a longer line wins nothing.", overline_wins_for=()
)
RENJU = Rule(
    "renju",
    "Black needs exactly five, and may not make an overline, two fours or two threes.",
    overline_wins_for=(Side.SECOND,),
    restricts_black=True,
    allows_pass=True,
)
RULES = {rule.name: rule for rule in (FREESTYLE, STANDARD, RENJU)}


def rule_named(name: str | None) -> Rule:
    return RULES[name or FREESTYLE.name]
