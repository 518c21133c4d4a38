"""Imports a file or a folder: the questions that it leaves open, progress, and a report."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from engines.errors import printable
from engines.records.formats import open_games
from engines.records.formats.reading import Assumptions
from engines.records.library.importing import ImportReport
from tui.jobs.job import JobFailed
from tui.jobs.library import ImportJob, ImportProgressed
from tui.screens.shared.base import AppScreen
from tui.screens.shared.dialogs import Dialog
from tui.screens.shared.transfer import settle_reading, typed_path
from tui.services import Services
from tui.text import importing, wording
from tui.widgets.panels import bar

_LARGEST_ASKED_ABOUT = 50_000
"""A file of more bytes than this is too slow to read before the worker does."""
_MOST_LINES, _BAR_WIDTH = 200, 40


def import_games(screen: AppScreen, then: Callable[[int | None], None]) -> None:
    """`then` gets the id of the game if there was only one."""

    def start(path: Path, assumed: Assumptions) -> None:
        screen.app.push_screen(ImportDialog(screen.services, path, assumed), then)

    def accept(name: str) -> Callable[[], object]:
        path = typed_path(name)
        with suppress(OSError):
            if path.is_dir() or path.stat().st_size > _LARGEST_ASKED_ABOUT:
                return partial(start, path, Assumptions())
        return settle_reading(
            screen, partial(open_games, path), Assumptions(), partial(start, path)
        )

    screen.ask("Import", "A file or a folder of games, such as JSON, SGF or .psq.", "", accept)


class ImportDialog(Dialog[int]):
    """Closing it early stops the import, and what was added stays. It answers with a lone game."""

    BINDINGS = [Binding("enter", "answer", "Close")]

    def __init__(self, services: Services, path: Path, assumed: Assumptions) -> None:
        super().__init__(f"Import {printable(path.name)}")
        self._services, self._runner = services, services.job_runner(self)
        self._job = ImportJob(services.library, path, assumed)
        self._report = ImportReport()

    def compose_body(self) -> ComposeResult:
        with VerticalScroll():
            yield Static("Looking for games…")

    def on_mount(self) -> None:
        self._runner.start(self._job)

    def on_unmount(self) -> None:
        self._services.stop_jobs(self)

    def on_import_progressed(self, message: ImportProgressed) -> None:
        self._report = report = message.report
        self._show(bar(report.share_done, _BAR_WIDTH, "$accent"))

    def on_job_finished(self) -> None:
        report = self._report
        if report.added == 1 and not (report.known or report.unread):
            self.dismiss(report.last_id)
            return
        shown = []
        for title, lines in importing.sections(report).items():
            shown += [Content(""), Content.styled(title, "bold $accent")]
            shown += map(Content, lines[:_MOST_LINES])
            if len(lines) > _MOST_LINES:
                shown.append(Content(f"… and {len(lines) - _MOST_LINES:,} more"))
        self._show(*shown)

    def on_job_failed(self, message: JobFailed) -> None:
        self._show(Content.styled(f"It stopped there. {wording.failure(message.error)}", "$error"))

    def _show(self, *lines: Content) -> None:
        summary = Content.styled(importing.summary(self._report), "bold")
        self.query_one(Static).update(Content("\n").join([summary, *lines]))
