"""What the screens share. Each is given this, and knows nothing of the app's class."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Protocol

from textual.widget import Widget

from engines import InputError, Limit
from engines.bots.compiling import BackgroundCompiler, job_for
from engines.errors import printable
from engines.play.autosave import Autosave
from engines.records import GameRecord
from engines.records.store import GameStore
from engines.system.files import describe
from tui.jobs.runner import JobRunner
from tui.preferences import Preferences

if TYPE_CHECKING:
    from engines.study.puzzles.progress import Progress

_OPTIONS = "options"


class Navigator(Protocol):
    def start_match(
        self, record: GameRecord, key: str | None = None, length: int | None = None
    ) -> None: ...

    def resume(self, key: str) -> None:
        """Go on with an unfinished game."""

    def open_study(self, record: GameRecord, *, is_analysing: bool = False) -> None: ...

    def open_library(self, *, shows_studies: bool = False) -> None: ...


class Services:
    def __init__(
        self,
        navigator: Navigator,
        show_warning: Callable[[str], object],
        seed: int | None,
        limit: Limit | None,
    ) -> None:
        self.navigator, self._show_warning = navigator, show_warning
        self._seed, self.random = seed, Random(seed)
        self.limit = limit
        """The command line's, for the bots of a file that it opened."""
        self.preferences = Preferences()
        self.store = GameStore()
        self.autosave = Autosave(self.store, self._warn_of_unsaved_game)
        self.compiler = BackgroundCompiler()
        self._warnings_given: set[str] = set()

    @cached_property
    def puzzles(self) -> "Progress":
        from engines.study.puzzles.progress import Progress

        return Progress(self.warn)

    def job_runner(self, owner: Widget) -> JobRunner:
        return JobRunner(owner, self.compiler, self._seed)

    def expect_bots(self, specs: list[str], game: str) -> None:
        """Compile these next, the first soonest."""
        for spec in reversed(specs):
            with suppress(InputError):
                if job := job_for(spec, game):
                    self.compiler.expect(job)

    def is_on(self, option: str) -> bool:
        return self.preferences.recall(_OPTIONS).get(option) == "on"

    def toggle(self, option: str) -> None:
        value = "off" if self.is_on(option) else "on"
        self.remember(_OPTIONS, self.preferences.recall(_OPTIONS) | {option: value})

    def remember(self, section: str, values: dict[str, str]) -> None:
        try:
            self.preferences.remember(section, dict(values))
        except OSError as error:
            self.warn(f"Your choices cannot be saved. {describe(error)}", "preferences")

    def retry_saving(self) -> None:
        self.autosave.flush()
        if not self.autosave.unsaved:
            self._warnings_given.discard("saving")
        with suppress(OSError):
            self.preferences.flush()

    def warn(self, message: str, topic: str | None = None) -> None:
        """Each topic is warned about once."""
        if (topic or message) not in self._warnings_given:
            self._warnings_given.add(topic or message)
            self._show_warning(printable(message))

    def warn_of_unread_games(self) -> None:
        if problems := self.store.take_problems():
            others = f" ({len(problems) - 1} more could not be read.)" * (len(problems) > 1)
            self.warn(problems[0] + others, problems[0])

    def _warn_of_unsaved_game(self, error: OSError) -> None:
        cause = error.strerror or describe(error)
        self.warn(f"This game cannot be saved ({cause}). Play on: it is tried again.", "saving")
