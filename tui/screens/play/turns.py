"""Keeps a match moving: asks bots for their moves, paces them, and starts their next game."""

from collections.abc import Callable
from dataclasses import dataclass

from textual.timer import Timer

from engines import BotFaultError, Limit, SearchResult
from engines.arena.referee import forfeit_reason
from engines.play.match import Match
from tui.jobs.runner import JobReported, Phase, Search, SearchController
from tui.screens.base import AppScreen

_MOVE_SECONDS = (2.0, 1.0, 0.4, 0.15, 0.0)
_MOVES_BETWEEN_GAMES = 5
"""The final position stays for as long as this many moves take."""
_LEAST_BETWEEN_GAMES = 0.3


@dataclass
class Pace:
    level: int = 2

    def __str__(self) -> str:
        return f"speed {self.level + 1}/{len(_MOVE_SECONDS)}"

    @property
    def move_seconds(self) -> float:
        """The least time that a bot's move takes."""
        return _MOVE_SECONDS[self.level]

    def change(self, step: int) -> None:
        self.level = max(0, min(len(_MOVE_SECONDS) - 1, self.level + step))


class TurnTaker:
    def __init__(
        self,
        match: Match,
        screen: AppScreen,
        on_game_due: Callable[[], None],
    ) -> None:
        self._match = match
        self._screen = screen
        self._searches = SearchController(screen)
        self._on_game_due = on_game_due
        self._next_game: Timer | None = None
        self.pace = Pace()
        self.is_compiling = False
        self.last_search: tuple[str | None, SearchResult | None] = (None, None)

    @property
    def busy_since(self) -> float | None:
        search = self._searches.current
        return None if search is None else search.started

    def proceed(self) -> None:
        """Drop whatever was under way, and do what the match now calls for."""
        self.halt()
        match = self._match
        if match.is_paused:
            return
        if match.is_bots_turn:
            self._ask_bot(self.pace.move_seconds)
        elif match.outcome is not None and not match.human_sides:
            delay = max(_LEAST_BETWEEN_GAMES, _MOVES_BETWEEN_GAMES * self.pace.move_seconds)
            self._next_game = self._screen.set_timer(delay, self._on_game_due)

    def step(self) -> None:
        """Have the bot on turn play one move, though the match is paused."""
        if self._match.is_bots_turn and self._searches.current is None:
            self._ask_bot(0.0)

    def hurry(self) -> None:
        self.step()
        if not self.is_compiling:
            self._searches.hurry()

    def halt(self) -> None:
        self._searches.cancel()
        self.is_compiling = False
        if self._next_game is not None:
            self._next_game.stop()
            self._next_game = None

    def dismiss_bots(self) -> None:
        self.halt()
        self._searches.dismiss_bots()
        self.last_search = (None, None)

    def receive(self, report: JobReported) -> bool:
        """Act on a search's news, and return whether a move was played.

        A bot's error is raised here. An outside bot's fault has forfeited the game by then; any
        other error has paused the match, and changed nothing else.
        """
        if not self._searches.is_current(report):
            return False
        match = self._match
        self.is_compiling = report.phase is Phase.COMPILING
        if isinstance(report.news, SearchResult):
            self.last_search = (match.players[match.position.turn], report.news)
        try:
            if report.phase is Phase.FAILED:
                raise report.news
            if report.phase is Phase.FINISHED:
                match.play(report.news.move)
        except Exception as error:
            if isinstance(error, BotFaultError):
                match.concede(match.position.turn, forfeit_reason(match.position, error))
            match.is_paused = not (match.outcome and match.human_sides)
            self.dismiss_bots()
            raise
        return report.phase is Phase.FINISHED

    def _ask_bot(self, least_seconds: float) -> None:
        position = self._match.position
        spec = self._match.players[position.turn]
        self._searches.start(Search(position.turn, spec, position, Limit(), least_seconds))
