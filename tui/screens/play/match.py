"""The board screen. It draws a match and passes the player's intents to it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input

from engines import BotFaultError, InputError, Move, Side, available_bots
from engines.arena.referee import forfeit_report
from engines.games import history
from engines.play.match import Match
from engines.records import HUMAN, GameRecord
from engines.records.formats.movelist import read_pasted
from engines.records.record import UNKNOWN
from tui.jobs.runner import JobReported
from tui.screens.board import BoardScreen
from tui.screens.dialogs import Notice
from tui.screens.narration import match_status
from tui.screens.play.turns import TurnTaker
from tui.screens.study.replay import ReplayScreen
from tui.text import wording
from tui.widgets.boards import BoardView
from tui.widgets.panels import SearchPanel
from tui.widgets.status_line import Status


class MatchScreen(BoardScreen):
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
        Binding("i", "hint", "Hint", id="match.hint"),
        Binding("v", "review", "Review the game", id="match.review", show=False),
        Binding("s", "seat", "Change a seat", id="match.seat", show=False),
        Binding("ctrl+v", "paste", "Paste moves", id="match.paste", show=False),
        Binding("n", "new_game(False)", "New", id="match.new", tooltip="New game"),
        Binding("w", "new_game(True)", "New game, swap sides", id="match.swap", show=False),
        Binding("x", "resign", "Resign", id="match.resign", show=False),
        Binding("g", "app.switch_game", "Games", id="match.switch", tooltip="Switch game"),
        Binding("escape", "app.home", "Back to the menu", id="match.back", show=False),
    ]

    def __init__(self, match: Match, saved_key: str) -> None:
        super().__init__(match.position, "Type a move, like b2, then Enter", is_interactive=True)
        self.match = match
        self.saved_key = saved_key
        self.turns = TurnTaker(match, self, self._start_bots_next_game)
        self._search = SearchPanel()
        self._undone_endings: dict[GameRecord, str] = {}
        """Finished games that were undone, and their keys: they stay in the library."""

    @property
    def record(self) -> GameRecord:
        return self.match.record

    def middle_panels(self) -> Iterator[Widget]:
        yield self._search

    def extra_keys(self) -> list[tuple[str, str]]:
        return [("1-9", self.board.DIGIT_HELP)] if self.board.DIGIT_HELP else []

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
        self._play_text(event.value)

    def on_paste(self, event: events.Paste) -> None:
        self._play_text(event.text)

    def on_job_reported(self, report: JobReported) -> None:
        if self.advisor.owns(report):
            return
        was_compiling, position = self.turns.is_compiling, self.match.position
        bot = self.match.players[position.turn]
        try:
            has_moved = self.turns.receive(report)
        except BotFaultError as fault:
            self._commit()
            self.app.push_screen(Notice("Forfeit", Content(forfeit_report(bot, position, fault))))
            return
        except Exception as error:
            self.show()
            self.complain(f"{bot} failed.", "p tries again")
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
        self.input.open()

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
        self.show()

    def action_pace(self, step: int) -> None:
        self.turns.pace.change(step)
        self.show()

    def action_hurry(self) -> None:
        self.turns.hurry()
        self._show_status()

    def action_hint(self) -> None:
        if self.match.is_humans_turn:
            self.advisor.ask_for_hint()
            self.show_advice()
        else:
            self.complain("A hint is for your own turn.")

    def action_review(self) -> None:
        if self.match.position.moves:
            self.app.push_screen(ReplayScreen(self.record, is_reviewing=True))
        else:
            self.complain("There is no move to review yet.")

    def action_seat(self) -> None:
        match = self.match
        players = [HUMAN, *(info.name for info in available_bots(match.position.game))]

        def seat(side: Side, index: int) -> None:
            self.turns.dismiss_bots()
            match.seat(side, players[index])
            if match.outcome is None:
                self._commit()
            else:
                self.notify(f"{players[index]} takes that seat in the next game.", markup=False)

        def offer_players(number: int) -> None:
            side = Side(number)
            self.pick(
                f"Who plays {match.position.marks[side]}?", players, lambda index: seat(side, index)
            )

        seats = [f"{match.position.marks[side]}: {match.players[side]}" for side in Side]
        self.pick("Change a seat", seats, offer_players, match.position.turn)

    def action_paste(self) -> None:
        self._play_text(self.app.clipboard)

    def action_new_game(self, swap_sides: bool) -> None:
        if self.match.is_in_mid_game:
            question = "Leave this game unfinished and start a new one?"
            self.confirm("New game", question, lambda: self._start_next_game(swap_sides))
        else:
            self._start_next_game(swap_sides)

    def action_resign(self) -> None:
        match = self.match
        if match.outcome is not None or not match.human_sides:
            self.complain("There is no game of yours to resign.")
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
            self.complain(f"It is {match.players[match.position.turn]}'s turn.", hint)
        else:
            try:
                match.play(move)
            except InputError as error:
                self.complain(wording.sentence(str(error)))
            else:
                self.board.move_cursor(match.position.moves[-1])
                self._commit()

    def _play_text(self, text: str) -> None:
        """One move is played. A list is a whole game, which extends this one or replaces it."""
        match = self.match
        try:
            is_list = re.search(r"\d\W*[a-zA-Z]", text)
            pasted = read_pasted(text, match.start) if is_list else match.start
        except InputError as error:
            self.complain(wording.sentence(str(error)))
            return

        def take(*, afresh: bool) -> None:
            if afresh:
                self._start_next_game(swap_sides=False)
            for move in pasted.moves[len(match.position.moves) :]:
                match.play(move)
            self._commit()

        if not pasted.moves:
            if text.strip():
                self._play(text)
        elif history(pasted)[0] != match.start or (pasted.outcome and len(match.human_sides) < 2):
            # It is for another board, or would count in the record of players who never played it.
            self.app.push_screen(ReplayScreen(GameRecord(pasted, (UNKNOWN, UNKNOWN))))
        elif (
            match.outcome is None
            and pasted.moves[: len(match.position.moves)] == match.position.moves
        ):
            take(afresh=False)
        elif match.is_in_mid_game:
            self.confirm("Paste", "Leave this game for the pasted one?", lambda: take(afresh=True))
        else:
            take(afresh=True)

    def _change_history(self, change: Callable[[], bool], complaint: str) -> None:
        before = self.match.record
        if change():
            if before.outcome is not None:
                self._undone_endings[before] = self.saved_key
                self.saved_key = self.app.store.new_key()
            self.turns.last_search = (None, None)
            self._commit()
        else:
            self.complain(complaint)

    def _start_bots_next_game(self) -> None:
        if self.match.outcome is not None and not self.match.is_paused:
            self._start_next_game(swap_sides=True)

    def _start_next_game(self, swap_sides: bool) -> None:
        self.turns.dismiss_bots()
        if self.match.outcome is None:
            # Another copy of the app may have claimed the file.
            self.app.save(self.saved_key, replace(self.record, undone=()))
        self.app.shelve(self.saved_key)
        self.saved_key = self.app.store.new_key()
        self._undone_endings.clear()
        self.match.start_next_game(swap_sides=swap_sides)
        self._proceed()

    def _commit(self) -> None:
        """The game has changed."""
        record = self.match.record
        self.app.save(self.saved_key, record)
        if twin := self._undone_endings.pop(record, None):
            self.app.discard(twin)
        self._proceed()

    def _proceed(self) -> None:
        if self.is_in_sight:
            self.turns.proceed()
        self.show()

    def show(self) -> None:
        match, position = self.match, self.match.position
        notes = ["paused"] if match.is_paused else []
        if not match.human_sides:
            notes.append(str(self.turns.pace))
        self.title_bar.show(wording.game_title(position), " · ".join(notes))
        self.board.show(position, with_cursor=bool(match.human_sides) and match.outcome is None)
        self.players_panel.show(
            match.players, None if match.outcome else position.turn, match.score
        )
        self.set_class(len(match.human_sides) == 2, "-no-bots")
        self._search.show(*self.turns.last_search)
        self.moves_panel.show(position)
        self.show_advice()
        self._show_status()

    def show_advice(self) -> None:
        super().show_advice()
        if self.advisor.hint or self.advisor.hint_wanted_since:
            self._show_status()

    def _show_status(self) -> None:
        turns, advisor = self.turns, self.advisor
        status = match_status(self.match, self.board.advice(), turns.busy_since, turns.is_compiling)
        if advisor.hint and self.match.is_humans_turn:
            status = Status(advisor.hint_text(), tone="-won")
        elif since := advisor.hint_wanted_since:
            doing = "Compiling the master…" if advisor.is_compiling else "Looking for a hint…"
            status = Status(doing, busy_since=since)
        self.status_line.show(status)
