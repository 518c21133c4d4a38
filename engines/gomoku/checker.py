"""Checks Gomoku moves by the four lines through each stone, without making positions."""

from typing import NamedTuple

from engines.games import PASS, Move, Side
from engines.gomoku.renju import foul_at, points, run_length, windows_through
from engines.gomoku.rule import Rule


class LineChecker(NamedTuple):
    """A position would find every forbidden point, which is too slow for a large tree."""

    board: str
    width: int
    rule: Rule
    turn: Side
    follows_a_pass: bool = False
    is_over: bool = False

    def after(self, move: Move) -> "LineChecker | None":
        board, width, rule, turn, follows_a_pass, is_over = self
        if is_over:
            return None
        if move == PASS:
            if not (rule.allows_pass and any(map(self._may_take, points(width).values()))):
                return None
            return LineChecker(board, width, rule, turn.opponent, True, follows_a_pass)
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
            run_length(window, stone) in rule.winning_lengths(turn) for window in crowded
        )
        return LineChecker(after, width, rule, turn.opponent, False, has_won)

    def _may_take(self, point: int) -> bool:
        if self.board[point] != ".":
            return False
        return not (self.rule.restricts(self.turn) and foul_at(self.board, point, self.width))
