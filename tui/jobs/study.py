"""The jobs that search many times: a review, a whole line, a puzzle's move, a comparison."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from engines import Limit, Move, Position, SearchResult, Side
from engines.bots.protocol import Seating
from engines.records.scored_line import ScoredLine
from engines.records.tree import Node
from engines.study.compare import GUEST_MARGIN, Fault, Verdict, algorithms, compare
from engines.study.lines import JUDGE, Think, played_out, scored_line_of
from engines.study.puzzles.attempt import Attempt, Judgement
from engines.study.review import REVIEWER, USUAL_LIMIT, Review
from tui.jobs.job import Bots, Job, JobMessage, Post

_LINE_LIMIT = Limit(time=0.5)
_GLANCE, _PROOF_LIMIT = Limit(nodes=20_000), Limit(nodes=300_000)
_LEAST_REPLY_SECONDS = 0.3


class PositionReviewed(JobMessage):
    pass


@dataclass
class AlgorithmFinished(JobMessage):
    verdict: Verdict | Fault


@dataclass
class LineFound(JobMessage):
    scored_line: ScoredLine


@dataclass
class MoveJudged(JobMessage):
    judgement: Judgement


class _MasterJob(Job):
    spec = JUDGE

    def __init__(self, position: Position) -> None:
        super().__init__()
        self._position = position

    def needs(self) -> list[tuple[str, str]]:
        return [(self.spec, self._position.game)]

    def _thinker(self, bots: Bots, spec: str = "") -> Think:
        return lambda position, limit: bots(spec or self.spec).choose(position, limit, self.stop)


class ReviewJob(_MasterJob):
    def __init__(self, review: Review) -> None:
        super().__init__(review.positions[0])
        self._review = review

    def needs(self) -> list[tuple[str, str]]:
        return [*super().needs(), (REVIEWER, self._position.game)]

    def run(self, bots: Bots, post: Post) -> None:
        thinkers = self._thinker(bots, REVIEWER), self._thinker(bots)
        for _ in self._review.run(*thinkers, USUAL_LIMIT, self.stop):
            post(PositionReviewed())


class LineJob(_MasterJob):
    """The best play from a position, to the end if that is proven."""

    spec = "master:lines=2"

    def run(self, bots: Bots, post: Post) -> None:
        position, think = self._position, self._thinker(bots)
        found = scored_line_of(position, think(position, _LINE_LIMIT))
        post(LineFound(played_out(position, found, think)))


@dataclass
class ProofMoved(JobMessage):
    result: SearchResult


class ProofJob(_MasterJob):
    """The master's move in a position that it has proven won."""

    spec = "master"

    def run(self, bots: Bots, post: Post) -> None:
        result = self._thinker(bots)(self._position, _PROOF_LIMIT)
        self.stop.wait(max(0.0, self.started + _LEAST_REPLY_SECONDS - time.monotonic()))
        post(ProofMoved(result))


class JudgingJob(_MasterJob):
    def __init__(self, attempt: Attempt, move: Move) -> None:
        super().__init__(attempt.position)
        self._attempt, self._move = attempt, move

    def run(self, bots: Bots, post: Post) -> None:
        post(MoveJudged(self._attempt.judge(self._move, self._thinker(bots))))


@dataclass
class ChancesFound(JobMessage):
    node: Node
    chances: float
    """They are the first side's."""


class ChancesJob(_MasterJob):
    """It takes a quick look at each position of a watched game, as a neutral judge."""

    def __init__(self, nodes: list[Node]) -> None:
        super().__init__(nodes[0].position)
        self._nodes = nodes

    def run(self, bots: Bots, post: Post) -> None:
        for node in self._nodes:
            position = node.position
            chances = scored_line_of(position, self._thinker(bots)(position, _GLANCE)).chances
            if self.stop.is_set():
                return
            post(ChancesFound(node, chances if position.turn is Side.FIRST else 1 - chances))


class CompareJob(Job):
    def __init__(self, position: Position, guests: Sequence[str]) -> None:
        super().__init__()
        self._position, self._guests = position, guests

    def needs(self) -> list[tuple[str, str]]:
        game = self._position.game
        return [(name, game) for name in (*algorithms(game), *self._guests)]

    def run(self, bots: Bots, post: Post) -> None:
        def think(name: str, limit: Limit) -> SearchResult:
            bots(name).seat(Seating(GUEST_MARGIN))
            bots(name).new_game(seed=0)
            return bots(name).choose(self._position, limit, self.stop)

        for verdict in compare(self._position, Limit(), think, self._guests):
            if self.is_cancelled:
                return
            post(AlgorithmFinished(verdict))
