"""A game as it is kept: how it began, who played, the moves, and how it ended."""

from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import NamedTuple

from engines.games import Move, Outcome, Position, start_of
from engines.games.opening import Opening
from engines.records.tree import Node

HUMAN = "human"
"""The player who is not a bot."""
UNKNOWN = "unknown"
"""A player whom a file does not name."""


class Help(StrEnum):
    UNDO = "undo"
    HINT = "hint"
    ANALYSIS = "analysis"
    WARNING = "warning"
    """A threat was pointed out."""
    SET_UP = "set-up"
    """The game began from a board or from moves that were given."""
    SEAT = "seat"
    """One side's moves were not all its player's."""
    RETRY = "retry"
    """It was taken up from the middle of another game."""


def is_counted(helps: frozenset[str] | None) -> bool:
    """Whether the result belongs to the players who are named."""
    return helps is None or helps.isdisjoint((Help.SEAT, Help.RETRY))


class Score(NamedTuple):
    """The games that the players of a match have won and drawn so far, by the sides they hold."""

    first: int = 0
    second: int = 0
    draws: int = 0


@dataclass(frozen=True)
class ClockState:
    """In seconds."""

    base: float
    increment: float
    left: tuple[float, float]
    """By side."""


@dataclass(frozen=True)
class Remark:
    """Something that a file's reader assumed, changed or left out."""

    text: str
    option: str = ""
    """The field of `Assumptions` that would settle it."""
    choices: tuple[str, ...] = ()
    """That field's likely values, the one taken first."""
    is_fault: bool = False
    """Whether moves were left out."""

    @property
    def with_advice(self) -> str:
        """The text, and the command-line flag that would settle it."""
        if not self.option:
            return self.text
        flag = " ".join(filter(None, [f"--{self.option}", " or ".join(self.choices[1:])]))
        return f"{self.text}; {flag} changes that"


@dataclass(frozen=True)
class GameRecord:
    position: Position
    """The last position, which knows the game, its options and its moves."""
    players: tuple[str, str] = (HUMAN, HUMAN)
    """By side: `human`, a bot spec, or whatever name another program gave."""
    verdict: Outcome | None = None
    """An ending that the board does not show, such as a resignation or a forfeit."""
    date: str = ""
    comment: str = ""
    undone: tuple[Move, ...] = ()
    """Moves that were taken back and can be redone, the next first."""
    _: KW_ONLY
    names: tuple[str, str] = ("", "")
    """By side, for the humans who gave one."""
    helps: frozenset[str] | None = None
    """None if nobody kept track."""
    score: Score = field(default_factory=Score)
    opening: Opening = field(default_factory=Opening)
    clock: ClockState | None = None
    first_ending: "GameRecord | None" = None
    """The game as it first ended, if that was undone. That is the result that counts."""
    tree: Node | None = field(default=None, compare=False, repr=False)
    """The root of a tree with the game's variations and the notes on its moves."""
    remarks: tuple[Remark, ...] = field(default=(), compare=False, repr=False)
    """From reading it. They are not written."""

    @property
    def outcome(self) -> Outcome | None:
        return self.position.outcome or self.verdict

    @property
    def shown_players(self) -> tuple[str, str]:
        """With the humans' names, where they gave them."""
        return self.names[0] or self.players[0], self.names[1] or self.players[1]

    @property
    def is_annotated(self) -> bool:
        """Whether it has variations, comments or labels."""
        nodes = self.cursor().path()[0].subtree()
        has_text = any(node.note.comment or node.note.labels for node in nodes)
        return has_text or len(nodes) > len(self.position.moves) + 1

    def cursor(self) -> Node:
        """The node of `position`, in the record's tree or else in a new one."""
        start = start_of(self.position)
        root = self.tree if self.tree and self.tree.position == start else Node.root(start)
        return root.follow(self.position.moves)
