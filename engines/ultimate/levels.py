"""The plain player of Ultimate: a shallow alpha-beta, blind to the threats that it overlooks.

Its depth is in plies, so at 1 it does not ask where a move sends the opponent. A small board is a
pair of nine-bit masks: the player's own cells, and the opponent's.
"""

import functools
import math
from collections.abc import Iterable
from random import Random

from engines.bots.habits import OPENING, chance_to_overlook_cell, depth_for_a_move
from engines.bots.ladder import Skill
from engines.search import SearchRequest, SearchResult
from engines.tictactoe.position import LINES
from engines.ultimate.boards import board_and_cell, move_at
from engines.ultimate.position import Ultimate
from engines.ultimate.rule import rule_named

_OWN, _THEIRS = 0, 1
_FULL = 0b111_111_111
_LINE_MASKS = tuple(sum(1 << cell for cell in line) for line in LINES)

_WIN = 100.0
"""This is beyond any guess. Each ply left to search adds 1, so that a quicker win is better."""
_LINE_PROMISE = (1, 3, 10)
"""An unblocked line of a small board promises this much, by the marks in it."""
_PROMISE_OF_A_DRAW = 12
_WORTH_OF_A_BOARD = 0.08
_WORTH_OF_A_FREE_MOVE = 0.12
_OPENING_MARGIN = 0.25
"""In the opening, a move this much worse than the best is still a choice."""
_GLANCES_AT_A_LOSS = 3
_SURE = 0.95


def choose(request: SearchRequest, skill: Skill, random: Random) -> SearchResult:
    position, depth = request.position, 1 if request.is_stopped else depth_for_a_move(skill, random)
    assert isinstance(position, Ultimate)
    search = _Search(position, skill, random)
    is_opening = OPENING.covers(position)
    margin = _OPENING_MARGIN if is_opening else 0
    moves = position.legal_moves()
    random.shuffle(moves)
    judged, best = [], -math.inf
    for move in moves:
        error = random.gauss(0, skill.noise)
        floor = best - margin - error
        value = search.value_of(*board_and_cell(move), _OWN, depth, floor, math.inf)
        if value > floor:
            # It may misjudge a position, but not the end of the game.
            appeal = value if abs(value) >= _WIN else value + error
            judged.append((appeal, value, move))
            best = max(best, appeal)
        if depth > 1 and request.is_stopped:
            break
    favourites = sorted((one for one in judged if one[0] >= best - margin), reverse=True)
    _, value, move = random.choice(favourites[: OPENING.choices if is_opening else 1])
    return SearchResult(move, depth=depth, nodes=search.nodes, score=_SURE * math.tanh(value))


class _Search:
    def __init__(self, position: Ultimate, skill: Skill, random: Random) -> None:
        self.nodes = 0
        self._caution = skill.caution
        self._counts_boards = rule_named(position.rule).most_boards_wins
        sides = position.turn, position.turn.opponent
        self._marks = [
            [
                _mask(position[move_at(board, cell)] is side for cell in range(9))
                for board in range(9)
            ]
            for side in sides
        ]
        self._won = [_mask(winner is side for winner in position.board_winners) for side in sides]
        self._closed = _mask(board in position.closed_boards for board in range(9))
        self._chances = [_chances(own, theirs) for own, theirs in zip(*self._marks, strict=True)]
        self._unseen = [self._overlooked(board, skill, random) for board in range(9)]

    def value_of(
        self, board: int, cell: int, side: int, depth: int, alpha: float, beta: float
    ) -> float:
        """Return the value of a move, for the side that makes it."""
        self.nodes += 1
        marks, (own, theirs) = self._marks[side], self._marks
        before = marks[board], self._won[side], self._closed, self._chances[board]
        marks[board] |= 1 << cell
        self._chances[board] = _chances(own[board], theirs[board])
        if _has_line(marks[board]):
            self._won[side] |= 1 << board
            self._closed |= 1 << board
        elif own[board] | theirs[board] == _FULL:
            self._closed |= 1 << board
        if _has_line(self._won[side]):
            value = _WIN + depth
        elif self._closed == _FULL:
            lead = self._won[side].bit_count() - self._won[1 - side].bit_count()
            value = math.copysign(_WIN + depth, lead) if lead and self._counts_boards else 0
        elif depth == 1:
            value = self._guess() * (1 if side == _OWN else -1)
            value -= _WORTH_OF_A_FREE_MOVE * (self._closed >> cell & 1)
        else:
            value = -self._best_value(cell, 1 - side, depth - 1, -beta, -alpha)
        marks[board], self._won[side], self._closed, self._chances[board] = before
        return value

    def _best_value(self, sent_to: int, side: int, depth: int, alpha: float, beta: float) -> float:
        own, theirs = self._marks
        best = -math.inf
        for board in _bits(_FULL ^ self._closed) if self._closed >> sent_to & 1 else (sent_to,):
            empty = _FULL ^ (own[board] | theirs[board])
            seen = empty & ~self._unseen[board] if side == _THEIRS else empty
            for cell in _bits(seen or empty):
                best = max(best, self.value_of(board, cell, side, depth, max(alpha, best), beta))
                if best >= beta:
                    return best
        return best

    def _guess(self) -> float:
        """Guess the player's lead from each side's chances of each line of boards, taken as
        independent.
        """
        own, theirs = zip(*self._chances, strict=True)
        attack, defence = _WORTH_OF_A_BOARD * sum(own), _WORTH_OF_A_BOARD * sum(theirs)
        for first, second, third in LINES:
            attack += own[first] * own[second] * own[third]
            defence += theirs[first] * theirs[second] * theirs[third]
        return float(attack - self._caution * defence)

    def _overlooked(self, board: int, skill: Skill, random: Random) -> int:
        """Return the cells where the opponent would win this board, unseen by the player."""
        is_fatal = _has_line(self._won[_THEIRS] | 1 << board)
        glances, unseen = _GLANCES_AT_A_LOSS if is_fatal else 1, 0
        for line, mask in zip(LINES, _LINE_MASKS, strict=True):
            missing = _bits(mask & ~self._marks[_THEIRS][board])
            if len(missing) == 1:
                chance = chance_to_overlook_cell(skill, line, missing[0], glances)
                unseen |= (random.random() < chance) << missing[0]
        return unseen


def _mask(flags: Iterable[bool]) -> int:
    return sum(flag << place for place, flag in enumerate(flags))


@functools.cache
def _bits(mask: int) -> tuple[int, ...]:
    return tuple(place for place in range(9) if mask >> place & 1)


@functools.cache
def _has_line(mask: int) -> bool:
    return any(mask & line == line for line in _LINE_MASKS)


@functools.cache
def _chances(own: int, theirs: int) -> tuple[float, float]:
    """Return each side's chances of winning a small board."""
    if _has_line(own) or _has_line(theirs):
        return float(_has_line(own)), float(_has_line(theirs))
    ours, others = _promise(own, theirs), _promise(theirs, own)
    total = ours + others + _PROMISE_OF_A_DRAW
    return ours / total, others / total


def _promise(marks: int, blocks: int) -> int:
    open_lines = (line for line in _LINE_MASKS if not line & blocks)
    return sum(_LINE_PROMISE[(line & marks).bit_count()] for line in open_lines)
