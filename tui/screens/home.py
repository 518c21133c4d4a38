"""The first screen: pick a game, with its preview and rules, or continue an unfinished one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import ContentSwitcher, Footer, OptionList, Static
from textual.widgets.option_list import Option

from engines import Position, new_game
from engines.games import GAMES, Game
from engines.records.store import SavedGame
from tui.screens.base import AppScreen
from tui.screens.dialogs import Menu
from tui.text import wording
from tui.widgets.boards import BOARD_VIEWS
from tui.widgets.panels import MUTED

_LOGO = (
    ("▄      ", "", ""),
    ("▄ ▄▄▄  ", " ▄▄  ", "▄ ▄▄  ▄▄  ▄   ▄"),
    ("█ █  █ ", " ▄▄█ ", "█▀   █  █ █ ▄ █"),
    ("█ █  █ ", "▀▄▄█ ", "█    ▀▄▄▀ ▀▄▀▄▀"),
)
_LOGO_STYLES = ("$primary", "$accent", "$secondary")


@dataclass(frozen=True)
class _Entry:
    label: str
    preview: Position
    about: str
    choose: Callable[[], object]
    saved_key: str | None = None


class HomeScreen(AppScreen):
    BINDINGS = [
        Binding("d,delete", "shelve", "Put away", id="home.shelve", tooltip="Put a game away"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._entries: dict[Option, _Entry] = {}
        self._menu = Menu()
        self._about = Static(id="about", markup=False)
        self._previews = {
            name: BOARD_VIEWS[name](new_game(name), is_interactive=False) for name in GAMES
        }

    def compose(self) -> ComposeResult:
        logo = Content("\n").join(
            Content.assemble(*zip(line, _LOGO_STYLES, strict=True)) for line in _LOGO
        )
        with Horizontal():
            with Vertical(id="menu"):
                yield Static(logo, id="logo")
                yield self._menu
                yield self._about
            with ContentSwitcher():
                for name, preview in self._previews.items():
                    preview.id = name
                    yield preview
        yield Footer(compact=True)

    def on_screen_resume(self) -> None:
        self._list_entries()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if entry := self._entries.get(event.option):
            self.query_one(ContentSwitcher).current = entry.preview.game
            self._previews[entry.preview.game].show(entry.preview)
            self._about.update(entry.about)
            self.refresh_bindings()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active and (entry := self._entries.get(event.option)):
            entry.choose()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "shelve" or self._highlighted_key() is not None

    def action_shelve(self) -> None:
        if key := self._highlighted_key():
            self.confirm(
                "Put away", "Stop offering to continue this game?", partial(self._shelve, key)
            )

    def _shelve(self, key: str) -> None:
        self.app.shelve(key)
        self._list_entries()

    def _highlighted_key(self) -> str | None:
        option = self._menu.highlighted_option
        return self._entries[option].saved_key if option in self._entries else None

    def _list_entries(self) -> None:
        sections = {
            "New game": [self._new_entry(game) for game in GAMES.values()],
            "More": list(self._tool_entries()),
            "Continue": [self._saved_entry(saved) for saved in self.app.store.unfinished()],
        }
        self.app.warn_of_damaged_games()
        previous = self._menu.highlighted
        self._entries = {}
        options = []
        for heading, entries in sections.items():
            if entries:
                options.append(Option(Content.styled(heading, MUTED), disabled=True))
            for entry in entries:
                options.append(Option(Content(f"  {entry.label}")))
                self._entries[options[-1]] = entry
        self._menu.set_options(options)
        is_still_there = (
            previous is not None and previous < len(options) and options[previous] in self._entries
        )
        self._menu.highlighted = previous if is_still_there else 1

    def _new_entry(self, game: Game) -> _Entry:
        preview = new_game(game.name).play_all(game.sample_moves)
        return _Entry(game.title, preview, game.how_to_play, partial(self.app.set_up, game))

    def _tool_entries(self) -> Iterator[_Entry]:
        *_, one, other = (self._new_entry(game).preview for game in GAMES.values())
        about = "Pick a game and some bots, and watch them play a tournament."
        yield _Entry("Arena", other, about, self.app.action_arena)
        about = "Replay and review your past games, see your record, and import or export games."
        yield _Entry("Library", one, about, self.app.action_library)

    def _saved_entry(self, saved: SavedGame) -> _Entry:
        position, players = saved.record.position, wording.pairing(saved.record.players)
        about = (
            f"{wording.game_title(position)}\n{players}\n"
            f"{wording.plural(len(position.moves), 'move')}, begun {saved.record.date[:10]}"
        )
        label = f"{GAMES[position.game].title.split()[0]}: {players}"
        return _Entry(label, position, about, partial(self.app.resume, saved), saved.key)
