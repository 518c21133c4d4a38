"""The bots of Gomoku."""

from engines.bots.info import Implementation
from engines.bots.profiles.profile import Profile, Skill, line_appeal
from engines.games import Move, Position

_NEAR = [(right, up) for right in range(-1, 2) for up in range(-1, 2)]


def _next_to_stones(position: Position) -> list[Move]:
    moves = position.legal_moves()
    near = [
        move for move in moves if any(position[move.shifted(*step)] is not None for step in _NEAR)
    ]
    centre = Move(position.size // 2, position.size // 2)
    return near or ([centre] if centre in moves else moves)


PROFILE = Profile(
    master=Implementation("masters:NetworkMaster", "master-gomoku"),
    has_network=True,
    chances_slope=0.78,
    skills={
        "beginner": Skill(20, haste=0.9, blindness=0.7),
        "easy": Skill(40, haste=0.3, blindness=0.1),
        "medium": Skill(150, haste=0.07, blindness=0),
        "hard": Skill(2000, haste=0, blindness=0),
    },
    appeal=line_appeal,
    within_sight=_next_to_stones,
)
