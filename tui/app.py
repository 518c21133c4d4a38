"""The app: which screen is showing.

Screens that only a menu leads to are imported on the way there, so that the first is drawn sooner.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import count
from typing import TYPE_CHECKING

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen
from textual.theme import BUILTIN_THEMES

from engines import Limit, Position, Side
from engines.bots import bot_problems
from engines.bots.trust import is_installed
from engines.games import GAMES, Game
from engines.play.seats import normalise_spec, taken_over, unbeatable_warning
from engines.records import HUMAN, GameRecord
from engines.records.library import Entry, Query, Shelf
from tui.screens.home import HomeScreen, friend_label
from tui.screens.shared.base import AppScreen
from tui.screens.shared.help import commands_of, help_for
from tui.services import Services
from tui.terminal.ascii_filter import AsciiFilter
from tui.terminal.clicks import ClickGuard
from tui.terminal.key_queue import KeyQueue
from tui.text import wording
from tui.widgets.themes import PALETTES, THEMES

if TYPE_CHECKING:
    from engines.records.formats.reading import FoundGame
    from engines.server.tickets import Ticket
    from tui.screens.friend.visits import Visits
    from tui.screens.play.match import MatchScreen

_HOME = "home"
_RETRY_SECONDS = 5


class InarowApp(App[None]):
    """Each game's match lives in a mode of its own, and so comes back as it was left."""

    TITLE = "inarow"
    CSS_PATH = "inarow.tcss"
    DEFAULT_MODE = _HOME
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-regular"), (130, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    BINDINGS = [
        Binding("t", "toggle_theme", "Light or dark theme", id="app.theme", show=False),
        Binding("ctrl+p", "command_palette", "Commands", id="app.palette", show=False),
        Binding("ctrl+z", "suspend_process", "Suspend", show=False, priority=True),
        Binding("question_mark", "help", "Help", id="app.help"),
        Binding("q,ctrl+c", "quit", "Quit", id="app.quit"),
    ]

    def __init__(
        self,
        opening: "GameRecord | list[FoundGame] | Ticket | None" = None,
        *,
        ascii_only: bool = False,
        seed: int | None = None,
        limit: Limit | None = None,
    ) -> None:
        """`opening` is a match or a room to go to, or a file's games. `seed` makes bots repeat."""
        self._ascii_filters = [AsciiFilter()] if ascii_only else []
        super().__init__()
        self.set_class(ascii_only, "-ascii", update=False)
        warn = partial(self.notify, severity="warning", markup=False, timeout=12)
        self.services = Services(self, warn, seed, limit)
        self.key_queue, self._click_guard = KeyQueue(self), ClickGuard(self)
        self._opening = opening
        self._matches: dict[str, tuple[str, MatchScreen]] = {}
        """It has the mode and the screen of each game that is open."""
        self._mode_numbers = count()
        self.add_mode(_HOME, partial(HomeScreen, self.services))
        for theme in THEMES:
            self.register_theme(theme)
        remembered = self.services.preferences.recall("app").get("theme", "")
        self.theme = remembered if remembered in PALETTES else "dark"
        for name in BUILTIN_THEMES:
            self.unregister_theme(name)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii_filters]

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        for game in GAMES.values():
            yield SystemCommand(f"Play {game.title}", game.summary, partial(self.switch_to, game))
        yield SystemCommand("A friend", "Play somebody elsewhere, by a link", self.action_friend)
        yield SystemCommand("Learn", "Lessons in each game", self.action_learn)
        yield SystemCommand("Library", "Replay, review, import and export", self.action_library)
        yield SystemCommand("Puzzles", "Find the win, or the only defence", self.action_puzzles)
        yield SystemCommand(
            "Study", "The analysis board and the position editor", self.action_study
        )
        yield SystemCommand("Watch", "Two bots play, with a commentary", self.action_watch)
        yield SystemCommand("Arena", "Watch a tournament of bots", self.action_arena)
        if isinstance(screen, AppScreen):
            yield from commands_of(screen)

    async def on_event(self, event: events.Event) -> None:
        is_held = isinstance(event, events.Key) and self.key_queue.holds_back(event)
        if not (is_held or self._click_guard.drops(event)):
            await super().on_event(event)

    def on_mount(self) -> None:
        services = self.services
        if services.preferences.problem:
            services.warn(services.preferences.problem)
        if isinstance(self._opening, GameRecord):
            self.start_match(self._opening)
            # The command line skips the set-up screen, which would have said this.
            if HUMAN in self._opening.players and (warning := unbeatable_warning(self._opening)):
                services.warn(warning)
        elif self._opening is not None and not isinstance(self._opening, list):
            self.enter_room(self._opening)
        elif self._opening and isinstance(self.screen, AppScreen):
            from tui.screens.shared import transfer

            transfer.choose_game(self.screen, self._opening, self._open_file, poses_problems=True)
        self.call_after_refresh(services.compiler.start)
        self.call_after_refresh(self.run_worker, self._get_ready, thread=True)
        self.set_interval(_RETRY_SECONDS, services.retry_saving)

    async def on_unmount(self) -> None:
        if self._has_visits:
            await self.visits.close_all()
        self.save_everything()

    def save_everything(self) -> None:
        for _, screen in self._matches.values():
            screen.match.stop_thinking()
        self.services.close()

    def start_match(
        self, record: GameRecord, entry: Entry | None = None, length: int | None = None
    ) -> None:
        """The new match takes the place of this game's open one, which stays saved."""
        from tui.screens.play.match import MatchScreen

        game, mode = record.position.game, f"match-{next(self._mode_numbers)}"
        screen, replaced = MatchScreen(self.services, record, entry), self._matches.get(game)
        screen.match.length = length or screen.match.length
        self._matches[game] = mode, screen
        self.add_mode(mode, lambda: screen)
        self._enter(mode)
        if replaced is not None:
            self.remove_mode(replaced[0])

    def resume(self, game_id: int) -> None:
        for mode, screen in self._matches.values():
            if screen.saver.entry.id == game_id:
                self._enter(mode)
                return
        for ticket in self.services.tickets():
            if ticket.game_id == game_id:
                self.enter_room(ticket)
                return
        with self.services.reporting("The game cannot be continued"):
            saved, entry = self.services.library.open(game_id, Shelf.PLAYING)
            first, second = map(normalise_spec, saved.players)
            go_on = partial(self.start_match, replace(saved, players=(first, second)), entry)
            bots = [name for name in (first, second) if name != HUMAN]
            outside = [name for name in bots if not is_installed(name, saved.position.game)]
            if outside and isinstance(self.screen, AppScreen):
                question = f"This will run {' and '.join(outside)}. Go on?"
                self.screen.confirm("Continue", question, go_on)
            else:
                go_on()

    @cached_property
    def visits(self) -> "Visits":
        """All that has to do with the network is loaded only now."""
        from tui.screens.friend.visits import Visits

        return Visits(self, self.services, self._enter)

    def invite(self, record: GameRecord, side: Side, how: Mapping[str, str]) -> None:
        from tui.screens.friend.inviting import invite

        if isinstance(self.screen, AppScreen):
            self.run_worker(invite(self.screen, record, side, how), group="invite", exclusive=True)

    def enter_room(self, ticket: "Ticket") -> None:
        self.visits.enter(ticket)

    def give_up(self, ticket: "Ticket") -> None:
        self._enter(_HOME)
        self.visits.give_up(ticket)

    def open_study(
        self, record: GameRecord, *, is_analysing: bool = False, is_at_start: bool = False
    ) -> None:
        from tui.screens.study.analysis import AnalysisScreen

        screen = AnalysisScreen(self.services, record, has_cursor=is_analysing)
        screen.desk.advisor.is_analysing = is_analysing
        if is_at_start:
            screen.study.node = screen.study.root
        self.push_screen(screen)

    def open_game(self, shelf: Shelf, game_id: int, at: Position) -> None:
        from tui.screens.library.opening import screen_at_position

        with self.services.reporting("The game cannot be opened"):
            self.push_screen(screen_at_position(self.services, shelf, game_id, at))

    def solve(self, load: Callable[[int], GameRecord], count: int, index: int) -> None:
        from tui.screens.study.problems import ProblemScreen

        self.push_screen(ProblemScreen(self.services, load, count, index))

    def open_library(self, query: Query | None = None) -> None:
        from tui.screens.library.library import LibraryScreen

        self.push_screen(LibraryScreen(self.services, query))

    def switch_to(self, game: Game) -> None:
        if game.name in self._matches:
            self._enter(self._matches[game.name][0])
        else:
            self.action_set_up(game.name)

    def action_set_up(self, game: str) -> None:
        from tui.screens.play.setup import match_form

        self.push_screen(match_form(self.services, GAMES[game]))

    def action_two_players(self) -> None:
        from tui.screens.play.setup import two_players_form

        self.push_screen(two_players_form(self.services))

    def action_friend(self) -> None:
        from tui.screens.play.setup import friend_form

        self.push_screen(friend_form(self.services))

    def action_watch(self) -> None:
        from tui.screens.watch.setup import watch_form

        self.push_screen(watch_form(self.services))

    def action_arena(self) -> None:
        from tui.screens.watch.arena_setup import arena_form

        self.push_screen(arena_form(self.services))

    def action_learn(self) -> None:
        from tui.screens.study.course import CourseScreen

        self.push_screen(CourseScreen(self.services))

    def action_puzzles(self) -> None:
        from tui.screens.study.setup import puzzle_form

        self.push_screen(puzzle_form(self.services))

    def action_study(self) -> None:
        from tui.screens.study.setup import study_form

        self.push_screen(study_form(self.services))

    def action_library(self) -> None:
        self.open_library()

    def action_home(self) -> None:
        self._enter(_HOME)

    def action_switch_game(self) -> None:
        screen = self.screen
        if not isinstance(screen, AppScreen) or screen.tools is None:
            return
        games, tickets = list(GAMES.values()), self.services.tickets()
        lines = [f"{game.title:<22}{self._state_of(game)}" for game in games]
        lines += map(friend_label, tickets)
        ways = [partial(self.switch_to, game) for game in games]
        ways += [partial(self.enter_room, ticket) for ticket in tickets]
        following = (games.index(GAMES[screen.tools.board.position.game]) + 1) % len(games)
        screen.pick("Switch game", lines, lambda index: ways[index](), following)

    def action_help(self) -> None:
        if isinstance(self.screen, AppScreen):
            self.push_screen(help_for(self.screen))

    def action_command_palette(self) -> None:
        from tui.screens.shared.palette import Palette

        if not isinstance(self.screen, Palette):
            self.push_screen(Palette(id="--command-palette"))

    def action_toggle_theme(self) -> None:
        self.theme = "light" if self.current_theme.dark else "dark"
        self.services.remember("app", {"theme": self.theme})

    def _get_ready(self) -> None:
        """Do some slow work while the user reads the first screen."""
        for problem in bot_problems():
            self.services.warn(f"A bot of yours cannot play: {problem}")
        for problem in GAMES.problems:
            self.services.warn(wording.sentence(problem))
        import tui.screens.play.match  # noqa: F401

    def _open_file(self, record: GameRecord) -> None:
        if (to_play := taken_over(record, self.services.limit)) is None:
            self.open_study(record)
        else:
            self.start_match(to_play)

    def _state_of(self, game: Game) -> str:
        if game.name not in self._matches:
            return "not started"
        match = self._matches[game.name][1].match
        state = "finished" if match.outcome else wording.plural(len(match.position.moves), "move")
        return f"{state} · {wording.pairing(match.record.shown_players)}"

    def _enter(self, mode: str) -> None:
        """Leave the current mode with nothing stacked on it."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.switch_mode(mode)
        if self._has_visits:
            self.visits.close_finished()

    @property
    def _has_visits(self) -> bool:
        """Asking for `visits` would load the network's modules."""
        return "visits" in vars(self)
