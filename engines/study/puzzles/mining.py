"""Finds puzzles in games between our own bots, and keeps those that the master proves."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from random import Random

from engines.arena.openings import Openings
from engines.arena.referee import Fixture, Referee
from engines.bots import Bot, resolve
from engines.bots.profile import profile_of
from engines.bots.proofs import SEARCHING_MASTER
from engines.games import GAMES, Position, Side, history
from engines.games.opening import FREE
from engines.records.scored_line import ScoredLine
from engines.search import Candidate, Limit, SearchResult
from engines.search.values import moves_in
from engines.study.chances import winning_chances
from engines.study.lines import JUDGE, played_out, score_move, scored_line_of
from engines.study.puzzles.attempt import Attempt
from engines.study.puzzles.difficulty import rating_of
from engines.study.puzzles.puzzle import Puzzle
from engines.system.pool import run_tasks

_CLOSE_PLAYERS = ("easy", "hard", "hard", "hard", f"{SEARCHING_MASTER},nodes=2000")
"""Close games give the clearest puzzles: after a gross blunder, most moves win."""
_ERRING_PLAYERS = ("beginner", "beginner", "easy")
"""These give short wins on open boards, and any wins at all in a game that is always drawn."""
_GLANCE, _PROOF = Limit(nodes=30_000), Limit(nodes=400_000)
_MOST_MISSES = 5
"""Going back from a game's end, so many positions in a row without a proof end the hunt."""
_LOOKS = ((1500, 0.35), (15_000, 0.55), (150_000, 0.75))
"""A move that keeps more chances than the last, unproven, spoils a puzzle: it may well win too."""
_MOST_WINNING_MOVES = 4
_SIEVE = f"{SEARCHING_MASTER},lines={_MOST_WINNING_MOVES + 1}"
_LEAST_CHANCES_TO_HOLD, _LEAST_PLIES_TO_LOSE = 0.3, 4
_BANDS = (2, 4, 5, 6, 8)
"""Each takes the wins from this many moves up to the next."""
_LARGEST_SMALL_BOARD = 9
_HARDEST_EASY_RATING = 1200
_FEWEST_STONES, _AT_RATING, _RATING_PER_STONE = 12, 500, 30
"""On a large board, an easy puzzle must have few stones: 17 at a rating of 650, 28 at 1,000."""

Kind = tuple[Side, int]
"""It says whose puzzle it is, and its band. Band 0 is the defences."""


def mine(
    start: Position, wins: int, defences: int, games: int, seed: int, jobs: int
) -> Iterator[Puzzle | None]:
    """Yield equally many wins of each band for each side, and equally many defences.

    No two are the same by symmetry. A game that gives none yields None.
    """
    share = -(-wins // (2 * len(_BANDS)))
    wanted = Counter({(side, band): share for side in Side for band in range(len(_BANDS) + 1)})
    for side in Side:
        wanted[side, 0] = -(-defences // 2)
    players, seen = (*_ERRING_PLAYERS, *_CLOSE_PLAYERS), set()

    def tasks() -> Iterator[tuple[int, frozenset[Kind]]]:
        for number in range(games):
            if not (kinds := frozenset(+wanted)):
                return
            yield number, kinds

    with closing(
        run_tasks(_Miner(start, seed, Referee(start.game, players, Limit())), tasks(), jobs)
    ) as results:
        for found in results:
            for puzzle in found:
                kind = _kind(puzzle.position, puzzle.win_in)
                key = min(image.key for image in puzzle.position.symmetries())
                if wanted[kind] > 0 and key not in seen:
                    wanted[kind] -= 1
                    seen.add(key)
                    yield puzzle
            yield None


def _kind(position: Position, win_in: int | None) -> Kind:
    return position.turn, bisect(_BANDS, moves_in(win_in or 0))


def _is_open_enough(position: Position, rating: int) -> bool:
    stones = len(position.cells) - position.cells.count(None)
    most = _FEWEST_STONES + (rating - _AT_RATING) / _RATING_PER_STONE
    return position.size <= _LARGEST_SMALL_BOARD or rating > _HARDEST_EASY_RATING or stones <= most


def _is_forced(candidates: Sequence[Candidate]) -> bool:
    """Return whether every move but the best loses at once, which asks nothing of a solver."""
    return len(candidates) < 2 or candidates[1].win_in == -2


@dataclass
class _Miner:
    start: Position
    seed: int
    _referee: Referee
    _bots: dict[str, Bot] = field(default_factory=dict)

    def __call__(self, task: tuple[int, frozenset[Kind]]) -> list[Puzzle]:
        """A game gives one win at most, since its wins are mostly parts of one another."""
        number, wanted = task
        random = Random(f"{self.seed}/puzzle/{number}")
        erring, everyone = len(_ERRING_PLAYERS), len(self._referee.specs)
        wants_only_short = all(band == 1 for _, band in wanted)
        is_small = profile_of(self.start.game).tree_size is not None
        players = range(erring) if wants_only_short or is_small else range(erring, everyone)
        first, second = random.sample(players, 2)
        rule = "balanced" if "balanced" in GAMES[self.start.game].opening_rules else FREE
        opening = Openings(self.start, rule=rule).get(number, self.seed)
        game = self._referee(Fixture(number, (first, second), opening, random.getrandbits(32)))
        positions = history(game.record.position)[:-1]
        proofs = self._proofs(positions, random.getrandbits(32))
        wins = (
            self._win_at(positions[ply])
            for ply, plies in random.sample(list(proofs.items()), len(proofs))
            if plies > 1 and _kind(positions[ply], plies) in wanted
        )
        # A defence is needed under a threat, and was missed where a lost position followed.
        defences = (
            self._defence_at(position)
            for ply, position in enumerate(positions)
            if _kind(position, None) in wanted
            and ply not in proofs
            and (ply + 1 in proofs or position.threats())
        )
        return list(filter(None, (next(filter(None, found), None) for found in (wins, defences))))

    def close(self) -> None:
        self._referee.close()

    def _think(self, position: Position, limit: Limit) -> SearchResult:
        return self._bots[JUDGE].choose(position, limit)

    def _proofs(self, positions: list[Position], seed: int) -> dict[int, int]:
        """Return, by ply, the `win_in` of the late positions that are decided."""
        self._bots = self._bots or {spec: resolve(spec).make() for spec in (JUDGE, _SIEVE)}
        for bot in self._bots.values():
            bot.new_game(seed)
        proofs, misses = {}, 0
        for ply in reversed(range(len(positions))):
            win_in = self._think(positions[ply], _GLANCE).win_in
            misses = misses + 1 if win_in is None else 0
            if win_in is not None:
                proofs[ply] = win_in
            elif misses == _MOST_MISSES:
                break
        return proofs

    def _win_at(self, position: Position) -> Puzzle | None:
        glance = self._bots[_SIEVE].choose(position, _GLANCE)
        rivals = glance.candidates[_MOST_WINNING_MOVES:]
        if any(winning_chances(position.game, one.score) >= _LOOKS[1][1] for one in rivals[:1]):
            return None
        likely_rating = rating_of(position, scored_line_of(position, glance), glance.nodes)
        if _is_forced(glance.candidates) or not _is_open_enough(position, likely_rating):
            return None
        # A solver's master will not have seen the rest of the game.
        self._bots[JUDGE].new_game()
        result, moves = self._think(position, _PROOF), position.legal_moves()
        if (result.win_in or 0) <= 1:
            return None
        winning = []
        for move in moves:
            found = score_move(position, move, self._think, _LOOKS)
            if found.wins:
                winning.append(found)
            is_unclear = not found.wins and found.chances >= _LOOKS[-1][1]
            if is_unclear or len(winning) > min(_MOST_WINNING_MOVES, len(moves) // 2):
                return None
        quickest = min(winning, key=lambda one: one.win_in or 0, default=None)
        if quickest is None or not 1 < (quickest.win_in or 0) <= (result.win_in or 0):
            return None
        proof = played_out(position, quickest, self._think)
        solutions = (one.line[0] for one in winning if one.win_in == proof.win_in)
        rating = rating_of(position, proof, result.nodes, len(winning))
        puzzle = Puzzle.at(position, solutions, proof, rating)
        return (
            puzzle if _is_open_enough(position, rating) and self._plays_as_stated(puzzle) else None
        )

    def _plays_as_stated(self, puzzle: Puzzle) -> bool:
        """Play it as a solver will. Another length shows that some search missed a quicker way."""
        for move in puzzle.solutions:
            self._bots[JUDGE].new_game()
            attempt = Attempt(puzzle)
            while not attempt.is_solved:
                judgement = attempt.judge(move, self._think)
                if judgement.scored_line.win_in != attempt.plan.win_in:
                    return False
                attempt.take(judgement)
                move = attempt.plan.move
        return True

    def _defence_at(self, position: Position) -> Puzzle | None:
        """The second best move stands for all the others."""
        for limit in (_GLANCE, _PROOF):
            result = self._think(position, limit)
            best = scored_line_of(position, result)
            if best.win_in is not None or best.chances < _LEAST_CHANCES_TO_HOLD:
                return None
            if len(result.candidates) < 2 or len(position.legal_moves()) < 3:
                return None
            second = result.candidates[1]
            if (second.win_in or 0) > -_LEAST_PLIES_TO_LOSE:
                return None
        rating = rating_of(position, ScoredLine(second.line, 0, second.win_in))
        is_open = _is_open_enough(position, rating)
        return Puzzle.at(position, [result.move], best, rating) if is_open else None
