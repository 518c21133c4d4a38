"""The jobs that search many times: a review, and a comparison of algorithms."""

from dataclasses import dataclass

from engines import Limit, Position, SearchResult
from engines.analysis.compare import Verdict, algorithms, compare
from engines.analysis.review import USUAL_LIMIT, Review
from tui.jobs.job import Bots, Job, JobMessage, Post


class PositionReviewed(JobMessage):
    pass


@dataclass
class AlgorithmFinished(JobMessage):
    verdict: Verdict


class ReviewJob(Job):
    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review = review

    def needs(self) -> list[tuple[str, str]]:
        return [("master", self._review.positions[0].game)]

    def run(self, bots: Bots, post: Post) -> None:
        def think(position: Position) -> SearchResult | None:
            result = bots("master").choose(position, USUAL_LIMIT, self.stop)
            return None if self.is_cancelled else result

        for _ in self._review.run(think):
            post(PositionReviewed())


class CompareJob(Job):
    def __init__(self, position: Position) -> None:
        super().__init__()
        self._position = position

    def needs(self) -> list[tuple[str, str]]:
        return [(name, self._position.game) for name in algorithms(self._position.game)]

    def run(self, bots: Bots, post: Post) -> None:
        def think(name: str, limit: Limit) -> SearchResult:
            bots(name).new_game(seed=0)
            return bots(name).choose(self._position, limit, self.stop)

        for verdict in compare(self._position, Limit(), think):
            if self.is_cancelled:
                return
            post(AlgorithmFinished(verdict))
