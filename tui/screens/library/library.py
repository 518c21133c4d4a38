"""Past games, with filters, and the player's record against each bot."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from engines.bots.naming import full_name
from engines.games import GAMES
from engines.play.rating import Rating
from engines.play.results import Rivals, head_to_head, same_rivals
from engines.play.seats import normalise_spec
from engines.records import GameRecord
from engines.records.library import Query, Shelf
from engines.records.library.tables import WATCHED_KEPT
from engines.records.record import HUMAN, UNKNOWN
from tui.jobs.job import JobFailed
from tui.jobs.library import RatingsFound, RatingsJob
from tui.screens.library.importing import import_games
from tui.screens.shared import transfer
from tui.screens.shared.base import AppScreen, those_that_apply
from tui.screens.study.analysis import AnalysisScreen
from tui.services import Services
from tui.text import wording
from tui.widgets.game_list import GameList
from tui.widgets.panels import MUTED
from tui.widgets.preview import Preview
from tui.widgets.record_panels import RatingPanel, RecordPanel
from tui.widgets.title_bar import TitleBar

_ALL = "all"
_TITLES = {
    Shelf.PAST: ("Library", ""),
    Shelf.WATCHED: ("Watched games", f"the last {WATCHED_KEPT} are here; * keeps one"),
    Shelf.STUDIES: ("Studies", ""),
}
_UNREADABLE = "The games cannot be read"


class LibraryScreen(AppScreen):
    AUTO_FOCUS = "GameList"
    BINDINGS = [
        Binding("g", "filter_game", "Game", id="library.game", tooltip="Filter by game"),
        Binding(
            "o", "filter_opponent", "Opponent", id="library.opponent", tooltip="Filter by opponent"
        ),
        Binding("r", "filter_result", "Result", id="library.result", tooltip="Filter by result"),
        Binding("v", "open(True)", "Review", id="library.review", show=False),
        Binding("d,delete", "delete", "Delete", id="library.delete"),
        Binding(
            "w",
            "switch_shelf('watched')",
            "Watched",
            id="library.shelf",
            tooltip="Watched games, or yours",
        ),
        Binding(
            "s",
            "switch_shelf('studies')",
            "Studies",
            id="library.studies",
            tooltip="Studies, or games",
        ),
        Binding("asterisk", "keep", "Keep", id="library.keep", tooltip="Keep a watched game"),
        Binding("i", "import", "Import", id="library.import"),
        Binding("e", "export", "Export", id="library.export"),
        Binding("escape", "app.back", "Back", id="library.back", show=False),
    ]

    def __init__(self, services: Services, *, shows_studies: bool = False) -> None:
        super().__init__(services)
        self._library, self._rater = services.library, services.job_runner(self)
        self._query = Query(Shelf.STUDIES if shows_studies else Shelf.PAST)
        self._title_bar = TitleBar("Library")
        self.list = GameList()
        self._record, self._rating, self._preview = RecordPanel(), RatingPanel(), Preview()
        self._ratings: dict[str, list[Rating]] = {}
        self._rivals: list[Rivals] = []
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
        has_game, shelf = self.list.current is not None, self._query.shelf
        can_filter = has_game or self._query != Query(shelf)
        return those_that_apply(
            {
                "list.open": has_game,
                "library.keep" if shelf is Shelf.WATCHED else "library.review": has_game,
                "library.delete": has_game,
                "library.import": True,
                "library.studies": True,
                "library.shelf": True,
                "library.game": can_filter,
                "library.opponent": can_filter,
                "library.result": can_filter,
                "library.export": has_game,
                "library.back": True,
            }
        )

    def footer_label(self, binding: Binding) -> str:
        shelves = {"library.shelf": Shelf.WATCHED, "library.studies": Shelf.STUDIES}
        leads_back = shelves.get(binding.id or "") is self._query.shelf
        return "Games" if leads_back else binding.description

    def on_screen_resume(self) -> None:
        self._read()

    def on_ratings_found(self, message: RatingsFound) -> None:
        self._ratings = message.ratings
        self._show_rating()

    def on_job_failed(self, message: JobFailed) -> None:
        self.services.warn(f"Your rating cannot be worked out: {wording.failure(message.error)}.")

    def on_game_list_chosen(self) -> None:
        if self.is_active:
            self.action_open(False)

    def on_game_list_moved(self) -> None:
        record, game = self._current_record(), self.list.current
        self._preview.show(record.position if record else None)
        self._caption.update(_caption(record) if record else "")
        self._show_rating()
        own = same_rivals(game.rivalry[0]) if game and game.rivalry else None
        rows = (_shown(rivals) for rivals in self._rivals if same_rivals(rivals) == own)
        self._record.highlight(next(rows, None))
        self.show_keys()

    def action_switch_shelf(self, shelf: str) -> None:
        self._look_for(
            replace(self._query, shelf=Shelf.PAST if self._query.shelf == shelf else Shelf(shelf))
        )

    def action_keep(self) -> None:
        if self._query.shelf is Shelf.WATCHED and (game := self.list.current):
            with self.services.reporting("The game cannot be kept"):
                self._library.move_to_past(game.id)
                self.notify("It is now among your own games.")
            self._read()

    def action_delete(self) -> None:
        def delete(game_id: int) -> None:
            with self.services.reporting("The game cannot be deleted"):
                self._library.delete(game_id)
            self._read()

        if game := self.list.current:
            moves = wording.plural(game.move_count, "move")
            question = f"Delete this game for good?\n{wording.pairing(game.shown_players)}, {moves}"
            self.confirm("Delete", question, partial(delete, game.id))

    def action_filter_game(self) -> None:
        with self.services.reporting(_UNREADABLE):
            stored = self._library.values_of("game", self._query.shelf)
            games = {GAMES[game].title: game for game in stored if game in GAMES}
            self._filter(
                "Game", list(games), lambda title: replace(self._query, game=games.get(title))
            )

    def action_filter_opponent(self) -> None:
        spellings: dict[str, tuple[str, ...]] = defaultdict(tuple)
        with self.services.reporting(_UNREADABLE):
            for name in self._library.values_of("name", self._query.shelf):
                if name not in (HUMAN, UNKNOWN):
                    spellings[full_name(normalise_spec(name))] += (name,)
            self._filter(
                "Opponent",
                list(spellings),
                lambda name: replace(self._query, players=spellings[name]),
            )

    def action_filter_result(self) -> None:
        with self.services.reporting(_UNREADABLE):
            results = self._library.values_of("result", self._query.shelf)
            self._filter(
                "Result", results, lambda result: replace(self._query, result=result or None)
            )

    def action_open(self, is_reviewing: bool) -> None:
        if game := self.list.current:
            self._open(game.id, is_reviewing=is_reviewing)

    def action_export(self) -> None:
        if record := self._current_record():
            transfer.export_game(self, record)

    def action_import(self) -> None:
        def show(game_id: int | None) -> None:
            self._look_for(replace(self._query, shelf=Shelf.PAST))
            with self.services.reporting(_UNREADABLE):
                if game_id is not None and self._library.summary(game_id, Shelf.PAST):
                    self._open(game_id)

        import_games(self, show)

    def _filter(self, title: str, values: Sequence[str], query_for: Callable[[str], Query]) -> None:
        """`query_for` is given the value that is picked, or the empty string for all."""
        choices = ["", *sorted(values)]
        lines = [value or _ALL for value in choices]
        self.pick(title, lines, lambda index: self._look_for(query_for(choices[index])))

    def _look_for(self, query: Query) -> None:
        self._query = query
        self._read()

    def _open(self, game_id: int, *, is_reviewing: bool = False) -> None:
        with self.services.reporting("The game cannot be opened"):
            record, entry = self._library.open(game_id, self._query.shelf)
            is_study = self._query.shelf is Shelf.STUDIES
            screen = AnalysisScreen(
                self.services,
                record,
                save_game=None if is_study else partial(self.services.autosave.save_study, entry),
                study_entry=entry if is_study else None,
                is_reviewing=is_reviewing,
                has_cursor=is_study and not is_reviewing,
            )
            self.app.push_screen(screen)

    def _current_record(self) -> GameRecord | None:
        if game := self.list.current:
            with self.services.reporting("The game cannot be shown"):
                return self._library.open(game.id, self._query.shelf)[0]
        return None

    def _read(self) -> None:
        query = self._query
        self.services.autosave.flush()
        self._title_bar.show(*_TITLES[query.shelf])
        self.set_class(query.shelf is not Shelf.PAST, "-other-shelf")
        filters = {
            "Game": GAMES[query.game].title if query.game else _ALL,
            "Opponent": full_name(normalise_spec(query.players[0])) if query.players else _ALL,
            "Result": query.result or _ALL,
        }
        parts = (
            Content.assemble((f"{name} ", MUTED), (value, "bold"))
            for name, value in filters.items()
        )
        self._filter_line.update(Content("    ").join(parts))
        self.list.is_readable = False
        with self.services.reporting(_UNREADABLE):
            records = head_to_head(self._library, query)
            self._rivals = list(records)
            self._record.show({_shown(rivals): counts for rivals, counts in records.items()})
            self.list.show(self._library.find(query))
            self.list.is_readable = True
            self._rater.start(RatingsJob(self._library))

    def _show_rating(self) -> None:
        """Show the rating in the game of the line that is selected."""
        current = self.list.current
        self._rating.display = bool(current and self._ratings) and self._query.shelf is Shelf.PAST
        if current is not None and current.game in self._ratings:
            self._rating.show(current.game, self._ratings[current.game])


def _shown(rivals: Rivals) -> str:
    return " v ".join(map(full_name, rivals))


def _caption(record: GameRecord) -> str:
    moves = wording.plural(len(record.position.moves), "move")
    helps = f" · help: {', '.join(sorted(record.helps))}" if record.helps else ""
    return f"{wording.pairing(record.shown_players)} · {moves}{helps}"
