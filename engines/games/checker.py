"""Tells legal moves from illegal ones without making positions, for trees of many thousands."""

from typing import NamedTuple, Protocol

from engines.errors import IllegalMoveError
from engines.games.gomoku import Gomoku, overline_wins
from engines.games.notation import PASS, Move
from engines.games.position import Position, Side
from engines.games.renju import bordered, foul_at, points, windows_through


class Checker(Protocol):
    def after(self, move: Move) -> "Checker | None":
        """None if the move is illegal."""


def checker_for(position: Position) -> Checker:
    if not isinstance(position, Gomoku) or position.outcome or position.moves:
        return _ByPosition(position)
    return _ByLines(*bordered(position.cells, position.size), position.rule, position.turn)


class _ByPosition(NamedTuple):
    position: Position

    def after(self, move: Move) -> "_ByPosition | None":
        try:
            return _ByPosition(self.position.play(move))
        except IllegalMoveError:
            return None


class _ByLines(NamedTuple):
    """Gomoku, by the four lines through each stone. A position would find every forbidden point."""

    board: str
    width: int
    rule: str | None
    turn: Side
    follows_a_pass: bool = False
    is_over: bool = False

    def after(self, move: Move) -> "_ByLines | None":
        board, width, rule, turn, follows_a_pass, is_over = self
        if is_over:
            return None
        if move == PASS:
            if rule != "renju" or not any(map(self._may_take, points(width).values())):
                return None
            return _ByLines(board, width, rule, turn.opponent, True, follows_a_pass)
        point = points(width).get(move)
        if point is None or board[point] != ".":
            return None
        stone = "XO"[turn]
        after = f"{board[:point]}{stone}{board[point + 1 :]}"
        crowded = [
            one for one in windows_through(after, point, width) if one.count(stone, 1, -1) > 2
        ]
        # A foul takes two lines of three stones, or one of five.
        is_suspect = len(crowded) > 1 or (crowded and crowded[0].count(stone) > 4)
        if is_suspect and not self._may_take(point):
            return None
        has_won = bool(is_suspect) and any(
            stone * 5 in window[1:-1] and (stone * 6 not in window or overline_wins(rule, turn))
            for window in crowded
        )
        return _ByLines(after, width, rule, turn.opponent, False, has_won)

    def _may_take(self, point: int) -> bool:
        has_fouls = self.rule == "renju" and self.turn is Side.FIRST
        return self.board[point] == "." and not (
            has_fouls and foul_at(self.board, point, self.width)
        )
