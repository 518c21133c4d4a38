"""The bots of Ultimate tic-tac-toe."""

from engines.bots.info import Implementation
from engines.bots.profiles.profile import Profile, Skill
from engines.games import Move, Position
from engines.games.ultimate import Ultimate, board_and_cell
from engines.search import Limit

_CUTOFF_DEPTH = 6
"""With every board open. Each closed board narrows the tree, and adds a ply."""


def _cutoff_limit(position: Position) -> Limit:
    assert isinstance(position, Ultimate)
    return Limit(time=2.0, depth=_CUTOFF_DEPTH + len(position.closed_boards))


def _small_board_appeal(position: Position, move: Move) -> float:
    after = position.play(move)
    assert isinstance(after, Ultimate)
    return 3 if after.board_winners[board_and_cell(move)[0]] is position.turn else 1


PROFILE = Profile(
    master=Implementation("masters:NetworkMaster", "master-ultimate"),
    has_network=True,
    chances_slope=1.14,
    skills={
        "beginner": Skill(10, haste=0.85, blindness=1),
        "easy": Skill(20, haste=0.4, blindness=0.5),
        "medium": Skill(100, haste=0.1, blindness=0),
        "hard": Skill(2000, haste=0, blindness=0),
    },
    appeal=_small_board_appeal,
    default_limits={"cutoff": _cutoff_limit},
)
