"""The screen on which a match is played: it passes the player's intents to the match."""

from dataclasses import replace
from functools import partial

from textual import events

from engines import InputError, Move, Side
from engines.games import PASS
from engines.games.steps import Action, Choice
from engines.play.dealing import opened
from engines.play.match import Change, Match
from engines.records import GameRecord
from engines.records.record import Help
from tui.jobs.library import GamesRated, ListingJob
from tui.screens.play import narration, seating
from tui.screens.play.pasting import take_pasted_game
from tui.screens.play.watching import WatchView
from tui.screens.shared.base import bindings_of
from tui.screens.study.analysis import AnalysisScreen
from tui.screens.study.coordinates import VIM_KEYS
from tui.services import Services
from tui.text import results, wording
from tui.widgets.boards import BoardView
from tui.widgets.status_line import Status

_WARNINGS = "warnings"
_OPTIONS = {
    _WARNINGS: "Mark a threat that must be answered",
    VIM_KEYS: "h j k l move the cursor, and / types a move",
}
_TICK_SECONDS = 0.1

_key = bindings_of("match")


class MatchScreen(WatchView):
    AUTO_FOCUS = "BoardView"
    BINDINGS = [
        _key("slash", "type_move", "type", "Type a move"),
        _key("u", "undo", "undo", "Undo"),
        _key("r", "redo", "redo", "Redo"),
        _key("left_square_bracket", "look(1)", "look-back", "Back", "Look back a move"),
        _key("right_square_bracket", "look(-1)", "look-on", "On", "Look on a move"),
        _key("i", "hint", "hint", "Hint"),
        _key("b", "show_bots_view", "view", "Show the bot's view"),
        _key("v", "review", "review", "Review", "Review the game"),
        _key("tab", "study", "study", "Study", "The analysis board"),
        _key("p", "pause", "pause", "Pause", "Pause or resume"),
        _key("full_stop", "step", "step", "Step", "One bot move"),
        _key("plus,equals_sign", "pace(1)", "faster", "Faster", "Faster bots"),
        _key("minus", "pace(-1)", "slower", "Slower", "Slower bots"),
        _key("f", "hurry", "hurry", "Move now", "Make the bot move now"),
        _key("s", "seat", "seat", "Seats", "Change a seat"),
        _key("ctrl+v", "paste", "paste", "Paste moves"),
        _key("n", "new_game(False)", "new", "New", "New game"),
        _key("w", "new_game(True)", "swap", "New game, swap sides"),
        _key("o", "level", "level", "Level", "Another level or options"),
        _key("asterisk", "keep", "keep", "Keep", "Keep a watched game"),
        _key("x", "resign", "resign", "Resign"),
        _key("d", "offer_draw", "draw", "Draw", "Offer a draw"),
        _key("z", "pass", "pass", "Pass, in Renju"),
        _key("g", "app.switch_game", "switch", "Games", "Switch game"),
        _key("comma", "options", "options", "Options"),
        _key("escape", "leave", "back", "Menu", "Back to the menu"),
    ]

    def __init__(self, services: Services, match: Match) -> None:
        super().__init__(services, match)
        self._library = services.job_runner(self)
        self._is_running_match = False
        match.on_change = self._follow
        match.prepare_game = partial(opened, random=services.random)

    def on_mount(self) -> None:
        self.services.expect_bots([*self.record.players, "master"], self.match.position.game)
        if self.match.game.clock is not None:
            self.set_interval(_TICK_SECONDS, self._tick)
        self.app.app_suspend_signal.subscribe(self, lambda _: self._halt(), immediate=True)
        self.app.app_resume_signal.subscribe(self, lambda _: self._proceed())

    def on_screen_resume(self) -> None:
        if not self._is_running_match:
            self._proceed()

    def on_screen_suspend(self) -> None:
        if not self.is_in_sight:
            self._halt()

    def on_unmount(self) -> None:
        self._library.cancel()

    def on_board_view_chosen(self, event: BoardView.Chosen) -> None:
        if self.moves_back:
            self.action_look(-self.moves_back)
        else:
            self._play(event.move)

    def on_board_view_cursor_moved(self) -> None:
        self.show_status()

    def on_key(self, event: events.Key) -> None:
        task = self.match.task
        choices = task.step.choices if task and not self.input.display else ()
        for number, choice in enumerate(choices, 1):
            if event.key == str(number):
                event.prevent_default()
                self.choose(choice)

    def on_games_rated(self, message: GamesRated) -> None:
        ratings = message.ratings[self.match.position.game]
        self.standing = results.after_game(message.games, ratings, self.match.key)
        self.show_prompt()

    def choose(self, choice: Choice) -> None:
        self._play(choice)

    def play_move(self, move: Move) -> None:
        self._play(move)

    def take_game(self, record: GameRecord) -> None:
        take_pasted_game(self, record)

    def action_look(self, moves_back: int) -> None:
        self.moves_back = max(0, min(len(self.match.position.moves), self.moves_back + moves_back))
        self._redraw()

    async def action_leave(self) -> None:
        if self.moves_back:
            self.action_look(-self.moves_back)
        else:
            await self.run_action("app.home")

    def action_undo(self) -> None:
        match = self.match
        last = next(match.game.cursor.earlier(), None)

        def undo() -> None:
            if not match.undo():
                self.complain("Nothing to undo.")

        # Between people who play in earnest, the other one has a say.
        is_earnest = any(self.record.names) or match.game.clock is not None
        needs_consent = len(match.human_sides) == 2 and is_earnest
        if needs_consent and match.game.verdict:
            self.confirm("Undo", "Do both players agree to play on?", undo)
        elif needs_consent and last:
            side = Side(match.game.place_of(Side(last.place)))
            asker, other = (narration.person_at(match, one) for one in (side, side.opponent))
            question = f"{asker} asks to take back {last.next_action}. {other}, do you agree?"
            self.confirm("Undo", question, undo)
        else:
            undo()

    def action_redo(self) -> None:
        if not self.match.redo():
            self.complain("Nothing to redo.")

    def action_pause(self) -> None:
        self.match.set_paused(not self.match.is_paused)

    def action_step(self) -> None:
        if self.match.is_bots_turn and not self.match.is_paused:
            self.action_pause()
        self.turns.step()
        self.show()

    def action_pace(self, step: int) -> None:
        self.turns.pace.change(step)
        self.show()

    def action_hurry(self) -> None:
        if self.turns.hurry():
            self.show_status()
        else:
            self.complain("This bot cannot be hurried.", "It has no move until it answers.")

    def action_hint(self) -> None:
        if (task := self.match.task) and self.match.is_humans_turn:
            self.action_look(-self.moves_back)
            self.match.note_help(Help.HINT)
            self.advisor.ask_for_hint(task)
            self.show_advice()
        else:
            self.complain("A hint is for your own turn.")

    def note_analysis(self) -> None:
        self.match.note_help(Help.ANALYSIS)

    def action_show_bots_view(self) -> None:
        self.shows_bots_view = not self.shows_bots_view
        self._redraw()

    def action_review(self) -> None:
        if self.match.position.moves:
            self._open_study(is_reviewing=True)
        else:
            self.complain("There is no move to review yet.")

    def action_study(self) -> None:
        self._open_study(is_reviewing=False)

    def action_keep(self) -> None:
        if self.match.game.is_begun:
            self.match.keep_game()
            self.notify("This game will stay in the library.")
        else:
            self.complain("There is no move to keep yet.")

    def action_options(self) -> None:
        names = list(_OPTIONS)

        def toggle(index: int) -> None:
            self.services.toggle(names[index])
            self._redraw()
            is_on = self.services.is_on(names[index])
            self.status_line.show(Status("On:" if is_on else "Off:", _OPTIONS[names[index]]))

        lines = [
            f"[{'x' if self.services.is_on(name) else ' '}] {_OPTIONS[name]}" for name in names
        ]
        self.pick("Options", lines, toggle)

    def action_seat(self) -> None:
        seating.change_seat(self)

    def action_level(self) -> None:
        if self.is_watching:
            seating.change_options(self)
        elif self.faces_a_bot:
            seating.change_level(self)
        else:
            self.complain(
                "Levels are for a game against a bot.", f"{self.key_text('s')} changes a seat"
            )

    def action_new_game(self, swap_sides: bool) -> None:
        seating.leave_game(self, partial(self.match.start_next_game, swap_sides=swap_sides))

    def action_resign(self) -> None:
        match, task = self.match, self.match.task
        if task is None or not match.human_sides:
            self.complain("There is no game of yours to resign.")
            return
        loser = task.step.side if match.is_humans_turn else match.human_sides[0]
        place = match.game.place_of(loser)
        # The bot may swap colours while the question is open.
        self.confirm(
            "Resign",
            f"Resign as {match.position.marks[loser]}?",
            lambda: match.resign(Side(match.game.place_of(Side(place)))),
        )

    def action_offer_draw(self) -> None:
        match, task = self.match, self.match.task
        if task is None or len(match.human_sides) < 2:
            self.complain("A draw is offered between two people, during their game.")
            return
        one, other = (
            narration.person_at(match, side) for side in (task.step.side, task.step.side.opponent)
        )
        self.confirm("Draw", f"{one} offers a draw. {other}, do you accept?", match.agree_draw)

    def action_pass(self) -> None:
        if self.match.position.allows_pass and self.match.is_humans_turn:
            self.confirm(
                "Pass", "Pass this turn? Two passes in a row draw.", lambda: self._play(PASS)
            )
        else:
            self.complain("Only Renju allows a pass, on your own turn.")

    def _open_study(self, *, is_reviewing: bool) -> None:
        """A finished game keeps what is added to it. One that goes on is studied in a copy."""
        match, record = self.match, self.record
        match.note_help(Help.ANALYSIS)
        is_kept = match.outcome is not None and match.is_saved
        screen = AnalysisScreen(
            self.services,
            record if is_kept else replace(record, tree=record.cursor().copy().path()[0]),
            save_game=(lambda _: match.save()) if is_kept else None,
            is_reviewing=is_reviewing,
            has_cursor=not is_reviewing,
        )
        screen.study.step(-self.moves_back)
        self.app.push_screen(screen)

    def _play(self, action: Action) -> None:
        match, task = self.match, self.match.task
        if task is None:
            self.show_status()
        elif match.is_bots_turn:
            advice = narration.hurrying(self.turns, self.key_text)
            if match.is_paused:
                advice = f"{self.key_text('p')} resumes"
            self.complain(f"It is {task.seat.player}'s turn.", advice)
        elif match.is_paused and match.game.clock is not None:
            self.complain("The clocks are stopped.", f"{self.key_text('p')} resumes")
        elif task.step.choices and not isinstance(action, Choice):
            self.complain("Pick a colour first.", "Press its number.")
        else:
            try:
                if not isinstance(action, Choice):
                    self.board.move_cursor(action)
                match.play(action)
            except InputError as error:
                self.complain(wording.sentence(str(error)))

    def _follow(self, change: Change) -> None:
        """The match has changed."""
        if change in (Change.SEATED, Change.STARTED):
            self.turns.dismiss_bots()
            self.turns.search_for.clear()
        elif change is Change.REWOUND:
            self.turns.forget_searches()
        if change is not Change.PAUSED:
            self.moves_back, self.standing = 0, ""
            self.advisor.drop_hint()
            self._library.cancel()
            if self.match.outcome is not None and self.match.human_sides:
                self._library.start(ListingJob(self.services.store.past))
        self._proceed()

    def _proceed(self) -> None:
        if self.is_in_sight:
            self._is_running_match = True
            self.turns.proceed()
        self._redraw()

    def _halt(self) -> None:
        self._is_running_match = False
        self.turns.halt()

    def _redraw(self) -> None:
        match = self.match
        is_warned = match.is_humans_turn and self.services.is_on(_WARNINGS)
        self.threats = match.position.threats() if is_warned else None
        self.advisor.look_at(self.shown_node.position if self.is_in_sight else None)
        self._note_aids()
        self.show()

    def _note_aids(self) -> None:
        if self.threats:
            self.match.note_help(Help.WARNING)
        if self.advisor.is_analysing or (self.shows_bots_view and self.faces_a_bot):
            self.match.note_help(Help.ANALYSIS)

    def _tick(self) -> None:
        if self.match.game.stopwatch.is_running and not self.match.check_flag():
            self.show_clocks()
