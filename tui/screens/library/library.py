"""Past games, with filters, and the player's record against each bot."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from engines.games import GAMES
from engines.play.rating import Rating
from engines.play.results import head_to_head, opponent_in, record_against_bots
from engines.records import GameRecord
from engines.records.record import HUMAN, UNKNOWN
from engines.records.store import WATCHED_KEPT, GameStore
from engines.records.summary import Summary
from engines.system.files import describe
from tui.jobs.job import JobFailed
from tui.jobs.library import GamesListed, GamesRated, ListingJob
from tui.screens.library.importing import import_games
from tui.screens.shared import transfer
from tui.screens.shared.base import AppScreen
from tui.screens.study.analysis import AnalysisScreen
from tui.services import Services
from tui.text import wording
from tui.widgets.game_list import GameList
from tui.widgets.panels import MUTED
from tui.widgets.preview import Preview
from tui.widgets.record_panels import RatingPanel, RecordPanel
from tui.widgets.title_bar import TitleBar

_ALL = "all"


@dataclass(frozen=True)
class _Shelf:
    title: str
    note: str
    read: Callable[[GameStore], Iterator[Summary]]
    load: Callable[[GameStore, str], GameRecord | None]


_OWN = _Shelf("Library", "", GameStore.past, GameStore.load_past)
_WATCHED = _Shelf(
    "Watched games",
    f"the last {WATCHED_KEPT} are here; * keeps one",
    GameStore.watched,
    GameStore.load_watched,
)
_STUDIES = _Shelf("Studies", "", GameStore.studies, GameStore.load_study)


@dataclass
class _Filter:
    title: str
    values_of: Callable[[Summary], Sequence[str | None]]
    wanted: str = _ALL

    def passes(self, game: Summary) -> bool:
        return self.wanted == _ALL or self.wanted in self.values_of(game)


class LibraryScreen(AppScreen):
    AUTO_FOCUS = "GameList"
    BINDINGS = [
        Binding("g", "filter(0)", "Game", id="library.game", tooltip="Filter by game"),
        Binding("o", "filter(1)", "Opponent", id="library.opponent", tooltip="Filter by opponent"),
        Binding("r", "filter(2)", "Result", id="library.result", tooltip="Filter by result"),
        Binding("v", "open(True)", "Review", id="library.review", show=False),
        Binding("d,delete", "delete", "Delete", id="library.delete"),
        Binding(
            "w",
            "switch_shelf(False)",
            "Watched",
            id="library.shelf",
            tooltip="Watched games, or yours",
        ),
        Binding(
            "s", "switch_shelf(True)", "Studies", id="library.studies", tooltip="Studies, or games"
        ),
        Binding("asterisk", "keep", "Keep", id="library.keep", tooltip="Keep a watched game"),
        Binding("i", "import", "Import", id="library.import"),
        Binding("e", "export", "Export", id="library.export"),
        Binding("escape", "app.back", "Back", id="library.back", show=False),
    ]

    def __init__(self, services: Services, *, shows_studies: bool = False) -> None:
        super().__init__(services)
        self._reader = services.job_runner(self)
        self._games: list[Summary] = []
        self._filters = (
            _Filter("Game", lambda game: [GAMES[game.game].title]),
            _Filter("Opponent", _opponents),
            _Filter("Result", lambda game: [game.standing if game.outcome else "unfinished"]),
        )
        self._shelf = _STUDIES if shows_studies else _OWN
        self._title_bar = TitleBar("Library")
        self.list = GameList()
        self._record, self._rating, self._preview = RecordPanel(), RatingPanel(), Preview()
        self._ratings: dict[str, dict[str, Rating]] = {}
        self._filter_line, self._caption = Static(id="filters"), Static(id="caption", markup=False)

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield self._filter_line
        with Horizontal(id="main"):
            with Vertical(id="lists"):
                yield self.list
                yield self._record
                yield self._rating
            with Vertical():
                yield self._preview
                yield self._caption
        yield self.key_bar

    def footer_ids(self) -> list[str]:
        own = ["keep" if self._shelf is _WATCHED else "review", "delete"] * bool(self.list.current)
        filters = ["game", "opponent", "result"] * bool(self._games)
        names = [*own, "import", "studies", "shelf", *filters, *["export"] * bool(own), "back"]
        return ["list.open"] * bool(own) + [f"library.{name}" for name in names]

    def footer_label(self, binding: Binding) -> str:
        leads_back = {"library.shelf": _WATCHED, "library.studies": _STUDIES}.get(binding.id or "")
        return "Games" if leads_back is self._shelf else binding.description

    def on_mount(self) -> None:
        self._turn_to(self._shelf)

    def on_screen_resume(self) -> None:
        if self._shelf is _STUDIES:
            self._read()

    def on_unmount(self) -> None:
        self._reader.cancel()

    def on_games_listed(self, message: GamesListed) -> None:
        self._games = message.games
        self.services.warn_of_unread_games()
        self._show()

    def on_games_rated(self, message: GamesRated) -> None:
        self._ratings = message.ratings
        self._show_rating()

    def on_job_failed(self, message: JobFailed) -> None:
        self.services.warn(f"The library cannot be read. {wording.failure(message.error)}")

    def on_game_list_chosen(self) -> None:
        if self.is_active:
            self.action_open(False)

    def on_game_list_moved(self) -> None:
        record = self._current_record()
        self._preview.show(record.position if record else None)
        self._caption.update(_caption(record) if record else "")
        self._show_rating()
        if game := self.list.current:
            self._record.highlight(
                opponent_in(game) or " v ".join(sorted(game.names, key=str.casefold))
            )
        self.show_keys()

    def action_switch_shelf(self, to_studies: bool) -> None:
        shelf = _STUDIES if to_studies else _WATCHED
        self._turn_to(_OWN if self._shelf is shelf else shelf)

    def action_keep(self) -> None:
        if self._shelf is _WATCHED and (game := self.list.current):
            try:
                self.services.store.keep(game.key)
            except OSError as error:
                self.services.warn(f"The game cannot be kept. {describe(error)}")
            else:
                self.notify("It is now among your own games.")
            self._read()

    def action_delete(self) -> None:
        def delete(game: Summary) -> None:
            try:
                self.services.store.delete(game.key)
            except OSError as error:
                self.services.warn(f"The game cannot be deleted. {describe(error)}")
            self._read()

        if game := self.list.current:
            what = (
                f"{wording.pairing(game.shown_players)}, {wording.plural(game.move_count, 'move')}"
            )
            self.confirm("Delete", f"Delete this game for good?\n{what}", partial(delete, game))

    def action_filter(self, number: int) -> None:
        chosen = self._filters[number]
        values = [
            _ALL,
            *sorted({one for game in self._games for one in chosen.values_of(game) if one}),
        ]

        def apply(index: int) -> None:
            chosen.wanted = values[index]
            self._show()

        self.pick(chosen.title, values, apply)

    def action_open(self, is_reviewing: bool) -> None:
        if (game := self.list.current) and (record := self._current_record()):
            self._open(game.key, record, is_reviewing=is_reviewing)

    def action_export(self) -> None:
        if record := self._current_record():
            transfer.export_game(self, record)

    def action_import(self) -> None:
        def show(key: str | None) -> None:
            self._turn_to(_OWN)
            if key is not None and (record := self.services.store.load_past(key)):
                self._open(key, record)

        import_games(self, show)

    def _open(self, key: str, record: GameRecord, *, is_reviewing: bool = False) -> None:
        is_study = self._shelf is _STUDIES
        screen = AnalysisScreen(
            self.services,
            record,
            save_game=None if is_study else partial(self.services.autosave.save_study, key),
            study_key=key if is_study else None,
            is_reviewing=is_reviewing,
            has_cursor=is_study and not is_reviewing,
        )
        self.app.push_screen(screen)

    def _turn_to(self, shelf: _Shelf) -> None:
        self._shelf, self._games = shelf, []
        self._title_bar.show(shelf.title, shelf.note)
        self.set_class(shelf is not _OWN, "-other-shelf")
        self._show()
        self._read()

    def _current_record(self) -> GameRecord | None:
        summary, services = self.list.current, self.services
        record = summary and (
            services.autosave.unsaved.get(summary.key)
            or self._shelf.load(services.store, summary.key)
        )
        if summary is not None and record is None:
            self._games.remove(summary)
            self.services.warn_of_unread_games()
            self._show()
        return record or None

    def _read(self) -> None:
        self.services.autosave.flush()
        self._reader.start(ListingJob(partial(self._shelf.read, self.services.store)))

    def _show_rating(self) -> None:
        """For the game of the line that is selected."""
        current = self.list.current
        self._rating.display = bool(current and self._ratings) and self._shelf is _OWN
        if current is not None and self._ratings:
            self._rating.show(current.game, list(self._ratings[current.game].values()))

    def _show(self) -> None:
        games = self._games
        for one in self._filters:
            # The record takes no notice of the result's filter, which would make it one-sided.
            if one is self._filters[-1]:
                pairs = {" v ".join(pair): counts for pair, counts in head_to_head(games).items()}
                self._record.show(record_against_bots(games) | pairs)
            games = list(filter(one.passes, games))
        self.list.show(games)
        parts = (
            Content.assemble((f"{one.title} ", MUTED), (one.wanted, "bold"))
            for one in self._filters
        )
        self._filter_line.update(Content("    ").join(parts))


def _opponents(game: Summary) -> Sequence[str]:
    """In a game that is not the user's against a bot, both players."""
    names = [name for name in game.shown_players if name not in (HUMAN, UNKNOWN)]
    return [opponent] if (opponent := opponent_in(game)) else names


def _caption(record: GameRecord) -> str:
    moves = wording.plural(len(record.position.moves), "move")
    helps = f" · help: {', '.join(sorted(record.helps))}" if record.helps else ""
    return f"{wording.pairing(record.shown_players)} · {moves}{helps}"
