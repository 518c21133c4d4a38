"""What a game says about itself: its name, its options, and the rules that can open it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from engines.games.position import Position
from engines.games.steps import Procedure


@dataclass(frozen=True)
class OpeningRule:
    summary: str
    procedure: Callable[[Position], Procedure] | None = None
    """Takes the position so far. Without one, the opening is dealt."""
    least_size: int = 0
    only_rule: str | None = None

    def objection(self, start: Position) -> str | None:
        """Completes "The opening rule ...", if it cannot open a game from here."""
        if start.size < self.least_size:
            return f"needs a board of {self.least_size}x{self.least_size} or larger"
        if self.only_rule not in (None, start.rule):
            return f"is for the rule {self.only_rule} only"
        if start.start_board is None:
            return None
        is_empty = not start.start_board.strip("./")
        return f"needs {start.marks[0]} to start" if is_empty else "needs an empty board"


BALANCED = OpeningRule("The game starts from a few moves that the master found even.")


@dataclass(frozen=True)
class Game:
    """What a game is called, which options it takes, and how it is played."""

    position_type: type[Position]
    title: str
    summary: str
    how_to_play: str
    sizes: range
    default_size: int
    rules: Mapping[str, str]
    """Each rule's name and description; the first is the default."""
    marks: tuple[str, str]
    either_mark_starts: bool
    """Whether `marks` may be reversed."""
    sample_moves: str
    """A short game to show as a preview."""
    opening_rules: Mapping[str, OpeningRule] = field(default_factory=dict)
    """Those that it can be played under, besides `free`."""

    @property
    def name(self) -> str:
        return self.position_type.game

    @property
    def default_rule(self) -> str | None:
        return next(iter(self.rules), None)
