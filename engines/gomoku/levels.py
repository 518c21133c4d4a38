"""The plain player of Gomoku, which goes by the shapes that it notices.

At depth 1 it sees single shapes, and plays only next to a stone. At 2 it sees double threats. From
3 it reads a victory by continuous fours (VCF) for either side, with as many fours as its depth.
"""

import math
from collections import defaultdict
from itertools import islice
from random import Random

from engines.bots.habits import OPENING, chance_to_overlook, depth_for_a_move
from engines.bots.ladder import Skill
from engines.games import Move
from engines.gomoku.shapes import OTHER, OWN, THEIRS, Board, Shape
from engines.search import SearchRequest, SearchResult

_WORTH = {
    Shape.NONE: 0,
    Shape.ONE: 0.5,
    Shape.OPEN_ONE: 1,
    Shape.TWO: 3,
    Shape.OPEN_TWO: 8,
    Shape.THREE: 9,
    Shape.OPEN_THREE: 22,
    Shape.FOUR: 16,
    Shape.OPEN_FOUR: 400,
    Shape.FIVE: 4000,
}
"""A closed four is worth less than an open three, since it is better kept for a combination."""
_DOUBLE_THREE_WORTH, _FOUR_AND_THREAT_WORTH = 100, 200

_DEPTH_FOR_DOUBLE_THREATS, _DEPTH_FOR_VCF = 2, 3
_WIDEST_REACH = 2
_MOVES_TO_CHECK = 8
"""It checks this many of its favourite moves for a VCF in reply."""
_GLANCES_AT_A_FOUR = 3

_PROMISE = {
    Shape.OPEN_TWO: 1,
    Shape.THREE: 2,
    Shape.OPEN_THREE: 5,
    Shape.FOUR: 6,
    Shape.OPEN_FOUR: 12,
}
"""Each point at which a side could make a shape adds this much to that side's prospects."""
_OWN_PROMISE, _THEIR_PROMISE, _WORTH_OF_THE_MOVE = 0.085, 0.068, 0.75
"""These were fitted to the master's scores of positions with three to five stones."""
_SURE = 0.95


def choose(request: SearchRequest, skill: Skill, random: Random) -> SearchResult:
    return _Thought(request, skill, random).result()


class _Thought:
    """The choice of one move."""

    def __init__(self, request: SearchRequest, skill: Skill, random: Random) -> None:
        self._request, self._skill, self._random = request, skill, random
        self._depth = depth_for_a_move(skill, random)
        self._board = board = Board.of(request.position)
        near = board.near_stones(min(self._depth, _WIDEST_REACH))
        self._legal = self._points_to_consider(near)
        # One draw for a whole line, so that a shape is not seen at one end and missed at the other.
        self._attention: dict[tuple[int, int], float] = defaultdict(random.random)
        points = sorted({*near, *self._legal})
        self._own = {point: self._noticed(point, OWN) for point in points}
        self._theirs = {point: self._noticed(point, THEIRS) for point in points}
        self._nodes = len(points)

    def result(self) -> SearchResult:
        point, score = self._decide()
        move, win_in = self._board.move_at(point), 1 if score == 1 else None
        return SearchResult(move, depth=self._depth, nodes=self._nodes, score=score, win_in=win_in)

    def _decide(self) -> tuple[int, float]:
        ranked = sorted(self._legal, key=self._appeal, reverse=True)
        if wins := [point for point in ranked if Shape.FIVE in self._own[point]]:
            return wins[0], 1
        if blocks := [point for point in ranked if Shape.FIVE in self._theirs[point]]:
            return blocks[0], self._opinion() if len(blocks) == 1 else -_SURE
        if fours := [point for point in ranked if Shape.OPEN_FOUR in self._own[point]]:
            return fours[0], _SURE
        if (start := self._find_vcf(self._board, OWN, ranked)) is not None:
            return start, _SURE
        if defences := self._defences(ranked):
            return self._safest(defences, 1)[0], self._opinion()
        choices = OPENING.choices if OPENING.covers(self._request.position) else 1
        return self._random.choice(self._safest(ranked, choices)), self._opinion()

    def _points_to_consider(self, near: list[int]) -> list[int]:
        position, board = self._request.position, self._board
        legal = set(map(board.point_of, position.legal_moves()))
        middle, around = Move(position.size // 2, position.size // 2), (-1, 0, 1)
        central = (board.point_of(middle.shifted(right, up)) for right in around for up in around)
        return [point for point in near or central if point in legal] or sorted(legal)

    def _noticed(self, point: int, stone: str) -> list[Shape]:
        shapes = self._board.shapes(point, stone)
        if not self._skill.oversight or max(shapes) < Shape.OPEN_THREE:
            return shapes
        return [
            Shape.OPEN_ONE if self._overlooks(point, step, stone, shape) else shape
            for step, shape in zip(self._board.steps, shapes, strict=True)
        ]

    def _overlooks(self, point: int, step: int, stone: str, shape: Shape) -> bool:
        if shape < Shape.OPEN_THREE or (stone, shape) == (OWN, Shape.FIVE):
            return False
        board = self._board
        chance = chance_to_overlook(
            self._skill,
            is_diagonal=step in board.steps[2:],
            is_broken=board.is_broken(point, step, stone),
            glances=_GLANCES_AT_A_FOUR if shape is Shape.FIVE else 1,
        )
        return self._attention[board.line_of(point, step)] < chance

    def _appeal(self, point: int) -> float:
        attack = self._worth(self._own[point], OWN)
        defence = self._worth(self._theirs[point], THEIRS)
        error = self._random.lognormvariate(0, self._skill.noise)
        return (attack + self._skill.caution * defence) * error

    def _worth(self, shapes: list[Shape], stone: str) -> float:
        worth = sum(map(_WORTH.__getitem__, shapes))
        second, first = sorted(shapes)[-2:]
        if second < Shape.OPEN_THREE or self._depth < _DEPTH_FOR_DOUBLE_THREATS:
            return worth
        if self._board.looks_foul(shapes, stone):
            return 0
        return worth + (_FOUR_AND_THREAT_WORTH if first >= Shape.FOUR else _DOUBLE_THREE_WORTH)

    def _defences(self, ranked: list[int]) -> list[int]:
        """Return the moves that stop every open three that it sees, or else one of them."""
        threats = [point for point, shapes in self._theirs.items() if Shape.OPEN_FOUR in shapes]

        def stops_all(point: int) -> bool:
            after = self._board.with_stone(point, OWN)
            left = (threat for threat in threats if threat != point)
            return not any(Shape.OPEN_FOUR in after.shapes(threat, THEIRS) for threat in left)

        blocks = [point for point in ranked if threats and max(self._theirs[point]) >= Shape.FOUR]
        return (
            list(filter(stops_all, blocks)) or [one for one in blocks if one in threats] or blocks
        )

    def _safest(self, ranked: list[int], count: int) -> list[int]:
        """Return the first few moves that leave the opponent no VCF, if any do."""
        fours = [point for point, shapes in self._theirs.items() if max(shapes) >= Shape.FOUR]

        def is_safe(point: int) -> bool:
            after, starts = self._board.with_stone(point, OWN), [o for o in fours if o != point]
            return self._find_vcf(after, THEIRS, starts) is None

        return list(islice(filter(is_safe, ranked[:_MOVES_TO_CHECK]), count)) or ranked[:count]

    def _find_vcf(self, board: Board, stone: str, starts: list[int]) -> int | None:
        if self._depth < _DEPTH_FOR_VCF:
            return None
        return next((one for one in starts if self._wins(board, stone, one, self._depth)), None)

    def _wins(self, board: Board, stone: str, point: int, fours: int) -> bool:
        """Return whether a four here wins, with more after it, each in line with the last."""
        shapes = board.shapes(point, stone)
        if max(shapes) < Shape.FOUR or board.looks_foul(shapes, stone):
            return False
        if max(shapes) > Shape.FOUR or shapes.count(Shape.FOUR) > 1:
            return True
        if fours == 1 or self._request.is_stopped:
            return False
        self._nodes += 1
        board = board.with_stone(point, stone)
        in_line = board.in_line_with(point)
        block = next(one for one in in_line if Shape.FIVE in board.shapes(one, stone))
        answer = board.shapes(block, OTHER[stone])
        if board.looks_foul(answer, OTHER[stone]):
            return True
        if max(answer) >= Shape.FOUR:
            return False
        board = board.with_stone(block, OTHER[stone])
        return any(self._wins(board, stone, one, fours - 1) for one in in_line if one != block)

    def _opinion(self) -> float:
        board = self._board
        points = board.near_stones(_WIDEST_REACH)
        own, theirs = (
            sum(_PROMISE.get(shape, 0) for point in points for shape in board.shapes(point, stone))
            for stone in (OWN, THEIRS)
        )
        lead = _WORTH_OF_THE_MOVE + _OWN_PROMISE * own - _THEIR_PROMISE * theirs
        return _SURE * math.tanh(lead)
