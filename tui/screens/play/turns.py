"""Keeps a match moving: runs its clocks, asks bots for their moves, and paces them."""

import functools
import time
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakKeyDictionary

from textual.content import Content
from textual.timer import Timer
from textual.widget import Widget

from engines import InputError, SearchResult
from engines.bots import resolve
from engines.play.answers import Answer
from engines.play.match import Match, Task
from engines.play.results import adapted
from engines.records.record import Score
from engines.records.tree import Node
from tui.jobs.job import CompileProgressed, JobFailed
from tui.jobs.pace import Pace
from tui.jobs.searches import BotAnswered, BotFaulted, MoveJob, SearchProgressed
from tui.screens.shared.dialogs import Notice
from tui.services import Services
from tui.text import wording

_MOVES_BETWEEN_GAMES = 5
"""The final position stays for as long as this many moves take."""
_LEAST_BETWEEN_GAMES = 0.3


class TurnTaker(Widget):
    """Unseen. `on_news` is called when there is something new to show that is not the match's."""

    def __init__(self, services: Services, match: Match, on_news: Callable[[], object]) -> None:
        super().__init__()
        self.display = False
        self._services, self._match, self._on_news = services, match, on_news
        self._jobs = services.job_runner(self)
        self._timer: Timer | None = None
        self._held: Answer | None = None
        """An answer that came sooner than the pace allows."""
        self._least_seconds = 0.0
        self._adapt = functools.cache(functools.partial(adapted, services.store))
        self.pace = Pace()
        self.compile: CompileProgressed | None = None
        self.has_failed = False
        self.can_hurry = True
        """Whether stopping the bot that was last asked yields a move of its own."""
        self.last_search: tuple[str | None, SearchResult | None] = (None, None)
        self.searches: dict[int, SearchResult] = {}
        """The latest of each seat, by its place."""
        self.search_for: WeakKeyDictionary[Node, SearchResult] = WeakKeyDictionary()
        """The search that found each move. A record keeps only its main figures."""
        self.weighing: SearchResult | None = None
        """Of the position that is on the board."""

    @property
    def busy_since(self) -> float | None:
        job = self._jobs.current
        return None if job is None else job.started

    def proceed(self) -> None:
        """Drop whatever was under way, and do what the match now calls for."""
        self.halt()
        match = self._match
        if match.is_paused:
            return
        self.has_failed = False
        if match.is_humans_turn:
            match.start_thinking()
        elif task := match.task:
            self._ask_bot(task, self.pace.move_seconds)
        elif not (match.human_sides or match.is_over):
            delay = max(_LEAST_BETWEEN_GAMES, _MOVES_BETWEEN_GAMES * self.pace.move_seconds)
            self._timer = self.set_timer(delay, self._start_next_game)

    def step(self) -> None:
        """Have the bot on turn play one move, though the match is paused."""
        task = self._match.task
        if task and self._match.is_bots_turn and self._jobs.current is None:
            self._ask_bot(task, 0.0)

    def hurry(self) -> bool:
        """Have the bot move as soon as it can. Return False if it must be left to think."""
        self.step()
        self._least_seconds = 0
        if self._held is not None:
            self._deliver()
        elif self._match.is_bots_turn and not self.can_hurry:
            return False
        elif self.compile is None:
            self._jobs.hurry()
        return True

    def halt(self) -> None:
        self._jobs.cancel()
        self._match.stop_thinking(is_wasted=self._match.is_bots_turn)
        self.compile = self._held = self.weighing = None
        if self._timer is not None:
            self._timer.stop()
            self._timer = None

    def dismiss_bots(self) -> None:
        self.halt()
        self._jobs.dismiss_bots()
        match = self._match
        # Two bots play a whole match with the code that they began it with.
        if match.human_sides or match.score == Score():
            self._jobs.reread_bots()
        self._adapt.cache_clear()
        self.forget_searches()

    def forget_searches(self) -> None:
        self.last_search, self.searches = (None, None), {}

    def on_unmount(self) -> None:
        self.dismiss_bots()

    def on_compile_progressed(self, message: CompileProgressed) -> None:
        self.compile = message
        self._on_news()

    def on_job_started(self) -> None:
        self.compile = None
        self._on_news()

    def on_bot_loaded(self) -> None:
        self._match.start_thinking()

    def on_search_progressed(self, message: SearchProgressed) -> None:
        self._note(message.result)

    def on_bot_answered(self, message: BotAnswered) -> None:
        self._match.stop_thinking()
        self._held = message.answer
        if message.answer.search is not None:
            self._note(message.answer.search)
        early_by = message.job.started + self._least_seconds - time.monotonic()
        if early_by > 0:
            self._timer = self.set_timer(early_by, self._deliver)
        else:
            self._deliver()

    def on_bot_stopped_early(self) -> None:
        if task := self._match.task:
            self.notify(f"{task.seat.player} has no move yet, and thinks again.", markup=False)
            self._match.stop_thinking(is_wasted=True)
            self._ask_bot(task, 0.0)

    def on_bot_faulted(self, message: BotFaulted) -> None:
        match = self._match
        self.dismiss_bots()
        match.is_paused = not match.human_sides
        match.forfeit(message.fault)
        self.app.push_screen(Notice("Forfeit", Content(match.game.comment)))

    def on_job_failed(self, message: JobFailed) -> None:
        self._fail(message.error)

    @property
    def _bot_on_turn(self) -> str:
        return self._match.seat_at(self._match.game.cursor.step.side).player

    def _note(self, search: SearchResult) -> None:
        if task := self._match.task:
            self.last_search = task.seat.player, search
            self.weighing = self.searches[task.place] = search
            self._on_news()

    def _ask_bot(self, task: Task, least_seconds: float) -> None:
        self._least_seconds = least_seconds
        # The job reports a spec that no longer names a bot.
        with suppress(InputError):
            self.can_hurry = resolve(task.seat.player).info.can_be_hurried
        find_spec = functools.partial(self._adapt, task.seat.player, task.position.game)
        self._jobs.start(MoveJob(task, find_spec, self._services.random))

    def _deliver(self) -> None:
        answer, self._held = self._held, None
        if answer is None:
            return
        if answer.is_random:
            self._services.warn(
                f"{self._bot_on_turn} gives no values, so the opening rule's stones and choices "
                "are drawn by lot for it."
            )
        before = self._match.game.cursor.node
        try:
            self._match.play(answer.action, answer.search)
        except InputError as error:
            self._fail(error)
        else:
            if answer.search is not None and (node := self._match.game.cursor.node) is not before:
                self.search_for[node] = answer.search

    def _fail(self, error: Exception) -> None:
        """An error of our own pauses the match, and changes nothing else."""
        self.dismiss_bots()
        self.has_failed = True
        self._match.set_paused(True)
        cause = wording.failure(error)
        self.notify(cause, title="The bot failed", severity="error", markup=False, timeout=15)

    def _start_next_game(self) -> None:
        if self._match.outcome is not None and not self._match.is_paused:
            self._match.start_next_game(swap_sides=True)
