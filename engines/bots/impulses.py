"""The move made at a glance: it builds one's own line, and may overlook the opponent's."""

from collections.abc import Callable
from random import Random

from engines.games import Move, Position
from engines.games.lines import LinePosition
from engines.games.ultimate import Ultimate, board_and_cell

_NEAR = [(right, up) for right in range(-1, 2) for up in range(-1, 2)]


def impulse(position: Position, random: Random, *, sees_last_threat: bool) -> Move:
    """A win on the spot is never missed. A loss on the next move is, unless `sees_last_threat`."""
    appeal: Callable[[Position, Move], float]
    appeal = _small_board_appeal if isinstance(position, Ultimate) else _line_appeal
    moves = _within_sight(position)
    moves.sort(key=lambda move: appeal(position, move) * random.uniform(0.5, 1), reverse=True)
    for move in moves:
        if _wins(position, move):
            return move
    if sees_last_threat:
        return next((move for move in moves if not _loses_at_once(position.play(move))), moves[0])
    return moves[0]


def _within_sight(position: Position) -> list[Move]:
    """On a large board, only the points next to stones."""
    moves = position.legal_moves()
    if position.size <= 3 or isinstance(position, Ultimate):
        return moves
    near = [
        move for move in moves if any(position[move.shifted(*step)] is not None for step in _NEAR)
    ]
    centre = Move(position.size // 2, position.size // 2)
    return near or ([centre] if centre in moves else moves)


def _wins(position: Position, move: Move) -> bool:
    if isinstance(position, LinePosition):
        return position.completes_line(move, position.turn)
    outcome = position.play(move).outcome
    return outcome is not None and outcome.winner is position.turn


def _loses_at_once(after: Position) -> bool:
    return any(_wins(after, reply) for reply in _within_sight(after))


def _line_appeal(position: Position, move: Move) -> float:
    assert isinstance(position, LinePosition)
    return max(map(len, position.runs(move, position.turn)))


def _small_board_appeal(position: Position, move: Move) -> float:
    after = position.play(move)
    assert isinstance(after, Ultimate)
    return 3 if after.board_winners[board_and_cell(move)[0]] is position.turn else 1
