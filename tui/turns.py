"""Keeps a match moving: asks bots for their moves, paces them, and starts their next game."""

from collections.abc import Callable

from textual.timer import Timer

from engines import SearchResult
from engines.arena.match import Match
from tui.controller import Phase, Search, SearchController, SearchReported
from tui.screens.base import AppScreen

PACES = (2.0, 1.0, 0.4, 0.15, 0.0)
"""The least time that a bot's move takes, in seconds, from slow to fast."""
_USUAL_PACE = 2
_MOVES_BETWEEN_GAMES = 5
"""The final position stays for as long as this many moves take."""
_LEAST_BETWEEN_GAMES = 0.3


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
        self.pace = _USUAL_PACE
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
            self._ask_bot(PACES[self.pace])
        elif match.outcome is not None and not match.human_sides:
            delay = max(_LEAST_BETWEEN_GAMES, _MOVES_BETWEEN_GAMES * PACES[self.pace])
            self._next_game = self._screen.set_timer(delay, self._on_game_due)

    def step(self) -> None:
        """Have the bot on turn play one move, though the match is paused."""
        if self._match.is_bots_turn and self._searches.current is None:
            self._ask_bot(0.0)

    def hurry(self) -> None:
        self.step()
        self._searches.hurry()

    def change_pace(self, step: int) -> None:
        self.pace = max(0, min(len(PACES) - 1, self.pace + step))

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

    def receive(self, report: SearchReported) -> bool:
        """Act on a search's news, and return whether a move was played.

        A bot's error is raised here, once the match is paused and nothing else has changed.
        """
        if not self._searches.is_current(report):
            return False
        self.is_compiling = report.phase is Phase.COMPILING
        if report.result is not None:
            self.last_search = (report.search.spec, report.result)
        try:
            if report.error is not None:
                raise report.error
            if report.phase is Phase.FINISHED and report.result is not None:
                self._match.play(report.result.move)
                return True
        except Exception:
            self._match.is_paused = True
            self.dismiss_bots()
            raise
        return False

    def _ask_bot(self, least_seconds: float) -> None:
        position = self._match.position
        spec = self._match.players[position.turn]
        self._searches.start(Search(position.turn, spec, position, least_seconds=least_seconds))
