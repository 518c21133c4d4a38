"""Past games, with filters, and the player's record against each bot."""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Footer, Static

from engines.games import GAMES
from engines.records import GameRecord
from engines.records.store import GameStore
from engines.records.summary import Standing, Summary, record_against_bots
from engines.system.files import describe
from tui.jobs.runner import BotAtSeat, Job, JobReported, Phase, SearchController
from tui.screens import transfer
from tui.screens.base import AppScreen
from tui.screens.study.replay import ReplayScreen
from tui.widgets.game_list import GameList
from tui.widgets.panels import MUTED, Panel, fit
from tui.widgets.title_bar import TitleBar

_FIRST_BATCH = 100
_PAINT_SECONDS = 0.05
_ALL = "all"


class Listing(Job):
    """The newest games come at once, and the rest when they have been read."""

    def __init__(self, store: GameStore) -> None:
        super().__init__("", [])
        self._store = store

    def run(self, bot_at: BotAtSeat, report: Callable[[Any], None]) -> list[Summary]:
        unread = self._store.past()
        games = list(islice(unread, _FIRST_BATCH))
        if len(games) == _FIRST_BATCH:
            report(games.copy())
            time.sleep(_PAINT_SECONDS)
        while not self.is_cancelled and (batch := list(islice(unread, _FIRST_BATCH))):
            games += batch
        return games


@dataclass
class _Filter:
    title: str
    value_of: Callable[[Summary], str | None]
    wanted: str = _ALL

    def passes(self, game: Summary) -> bool:
        return self.wanted == _ALL or self.value_of(game) == self.wanted


class _RecordPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Your record")
        self.results: Mapping[str, Counter[Standing]] = {}

    def lines(self) -> list[Content]:
        room = self.size.width - 12
        lines = [Content.styled(f"{'':{max(0, room)}}{'W':>4}{'D':>4}{'L':>4}", MUTED)]
        for bot, counts in self.results.items():
            lines.append(
                Content.assemble(
                    fit(bot, room), *(f"{counts[standing]:>4}" for standing in Standing)
                )
            )
        return lines


class LibraryScreen(AppScreen):
    AUTO_FOCUS = "GameList"
    BINDINGS = [
        Binding("g", "filter(0)", "Game", id="library.game", tooltip="Filter by game"),
        Binding("o", "filter(1)", "Opponent", id="library.opponent", tooltip="Filter by opponent"),
        Binding("r", "filter(2)", "Result", id="library.result", tooltip="Filter by result"),
        Binding("v", "open(True)", "Review", id="library.review", show=False),
        Binding("i", "import", "Import", id="library.import"),
        Binding("e", "export", "Export", id="library.export"),
        Binding("escape", "app.back", "Back", id="library.back", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._reader = SearchController(self)
        self._games: list[Summary] = []
        self._filters = (
            _Filter("Game", lambda game: GAMES[game.game].title),
            _Filter("Opponent", lambda game: game.opponent),
            _Filter("Result", lambda game: game.standing if game.outcome else "unfinished"),
        )
        self.list = GameList()
        self._record = _RecordPanel()
        self._filter_line = Static(id="filters")

    def compose(self) -> ComposeResult:
        yield TitleBar("Library")
        yield self._filter_line
        with Horizontal(id="main"):
            yield self.list
            yield self._record
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self._reader.start(Listing(self.app.store))
        self._show()

    def on_unmount(self) -> None:
        self._reader.cancel()

    def on_job_reported(self, report: JobReported) -> None:
        if report.phase is Phase.FAILED:
            raise report.news
        if self._reader.is_current(report) and report.news is not None:
            self._games = report.news
            self.app.warn_of_damaged_games()
            self._show()

    def on_game_list_chosen(self) -> None:
        self.action_open(False)

    def action_filter(self, number: int) -> None:
        chosen = self._filters[number]
        values = [_ALL, *sorted(set(filter(None, map(chosen.value_of, self._games))))]

        def apply(index: int) -> None:
            chosen.wanted = values[index]
            self._show()

        self.pick(chosen.title, values, apply)

    def action_open(self, is_reviewing: bool) -> None:
        if record := self._current_record():
            self.app.push_screen(ReplayScreen(record, is_reviewing=is_reviewing))

    def action_export(self) -> None:
        if record := self._current_record():
            transfer.export_game(self, record)

    def action_import(self) -> None:
        transfer.import_game(self, self._keep_and_open)

    def _keep_and_open(self, record: GameRecord) -> None:
        try:
            self.app.store.add_past(record)
        except OSError as error:
            self.app.warn(f"The game cannot be kept in the library. {describe(error)}")
        self._reader.start(Listing(self.app.store))
        self.app.push_screen(ReplayScreen(record))

    def _current_record(self) -> GameRecord | None:
        summary = self.list.current
        record = summary and self.app.store.load_past(summary.key)
        if summary is not None and record is None:
            self._games.remove(summary)
            self.app.warn_of_damaged_games()
            self._show()
        return record or None

    def _show(self) -> None:
        games = self._games
        for one in self._filters:
            # The record takes no notice of the result's filter, which would make it one-sided.
            if one is self._filters[-1]:
                self._record.results = record_against_bots(games)
            games = list(filter(one.passes, games))
        self.list.show(games)
        self._record.refresh()
        parts = (
            Content.assemble((f"{one.title} ", MUTED), (one.wanted, "bold"))
            for one in self._filters
        )
        self._filter_line.update(Content("    ").join(parts))
