"""Ultimate's rules as values. They differ only in how a game without a line of boards ends."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rule:
    name: str
    summary: str
    most_boards_wins: bool


STANDARD = Rule("standard", "Without a line of three boards the game is a draw.", False)
MOST_BOARDS = Rule(
    "most-boards", "Without a line of three boards, whoever won more boards wins.", True
)
RULES = {rule.name: rule for rule in (STANDARD, MOST_BOARDS)}


def rule_named(name: str | None) -> Rule:
    return RULES[name or STANDARD.name]
