"""Follows a watched game as a neutral judge, and puts what happens into plain words."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from engines import Side
from engines.records.tree import Node
from engines.study import commentary
from tui.jobs.job import JobFailed, JobFinished, JobMessage
from tui.jobs.study import ChancesFound, ChancesJob
from tui.screens.shared.base import AppScreen


class Commentator:
    """The bots' own values are on different scales, so the master judges each position."""

    def __init__(self, screen: AppScreen, on_news: Callable[[], object]) -> None:
        self._jobs, self._on_news = screen.services.job_runner(screen, self._follow_job), on_news
        self._chances: WeakKeyDictionary[Node, float] = WeakKeyDictionary()
        self._comments: WeakKeyDictionary[Node, str] = WeakKeyDictionary()
        self._end: Node | None = None

    def follow(self, end: Node | None) -> None:
        """Judge the positions up to a node, the latest first. None stops that."""
        self._end = end
        if end is None:
            self._jobs.cancel()
        elif self._jobs.current is None:
            waiting = [node for node in reversed(end.path()) if self.chances(node) is None]
            if waiting:
                self._jobs.start(ChancesJob(waiting))

    def chances(self, node: Node) -> float | None:
        """Return the first side's winning chances, or None if they are not known yet."""
        if (outcome := node.position.outcome) is not None:
            return 0.5 if outcome.winner is None else float(outcome.winner is Side.FIRST)
        return self._chances.get(node)

    def sentences(self, node: Node, mover: str, names: tuple[str, str]) -> list[str]:
        """Return what there is to say about a move. `names` are the players', by side."""
        if node not in self._comments:
            self._comments[node] = commentary.comment_on(node)
        said = [f"{mover}: {self._comments[node]}."] if self._comments[node] else []
        before, after = self.chances(node.parent) if node.parent else None, self.chances(node)
        if before is not None and after is not None and node.position.outcome is None:
            tide = commentary.turn_of_the_tide(before, after, names)
            said += [f"{tide}, after {node.move}."] if tide else []
        return said

    def _follow_job(self, message: JobMessage) -> None:
        match message:
            case ChancesFound(node, chances):
                self._chances[node] = chances
                self._on_news()
            case JobFinished():
                self._jobs.cancel()
                self.follow(self._end)
            case JobFailed():
                self._jobs.close()  # The game is still worth watching without a judge.
