"""The board screen. It draws a match and passes the player's intents to it."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Footer, Input

from engines import BotFaultError, InputError, Move
from engines.arena.match import Match
from engines.arena.referee import forfeit_report
from engines.games import GAMES
from tui import wording
from tui.controller import JobReported
from tui.narration import match_status
from tui.screens.base import AppScreen
from tui.screens.compare import CompareScreen
from tui.screens.dialogs import Notice
from tui.turns import TurnTaker
from tui.widgets.boards import BOARD_VIEWS, BoardView
from tui.widgets.move_input import MoveInput
from tui.widgets.panels import MovesPanel, PlayersPanel, SearchPanel
from tui.widgets.status_line import Status, StatusLine
from tui.widgets.title_bar import TitleBar


class MatchScreen(AppScreen):
    AUTO_FOCUS = "BoardView"
    BINDINGS = [
        Binding("slash", "type_move", "Type a move", id="match.type", show=False),
        Binding("u", "undo", "Undo", id="match.undo"),
        Binding("r", "redo", "Redo", id="match.redo", show=False),
        Binding("p", "pause", "Pause", id="match.pause", tooltip="Pause or resume bots"),
        Binding("full_stop", "step", "One bot move", id="match.step", show=False),
        Binding("plus,equals_sign", "pace(1)", "Faster bots", id="match.faster", show=False),
        Binding("minus", "pace(-1)", "Slower bots", id="match.slower", show=False),
        Binding("f", "hurry", "Make the bot move now", id="match.hurry", show=False),
        Binding("c", "compare", "Compare", id="match.compare", tooltip="Compare algorithms"),
        Binding("n", "new_game(False)", "New", id="match.new", tooltip="New game"),
        Binding("w", "new_game(True)", "New game, swap sides", id="match.swap", show=False),
        Binding("x", "resign", "Resign", id="match.resign", show=False),
        Binding("g", "app.switch_game", "Games", id="match.switch", tooltip="Switch game"),
        Binding("escape", "app.home", "Back to the menu", id="match.back", show=False),
    ]

    def __init__(self, match: Match, saved_key: str) -> None:
        super().__init__()
        self.match = match
        self.saved_key = saved_key
        self.board = BOARD_VIEWS[match.position.game](match.position)
        self.turns = TurnTaker(match, self, self._start_bots_next_game)
        self._title_bar = TitleBar("")
        self._players = PlayersPanel(self.board)
        self._search = SearchPanel()
        self._moves = MovesPanel()
        self._status = StatusLine()
        self._input = MoveInput()

    def compose(self) -> ComposeResult:
        yield self._title_bar
        with Horizontal(id="table"):
            yield self.board
            with Vertical(id="side"):
                yield self._players
                yield self._search
                yield self._moves
        with Vertical(id="prompt"):
            yield self._input
            yield self._status
        yield Footer(compact=True, show_command_palette=False)

    def help_intro(self) -> str:
        position = self.match.position
        game = GAMES[position.game]
        return f"{game.how_to_play} {game.rules.get(position.rule or '', '')}"

    def extra_keys(self) -> list[tuple[str, str]]:
        return [("1-9", self.board.DIGIT_HELP)] if self.board.DIGIT_HELP else []

    def on_mount(self) -> None:
        self.app.save(self.saved_key, self.match.record)

    def on_screen_resume(self) -> None:
        if self.turns.busy_since is None:
            self._proceed()

    def on_screen_suspend(self) -> None:
        if not self.is_in_sight:
            self.turns.halt()

    def on_unmount(self) -> None:
        self.turns.dismiss_bots()

    def on_board_view_chosen(self, event: BoardView.Chosen) -> None:
        self._play(event.move)

    def on_board_view_cursor_moved(self) -> None:
        self._show_status()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self._play(event.value)

    def on_job_reported(self, report: JobReported) -> None:
        was_compiling, position = self.turns.is_compiling, self.match.position
        bot = self.match.players[position.turn]
        try:
            has_moved = self.turns.receive(report)
        except BotFaultError as fault:
            self._commit()
            self.app.push_screen(Notice("Forfeit", Content(forfeit_report(bot, position, fault))))
            return
        except Exception as error:
            self._show()
            self._complain(f"{bot} failed.", "p tries again")
            cause = wording.failure(error)
            self.notify(cause, title="The bot failed", severity="error", markup=False, timeout=15)
            return
        if has_moved:
            if report.news.is_fallback:
                self.notify(f"{bot} had no move yet, so one was played for it.", markup=False)
            self._commit()
            return
        self._search.show(*self.turns.last_search)
        if self.turns.is_compiling != was_compiling:
            self._show_status()

    def action_type_move(self) -> None:
        self._input.open()

    def action_undo(self) -> None:
        self._change_history(self.match.undo, "Nothing to undo.")

    def action_redo(self) -> None:
        self._change_history(self.match.redo, "Nothing to redo.")

    def action_pause(self) -> None:
        self.match.is_paused = not self.match.is_paused
        self._proceed()

    def action_step(self) -> None:
        if self.match.is_bots_turn and not self.match.is_paused:
            self.action_pause()
        self.turns.step()
        self._show()

    def action_pace(self, step: int) -> None:
        self.turns.pace.change(step)
        self._show()

    def action_hurry(self) -> None:
        self.turns.hurry()
        self._show_status()

    def action_compare(self) -> None:
        if self.match.position.outcome is None:
            self.app.push_screen(CompareScreen(self.match.position))
        else:
            self._complain("There is no move to compare: the game is over.")

    def action_new_game(self, swap_sides: bool) -> None:
        if self.match.is_in_mid_game:
            question = "Leave this game unfinished and start a new one?"
            self.confirm("New game", question, lambda: self._start_next_game(swap_sides))
        else:
            self._start_next_game(swap_sides)

    def action_resign(self) -> None:
        match = self.match
        if match.outcome is not None or not match.human_sides:
            self._complain("There is no game of yours to resign.")
            return
        loser = match.position.turn if match.is_humans_turn else match.human_sides[0]

        def resign() -> None:
            match.concede(loser, "resignation")
            self._commit()

        self.confirm("Resign", f"Resign as {match.position.marks[loser]}?", resign)

    def _play(self, move: Move | str) -> None:
        match = self.match
        if match.outcome is not None:
            self._show_status()
        elif match.is_bots_turn:
            hint = "p resumes" if match.is_paused else "f makes it move now"
            self._complain(f"It is {match.players[match.position.turn]}'s turn.", hint)
        else:
            try:
                match.play(move)
            except InputError as error:
                self._complain(wording.sentence(str(error)))
            else:
                self.board.move_cursor(match.position.moves[-1])
                self._commit()

    def _change_history(self, change: Callable[[], bool], complaint: str) -> None:
        if change():
            self.turns.last_search = (None, None)
            self._commit()
        else:
            self._complain(complaint)

    def _start_bots_next_game(self) -> None:
        if self.match.outcome is not None and not self.match.is_paused:
            self._start_next_game(swap_sides=True)

    def _start_next_game(self, swap_sides: bool) -> None:
        self.turns.dismiss_bots()
        self.app.shelve(self.saved_key)
        self.saved_key = self.app.store.new_key()
        self.match.start_next_game(swap_sides=swap_sides)
        self._proceed()

    def _commit(self) -> None:
        """The game has changed."""
        self.app.save(self.saved_key, self.match.record)
        self._proceed()

    def _proceed(self) -> None:
        if self.is_in_sight:
            self.turns.proceed()
        self._show()

    def _show(self) -> None:
        match, position = self.match, self.match.position
        notes = ["paused"] if match.is_paused else []
        if not match.human_sides:
            notes.append(str(self.turns.pace))
        self._title_bar.show(wording.game_title(position), " · ".join(notes))
        self.board.show(position, with_cursor=bool(match.human_sides) and match.outcome is None)
        self._players.show(match.players, None if match.outcome else position.turn, match.score)
        self._search.display = len(match.human_sides) < 2
        self._search.show(*self.turns.last_search)
        self._moves.show(position)
        self._show_status()

    def _show_status(self) -> None:
        turns = self.turns
        self._status.show(
            match_status(self.match, self.board.advice(), turns.busy_since, turns.is_compiling)
        )

    def _complain(self, headline: str, detail: str = "") -> None:
        self._status.show(Status(headline, detail, "-error"))
