"""Keeps a match moving: runs its clocks, asks bots for their moves, and paces them."""

import functools
import time
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakKeyDictionary

from textual.content import Content
from textual.timer import Timer

from engines import BotFaultError, InputError, SearchResult
from engines.bots import resolve
from engines.play import actions
from engines.play.answers import Answer
from engines.play.match import Match
from engines.play.results import adapted
from engines.play.snapshot import Task
from engines.records.record import Score
from engines.records.tree import Node
from tui.jobs.job import CompileProgressed, JobFailed, JobMessage, JobStarted
from tui.jobs.pace import Pace
from tui.jobs.searches import (
    BotAnswered,
    BotFaulted,
    BotLoaded,
    BotStoppedEarly,
    MoveJob,
    SearchProgressed,
)
from tui.screens.shared.base import AppScreen
from tui.screens.shared.dialogs import Notice
from tui.text import wording

_MOVES_BETWEEN_GAMES = 5
"""The final position stays for as long as this many moves take."""
_LEAST_BETWEEN_GAMES = 0.3


class TurnTaker:
    """`on_news` is called when there is something new to show that is not the match's."""

    def __init__(self, screen: AppScreen, match: Match, on_news: Callable[[], object]) -> None:
        self._screen, self._match, self._on_news = screen, match, on_news
        self._jobs = screen.services.job_runner(screen, self._follow_job)
        self._timer: Timer | None = None
        self._held: Answer | None = None
        """This answer came sooner than the pace allows."""
        self._least_seconds = 0.0
        self._adapt = functools.cache(functools.partial(adapted, screen.services.library))
        self.pace = Pace()
        self.compile: CompileProgressed | None = None
        self.has_failed = False
        self.can_hurry = True
        """It says whether stopping the bot that was last asked yields a move of its own."""
        self.last_search: tuple[str | None, SearchResult | None] = (None, None)
        self.searches: dict[int, SearchResult] = {}
        """It has the latest search of each seat, by its place."""
        self.search_for: WeakKeyDictionary[Node, SearchResult] = WeakKeyDictionary()
        """It has the search that found each move. A record keeps only its main figures."""
        self.weighing: SearchResult | None = None
        """This is the search of the position that is on the board."""

    @property
    def busy_since(self) -> float | None:
        job = self._jobs.current
        return None if job is None else job.started

    def proceed(self) -> None:
        """Drop whatever was under way, and do what the match now calls for."""
        self.halt()
        now = self._match.snapshot
        if now.is_paused:
            return
        self.has_failed = False
        if now.is_humans_turn:
            self._match.start_thinking()
        elif now.task is not None:
            self._ask_bot(now.task, self.pace.move_seconds)
        elif not (now.human_sides or now.is_over):
            delay = max(_LEAST_BETWEEN_GAMES, _MOVES_BETWEEN_GAMES * self.pace.move_seconds)
            self._timer = self._screen.set_timer(delay, self._start_next_game)

    def step(self) -> None:
        """Have the bot on turn play one move, though the match is paused."""
        now = self._match.snapshot
        if now.task is not None and now.is_bots_turn and self._jobs.current is None:
            self._ask_bot(now.task, 0.0)

    def hurry(self) -> bool:
        """Have the bot move as soon as it can. Return False if it must be left to think."""
        self.step()
        self._least_seconds = 0
        if self._held is not None:
            self._deliver()
        elif self._match.snapshot.is_bots_turn and not self.can_hurry:
            return False
        elif self.compile is None:
            self._jobs.hurry()
        return True

    def halt(self) -> None:
        self._jobs.cancel()
        self._match.stop_thinking(is_wasted=self._match.snapshot.is_bots_turn)
        self.compile = self._held = self.weighing = None
        if self._timer is not None:
            self._timer.stop()
            self._timer = None

    def dismiss_bots(self) -> None:
        self.halt()
        self._jobs.dismiss_bots()
        now = self._match.snapshot
        # Two bots play a whole match with the code that they began it with.
        if now.human_sides or now.record.score == Score():
            self._jobs.reread_bots()
        self._adapt.cache_clear()
        self.forget_searches()

    def forget_searches(self) -> None:
        self.last_search, self.searches = (None, None), {}

    def _follow_job(self, message: JobMessage) -> None:
        match message:
            case CompileProgressed() | JobStarted():
                self.compile = message if isinstance(message, CompileProgressed) else None
                self._on_news()
            case BotLoaded():
                self._match.start_thinking()
            case SearchProgressed(result):
                self._note(result)
            case BotAnswered(answer):
                self._hold(answer, message.job.started)
            case BotStoppedEarly():
                self._ask_again()
            case BotFaulted(fault):
                self._forfeit(fault)
            case JobFailed(error):
                self._fail(error)

    def _ask_bot(self, task: Task, least_seconds: float) -> None:
        self._least_seconds = least_seconds
        # The job reports a spec that no longer names a bot.
        with suppress(InputError):
            self.can_hurry = resolve(task.seat.player).info.can_be_hurried
        find_spec = functools.partial(self._adapt, task.seat.player, task.position.game)
        self._jobs.start(MoveJob(task, find_spec, self._screen.services.random))

    def _ask_again(self) -> None:
        if task := self._match.task:
            text = f"{task.seat.shown_name} has no move yet, and thinks again."
            self._screen.notify(text, markup=False)
            self._match.stop_thinking(is_wasted=True)
            self._ask_bot(task, 0.0)

    def _note(self, search: SearchResult) -> None:
        if task := self._match.task:
            self.last_search = task.seat.shown_name, search
            self.weighing = self.searches[task.place] = search
            self._on_news()

    def _hold(self, answer: Answer, asked_at: float) -> None:
        self._match.stop_thinking()
        self._held = answer
        if answer.search is not None:
            self._note(answer.search)
        early_by = asked_at + self._least_seconds - time.monotonic()
        if early_by > 0:
            self._timer = self._screen.set_timer(early_by, self._deliver)
        else:
            self._deliver()

    def _deliver(self) -> None:
        answer, self._held, before = self._held, None, self._match.snapshot
        if answer is None or before.task is None:
            return
        if answer.is_random:
            self._screen.services.warn(
                f"{before.task.seat.shown_name} gives no values, so the opening rule's stones and "
                "choices are drawn by lot for it."
            )
        try:
            self._match.submit(actions.Play(before.task.place, answer.action, answer.search))
        except InputError as error:
            self._fail(error)
            return
        node = self._match.snapshot.cursor.node
        if answer.search is not None and node is not before.cursor.node:
            self.search_for[node] = answer.search

    def _forfeit(self, fault: BotFaultError) -> None:
        self.dismiss_bots()
        self._match.submit(actions.Forfeit(fault))
        self._screen.app.push_screen(Notice("Forfeit", Content(self._match.record.comment)))

    def _fail(self, error: Exception) -> None:
        """An error of our own pauses the match, and changes nothing else."""
        self.dismiss_bots()
        self.has_failed = True
        self._match.submit(actions.SetPaused(True))
        self._screen.notify(
            wording.failure(error),
            title="The bot failed",
            severity="error",
            markup=False,
            timeout=15,
        )

    def _start_next_game(self) -> None:
        now = self._match.snapshot
        if now.outcome is not None and not now.is_paused:
            self._match.submit(actions.NextGame(swaps_sides=True))
