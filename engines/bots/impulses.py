"""The move made at a glance: it builds one's own line, and may overlook the opponent's."""

from random import Random

from engines.bots.profiles.profile import Profile
from engines.games import Move, Position
from engines.games.lines import LinePosition


def impulse(
    position: Position, profile: Profile, random: Random, *, sees_last_threat: bool
) -> Move:
    """A win on the spot is never missed. A loss on the next move is, unless `sees_last_threat`."""

    def is_safe(move: Move) -> bool:
        after = position.play(move)
        return not any(_wins(after, reply) for reply in profile.within_sight(after))

    moves = profile.within_sight(position)
    moves.sort(key=lambda move: -profile.appeal(position, move) * random.uniform(0.5, 1))
    for move in moves:
        if _wins(position, move):
            return move
    return next(filter(is_safe, moves), moves[0]) if sees_last_threat else moves[0]


def _wins(position: Position, move: Move) -> bool:
    if isinstance(position, LinePosition):
        return position.completes_line(move, position.turn)
    outcome = position.play(move).outcome
    return outcome is not None and outcome.winner is position.turn
