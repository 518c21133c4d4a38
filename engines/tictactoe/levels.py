"""The plain player of tic-tac-toe. Its depth is in plies: 2 blocks, 3 forks, 4 foresees a fork."""

from random import Random

from engines.bots.habits import chance_to_overlook_cell, depth_for_a_move
from engines.bots.ladder import Skill
from engines.games import Move, Position, Side
from engines.search import Candidate, SearchRequest, SearchResult
from engines.tictactoe.position import LINES
from engines.tictactoe.solver import solve

_LEAST_ATTACKS = 3
"""With fewer to choose from, a liking for attack would make it predictable."""


def choose(request: SearchRequest, skill: Skill, random: Random) -> SearchResult:
    position, depth = request.position, depth_for_a_move(skill, random)
    threats = _threats(position, position.turn.opponent)
    if threats and all(random.random() < chance_to_overlook_cell(skill, *one) for one in threats):
        depth = 1

    def seen_value(candidate: Candidate) -> float:
        """A quicker win is better, and so is a slower loss."""
        plies = candidate.win_in
        return 1 / plies if plies is not None and abs(plies) <= depth else 0

    candidates = solve(position)
    best = max(map(seen_value, candidates))
    moves = [one.move for one in candidates if seen_value(one) == best]
    if random.random() >= skill.caution:
        attacks = [move for move in moves if _makes_a_pair(position, move)]
        moves = attacks if len(attacks) >= _LEAST_ATTACKS else moves
    score = float((best > 0) - (best < 0))
    return SearchResult(random.choice(moves), depth=depth, nodes=len(candidates), score=score)


def _threats(position: Position, side: Side) -> list[tuple[tuple[int, int, int], int]]:
    """Return each line that lacks one mark, with its empty cell."""
    cells = position.cells
    return [
        (line, cell)
        for line in LINES
        for cell in line
        if cells[cell] is None and sum(cells[other] is side for other in line) == 2
    ]


def _makes_a_pair(position: Position, move: Move) -> bool:
    return bool(_threats(position.play(move), position.turn))
