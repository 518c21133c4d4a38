"""The app: which screen is showing, and the services that screens share.

Screens that only a menu leads to are imported on the way there, so that the first is drawn sooner.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen
from textual.theme import BUILTIN_THEMES

from engines.bots import bot_problems
from engines.bots.compiling import BackgroundCompiler
from engines.bots.trust import is_installed
from engines.errors import printable
from engines.games import GAMES, Game
from engines.play.match import Match
from engines.records import HUMAN, GameRecord
from engines.records.formats.reading import FoundGame
from engines.records.store import GameStore, SavedGame
from engines.system.files import describe
from tui import seating
from tui.preferences import Preferences
from tui.screens import transfer
from tui.screens.base import AppScreen
from tui.screens.help import described_bindings, help_for
from tui.screens.home import HomeScreen
from tui.screens.play.match import MatchScreen
from tui.screens.study.replay import ReplayScreen
from tui.terminal.ascii_filter import AsciiFilter
from tui.terminal.key_queue import KeyQueue
from tui.text import wording
from tui.widgets.boards import BoardView
from tui.widgets.form import Form
from tui.widgets.game_list import GameList
from tui.widgets.themes import PALETTES, THEMES

_HOME = "home"
_MOST_WARNINGS = 3


class InarowApp(App[None]):
    """Each game's match lives in a mode of its own, and so comes back as it was left."""

    TITLE = "inarow"
    CSS_PATH = "inarow.tcss"
    MODES = {_HOME: HomeScreen}
    DEFAULT_MODE = _HOME
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-regular"), (130, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    BINDINGS = [
        Binding("t", "toggle_theme", "Light or dark theme", id="app.theme", show=False),
        Binding("ctrl+p", "command_palette", "Commands", id="app.palette", show=False),
        Binding("question_mark", "help", "Help", id="app.help"),
        Binding("q,ctrl+c", "quit", "Quit", id="app.quit"),
    ]

    def __init__(
        self,
        opening: GameRecord | list[FoundGame] | None = None,
        *,
        ascii_only: bool = False,
        seed: int | None = None,
    ) -> None:
        """`opening` is a match to go straight to, or a file's games. `seed` makes bots repeat."""
        self._ascii_filters = [AsciiFilter()] if ascii_only else []
        super().__init__()
        self.set_class(ascii_only, "-ascii", update=False)
        self.preferences = Preferences()
        self.store = GameStore()
        self.compiler = BackgroundCompiler()
        self.key_queue = KeyQueue(self)
        self.seed = seed
        self._opening = opening
        self._matches: dict[str, tuple[str, MatchScreen]] = {}
        """For each game that is open, its mode and its screen."""
        self._mode_numbers = count()
        self._warnings_given: set[str] = set()
        for theme in THEMES:
            self.register_theme(theme)
        remembered = self.preferences.recall("app").get("theme", "")
        self.theme = remembered if remembered in PALETTES else "dark"
        for name in BUILTIN_THEMES:
            self.unregister_theme(name)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii_filters]

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        for game in GAMES.values():
            yield SystemCommand(f"Play {game.title}", game.summary, partial(self.switch_to, game))
        yield SystemCommand(
            "Library", "Replay, review, import and export games", self.action_library
        )
        yield SystemCommand("Arena", "Watch a tournament of bots", self.action_arena)
        if isinstance(screen, AppScreen):
            for node, binding in described_bindings(screen):
                if (
                    not isinstance(node, BoardView | Form | GameList)
                    and binding.id != "app.palette"
                ):
                    run = partial(self.run_action, binding.action, node)
                    key = self.get_key_display(Binding(binding.key.split(",")[0], binding.action))
                    yield SystemCommand(binding.tooltip or binding.description, f"Key: {key}", run)

    async def on_event(self, event: events.Event) -> None:
        if not (isinstance(event, events.Key) and self.key_queue.holds_back(event)):
            await super().on_event(event)

    def on_mount(self) -> None:
        if self.preferences.problem:
            self.warn(self.preferences.problem)
        if isinstance(self._opening, GameRecord):
            self.start_match(self._opening)
            screen = self._matches[self._opening.position.game][1]
            # A game that arrives finished must not count for or against a bot.
            if screen.match.outcome is None or len(screen.match.human_sides) == 2:
                self.save(screen.saved_key, screen.record)
        elif self._opening and isinstance(self.screen, AppScreen):
            transfer.choose_game(self.screen, self._opening, self._open_file)
        self.call_after_refresh(self.compiler.start)
        self.run_worker(self._check_users_bots, thread=True)

    def _check_users_bots(self) -> None:
        for problem in bot_problems():
            self.warn(f"A bot of yours cannot play. {problem}")

    def on_unmount(self) -> None:
        self.compiler.close()

    def warn(self, message: str, topic: str | None = None) -> None:
        """Each topic is warned about once."""
        if (topic or message) not in self._warnings_given:
            self._warnings_given.add(topic or message)
            self.notify(printable(message), severity="warning", markup=False, timeout=12)

    def remember(self, section: str, values: dict[str, str]) -> None:
        try:
            self.preferences.remember(section, dict(values))
        except OSError as error:
            self.warn(f"Your choices cannot be saved. {describe(error)}", "preferences")

    def save(self, key: str, record: GameRecord) -> None:
        try:
            self.store.save(key, seating.anchored(record))
        except OSError as error:
            self.warn(f"This game cannot be saved, but play goes on. {describe(error)}", key)

    def shelve(self, key: str) -> None:
        try:
            self.store.shelve(key)
        except OSError as error:
            self.warn(f"The game cannot be put away. {describe(error)}", key)

    def discard(self, key: str) -> None:
        with suppress(OSError):
            self.store.discard(key)

    def warn_of_damaged_games(self) -> None:
        problems = self.store.take_problems()
        for problem in problems[:_MOST_WARNINGS]:
            self.warn(problem)
        if len(problems) > _MOST_WARNINGS:
            self.warn(f"{len(problems) - _MOST_WARNINGS} more saved games could not be read.")

    def set_up(self, game: Game) -> None:
        from tui.screens.play.setup import SetupScreen

        self.push_screen(SetupScreen(game))

    def start_match(self, record: GameRecord, saved_key: str | None = None) -> None:
        """It takes the place of this game's open match, which stays saved."""
        game, mode = record.position.game, f"match-{next(self._mode_numbers)}"
        screen = MatchScreen(Match(record), saved_key or self.store.new_key())
        replaced = self._matches.get(game)
        self._matches[game] = mode, screen
        self.add_mode(mode, lambda: screen)
        self._enter(mode)
        if replaced is not None:
            self.remove_mode(replaced[0])

    def resume(self, saved: SavedGame) -> None:
        mode, screen = self._matches.get(saved.record.position.game, ("", None))
        if screen is not None and screen.saved_key == saved.key:
            self._enter(mode)
            return

        # Another copy of the app may have played on since the menu was drawn.
        saved = self.store.reread(saved)

        def take_over() -> None:
            self.start_match(saved.record, self.store.claim(saved.key))

        game, players = saved.record.position.game, saved.record.players
        outside = [name for name in players if name != HUMAN and not is_installed(name, game)]
        if outside and isinstance(self.screen, AppScreen):
            self.screen.confirm(
                "Continue", f"This will run {' and '.join(outside)}. Go on?", take_over
            )
        else:
            take_over()

    def _open_file(self, record: GameRecord) -> None:
        players = seating.as_recorded(record)
        if record.outcome is not None or players is None:
            self.push_screen(ReplayScreen(record))
        else:
            self.start_match(replace(record, players=players))

    def switch_to(self, game: Game) -> None:
        if game.name in self._matches:
            self._enter(self._matches[game.name][0])
        else:
            self.set_up(game)

    def action_home(self) -> None:
        self._enter(_HOME)

    def action_switch_game(self) -> None:
        if not isinstance(self.screen, MatchScreen):
            return
        games = list(GAMES.values())
        following = (games.index(GAMES[self.screen.match.position.game]) + 1) % len(games)
        lines = [f"{game.title:<22}{self._state_of(game)}" for game in games]
        self.screen.pick(
            "Switch game", lines, lambda index: self.switch_to(games[index]), following
        )

    def action_arena(self) -> None:
        from tui.screens.watch.arena_setup import ArenaSetupScreen

        self.push_screen(ArenaSetupScreen())

    def action_library(self) -> None:
        from tui.screens.library.library import LibraryScreen

        self.push_screen(LibraryScreen())

    def action_help(self) -> None:
        if isinstance(self.screen, AppScreen):
            self.push_screen(help_for(self.screen))

    def action_toggle_theme(self) -> None:
        self.theme = "light" if self.current_theme.dark else "dark"
        self.remember("app", {"theme": self.theme})

    def _state_of(self, game: Game) -> str:
        if game.name not in self._matches:
            return "not started"
        match = self._matches[game.name][1].match
        state = "finished" if match.outcome else wording.plural(len(match.position.moves), "move")
        return f"{state} · {wording.pairing(match.players)}"

    def _enter(self, mode: str) -> None:
        """Leave the current mode with nothing stacked on it."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.switch_mode(mode)
