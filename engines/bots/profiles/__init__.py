"""What is particular to each game's bots. Nothing here loads a bot's code."""

from engines.bots.profiles import gomoku, tictactoe, ultimate
from engines.bots.profiles.profile import Profile

PROFILES = {"tictactoe": tictactoe.PROFILE, "gomoku": gomoku.PROFILE, "ultimate": ultimate.PROFILE}

_PLAIN_PROFILE = Profile()


def profile_of(game: str) -> Profile:
    return PROFILES.get(game, _PLAIN_PROFILE)
