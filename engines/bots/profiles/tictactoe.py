"""The bots of tic-tac-toe."""

from engines.bots.info import Implementation
from engines.bots.profiles.profile import Profile, Skill, line_appeal
from engines.search import Limit

_CUTOFF_DEPTH = 3

PROFILE = Profile(
    master=Implementation("tictactoe:Master"),
    skills={
        "beginner": Skill(9, haste=0.9, blindness=0.8),
        "easy": Skill(9, haste=0.6, blindness=0.4),
        "medium": Skill(9, haste=0.35, blindness=0.1),
        "hard": Skill(9, haste=0.12, blindness=0),
    },
    appeal=line_appeal,
    default_limits={
        "minimax": lambda position: Limit(depth=9),
        "alphabeta": lambda position: Limit(depth=9),
        "cutoff": lambda position: Limit(depth=_CUTOFF_DEPTH),
        "mcts": lambda position: Limit(nodes=50_000),
    },
    cutoff_depth=_CUTOFF_DEPTH,
    tree_size=549_946,
    # Every first move keeps the draw, but most second moves lose.
    random_plies=1,
)
