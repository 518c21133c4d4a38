"""The screen on which a match is played: it turns keys into the match's actions."""

from dataclasses import replace
from functools import partial

from textual import events as textual_events
from textual.app import ComposeResult
from textual.binding import Binding

from engines import InputError, Move
from engines.errors import RefusedError
from engines.games import PASS
from engines.games.steps import Action
from engines.play import actions, events
from engines.play.dealing import with_opening
from engines.play.match import Match
from engines.play.saver import MatchSaver
from engines.play.snapshot import Offer
from engines.records import GameRecord
from engines.records.library import Entry
from engines.records.record import Help
from engines.system.time import SystemTime
from tui.jobs.library import ConsequenceFound, ConsequenceJob
from tui.screens.play import narration, seating
from tui.screens.play.turns import TurnTaker
from tui.screens.play.view import MatchView
from tui.screens.shared.base import AppScreen, bindings_of
from tui.screens.shared.dialogs import Confirm
from tui.screens.study.analysis import AnalysisScreen
from tui.screens.study.desk import DeskHooks
from tui.screens.study.move_line import VIM_KEYS
from tui.services import Services
from tui.text import wording
from tui.widgets.boards import BoardView
from tui.widgets.status_line import Status

_WARNINGS = "warnings"
_OPTIONS = {
    _WARNINGS: "Mark a threat that must be answered",
    VIM_KEYS: "h j k l move the cursor, and / types a move",
}
_THINKING = "thinking"
"""Under this option, a watched game shows the bots' searches."""
_TICK_SECONDS = 0.1
_MAIN_KEYS = ("undo", "hint", "new", "level", "review", "back")
_MAIN_KEYS_WHILE_WATCHING = ("pause", "step", "faster", "slower", "view", "look-back", "back")

_key = bindings_of("match")


class MatchScreen(AppScreen):
    AUTO_FOCUS = "BoardView"
    BINDINGS = [
        _key("u", "undo", "undo", "Undo"),
        _key("r", "redo", "redo", "Redo"),
        _key("left_square_bracket", "look(1)", "look-back", "Back", "Look back a move"),
        _key("right_square_bracket", "look(-1)", "look-on", "On", "Look forward again"),
        _key("i", "hint", "hint", "Hint"),
        _key("b", "show_bots_view", "view", "Thinking", "Show what a bot thinks"),
        _key("v", "review", "review", "Review", "Review the game"),
        _key("tab", "study", "study", "Study", "The analysis board"),
        _key("p", "pause", "pause", "Pause", "Pause or resume"),
        _key("full_stop", "step", "step", "Step", "One bot move"),
        _key("plus,equals_sign", "pace(1)", "faster", "Faster", "Faster bots"),
        _key("minus", "pace(-1)", "slower", "Slower", "Slower bots"),
        _key("f", "hurry", "hurry", "Move now", "Make the bot move now"),
        _key("s", "seat", "seat", "Seats", "Change who plays"),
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

    def __init__(self, services: Services, record: GameRecord, entry: Entry | None) -> None:
        """`entry` is the library's, if the game is being continued."""
        super().__init__(services)
        deal = partial(with_opening, random=services.random)
        self.match = Match(record, SystemTime(), is_continued=entry is not None, prepare_game=deal)
        self.saver = MatchSaver(self.match, services.autosave, entry)
        self.match.listen(self._follow)
        self.turns = TurnTaker(self, self.match, lambda: self.view.show_search())
        hooks = DeskHooks(
            play_move=self._play,
            take_game=self._take_game,
            record=lambda: self.match.record,
            opening=lambda: self.match.record.opening,
            labels=lambda advice: self.view.labels(advice),
            before_analysis=partial(self.match.submit, actions.TakeHelp(Help.ANALYSIS)),
        )
        self.view: MatchView = MatchView(self, self.match.snapshot, self.turns, hooks, self._play)
        self.desk = self.view.desk
        self.view.shows_thinking = services.is_on(_THINKING)
        self.view.explains_rules = services.is_new_to(record.position.game)
        self._rating_jobs = services.job_runner(self)
        self._is_running_match = False

    def compose(self) -> ComposeResult:
        yield self.desk
        yield self.key_bar

    def footer_ids(self) -> list[str]:
        return [name if "." in name else f"match.{name}" for name in self.view.useful_keys()]

    def main_ids(self) -> list[str]:
        if not self.view.now.human_sides:
            return [f"match.{name}" for name in _MAIN_KEYS_WHILE_WATCHING]
        return ["board.up", "board.play", *(f"match.{name}" for name in _MAIN_KEYS)]

    def works_here(self, binding: Binding) -> bool:
        now = self.view.now
        people, has_a_bot = len(now.human_sides), len(now.human_sides) < 2
        conditions = {
            "match.pass": people and now.position.allows_pass,
            "match.draw": people == 2,
            "match.keep": people == 0,
            "match.pause": has_a_bot or now.record.clock,
            **dict.fromkeys(["match.hint", "match.resign", "study.type", "match.options"], people),
            **dict.fromkeys(["board.up", "board.play", "board.leap", "board.last"], people),
            **{
                f"match.{name}": has_a_bot
                for name in ("view", "step", "faster", "slower", "hurry", "level")
            },
        }
        return bool(conditions.get(binding.id or "", True)) and super().works_here(binding)

    def footer_label(self, binding: Binding) -> str:
        now = self.view.now
        if binding.id == "match.pause" and now.is_paused:
            return "Resume"
        if binding.id == "match.level" and not now.human_sides:
            return "Options"
        if binding.id == "match.view" and self.view.shows_thinking:
            return "Commentary"
        if binding.id == "match.new" and now.outcome:
            return "Rematch"
        return binding.description

    def on_mount(self) -> None:
        record = self.match.record
        self.services.expect_bots([*record.players, "master"], record.position.game)
        if record.clock is not None:
            self.set_interval(_TICK_SECONDS, self._tick)
        self.app.app_suspend_signal.subscribe(self, lambda _: self._halt(), immediate=True)
        self.app.app_resume_signal.subscribe(self, lambda _: self._proceed())

    def on_screen_resume(self) -> None:
        if not self._is_running_match:
            self._proceed()

    def on_screen_suspend(self) -> None:
        if not self.is_in_sight:
            self.desk.advisor.look_at(None)
            self.view.commentator.follow(None)
            self._halt()

    def on_board_view_chosen(self, event: BoardView.Chosen) -> None:
        if self.view.moves_back:
            self._look_at_the_present()
        else:
            self._play(event.move)

    def on_board_view_cursor_moved(self) -> None:
        self.view.show_status()

    def on_key(self, event: textual_events.Key) -> None:
        task = self.match.task
        choices = task.step.choices if task and not self.desk.move_line.input.display else ()
        for number, choice in enumerate(choices, 1):
            if event.key == str(number):
                event.prevent_default()
                self._play(choice)

    def on_consequence_found(self, message: ConsequenceFound) -> None:
        self.view.consequence, self.view.level_to_try = message.text, message.level_to_try
        self.view.show_prompt()

    def action_look(self, moves_back: int) -> None:
        moves = len(self.match.position.moves)
        self.view.moves_back = max(0, min(moves, self.view.moves_back + moves_back))
        self._update()

    async def action_leave(self) -> None:
        if self.view.moves_back:
            self._look_at_the_present()
        else:
            await self.run_action("app.home")

    def action_undo(self) -> None:
        self._submit(actions.TakeBack())

    def action_redo(self) -> None:
        self._submit(actions.Redo())

    def action_pause(self) -> None:
        self._submit(actions.SetPaused(not self.match.snapshot.is_paused))

    def action_step(self) -> None:
        if self.match.snapshot.is_bots_turn and not self.match.snapshot.is_paused:
            self.action_pause()
        self.turns.step()
        self.view.show()

    def action_pace(self, step: int) -> None:
        self.turns.pace.change(step)
        self.view.show()

    def action_hurry(self) -> None:
        if self.turns.hurry():
            self.view.show_status()
        else:
            self.desk.complain("This bot cannot be hurried.", "It has no move until it answers.")

    def action_hint(self) -> None:
        now = self.match.snapshot
        if now.task is not None and now.is_humans_turn:
            self._look_at_the_present()
            self._submit(actions.TakeHelp(Help.HINT))
            self.desk.advisor.ask_for_hint(now.task)
            self.desk.show_advice()
        else:
            self.desk.complain("A hint is for your own turn.")

    def action_show_bots_view(self) -> None:
        if self.match.snapshot.human_sides:
            self.view.shows_bots_view = not self.view.shows_bots_view
        else:
            self.services.toggle(_THINKING)
            self.view.shows_thinking = self.services.is_on(_THINKING)
        self._update()

    def action_review(self) -> None:
        if self.match.position.moves:
            self._open_study(is_reviewing=True)
        else:
            self.desk.complain("There is no move to review yet.")

    def action_study(self) -> None:
        self._open_study(is_reviewing=False)

    def action_keep(self) -> None:
        if self._submit(actions.Keep()):
            self.notify("This game will stay in the library.")

    def action_options(self) -> None:
        names = list(_OPTIONS)

        def toggle(index: int) -> None:
            self.services.toggle(names[index])
            self._update()
            is_on = self.services.is_on(names[index])
            self.desk.say(Status("On:" if is_on else "Off:", _OPTIONS[names[index]]))

        lines = [
            f"[{'x' if self.services.is_on(name) else ' '}] {_OPTIONS[name]}" for name in names
        ]
        self.pick("Options", lines, toggle)

    def action_seat(self) -> None:
        seating.change_seat(self, self.match)

    def action_level(self) -> None:
        now = self.match.snapshot
        if not now.human_sides:
            seating.change_options(self, self.match)
        elif now.faces_a_bot:
            seating.change_level(self, self.match, self.view.level_to_try)
        else:
            advice = f"{self.key_text('s')} changes a seat"
            self.desk.complain("Levels are for a game against a bot.", advice)

    def action_new_game(self, swaps_sides: bool) -> None:
        seating.leave_game(self, self.match, actions.NextGame(swaps_sides))

    def action_resign(self) -> None:
        now = self.match.snapshot
        resign = partial(self._submit, actions.Resign(now.keyboard_place))
        if now.outcome is None and now.human_sides:
            mark = now.position.marks[now.side_at(now.keyboard_place)]
            self.confirm("Resign", f"Resign as {mark}?", resign)
        else:
            resign()  # There is nothing to confirm: the match says why not.

    def action_offer_draw(self) -> None:
        self._submit(actions.OfferDraw(self.match.snapshot.keyboard_place))

    def action_pass(self) -> None:
        if self.match.position.allows_pass and self.match.snapshot.is_humans_turn:
            question = "Pass this turn? Two passes in a row draw."
            self.confirm("Pass", question, partial(self._play, PASS))
        else:
            self.desk.complain("Only Renju allows a pass, on your own turn.")

    def _submit(self, action: actions.MatchAction, advice: str = "") -> bool:
        """Return whether the match took an action. If not, the status line says why."""
        try:
            self.match.submit(action)
        except InputError as error:
            is_refusal = isinstance(error, RefusedError)
            self.desk.complain(wording.sentence(str(error)), advice if is_refusal else "")
            return False
        return True

    def _play(self, action: Action) -> None:
        now = self.match.snapshot
        if now.outcome is not None:
            self.view.show_status()
            return
        if now.is_paused:
            advice = f"{self.key_text('p')} resumes"
        elif now.is_bots_turn:
            advice = narration.hurrying(self.turns, self.key_text)
        else:
            advice = "Press its number."
        if isinstance(action, Move) and now.is_humans_turn:
            self.desk.board.move_cursor(action)
        if now.human_sides:
            self._submit(actions.Play(now.keyboard_place, action), advice)
        else:
            self.desk.complain(
                f"It is {now.seats[now.cursor.step.side].shown_name}'s turn.", advice
            )

    def _take_game(self, record: GameRecord) -> None:
        """A pasted game extends this one or replaces it, or else opens on the analysis board."""
        pasted, played = record.position, self.match.position.moves
        play_out = partial(self._submit, actions.PlayOut(pasted))
        if record.verdict or record.is_annotated or not self.match.can_play_out(pasted):
            self.services.navigator.open_study(record)
        elif self.match.snapshot.is_in_mid_game and pasted.moves[: len(played)] != played:
            self.confirm("Paste", "Leave this game for the pasted one?", play_out)
        else:
            play_out()

    def _open_study(self, *, is_reviewing: bool) -> None:
        """A finished game keeps what is added to it. One that goes on is studied in a copy."""
        self._submit(actions.TakeHelp(Help.ANALYSIS))
        record = self.match.record
        is_kept = record.outcome is not None and self.saver.is_saved
        screen = AnalysisScreen(
            self.services,
            record if is_kept else replace(record, tree=record.root().copy()),
            save_game=(lambda _: self.saver.save()) if is_kept else None,
            is_reviewing=is_reviewing,
            has_cursor=not is_reviewing,
        )
        screen.study.step(-self.view.moves_back)
        self.app.push_screen(screen)

    def _follow(self, event: events.Event) -> None:
        match event:
            case events.Offered(offer):
                self._put_to_the_other(offer)
            case events.Paused():
                self._proceed()
            case events.Seated() | events.Started():
                self.turns.dismiss_bots()
                self.turns.search_for.clear()
                self._move_on()
            case events.Rewound():
                self.turns.forget_searches()
                self._move_on()
            case events.Played():
                self._move_on()
            case events.Ended():
                if self.view.explains_rules and self.match.snapshot.human_sides:
                    self.view.explains_rules = False
                    self.services.note_finished(self.match.position.game)
                self._move_on()
                if self.saver.entry.id is not None and self.view.now.human_sides:
                    self._rating_jobs.start(
                        ConsequenceJob(self.services.library, self.saver.entry.id)
                    )

    def _put_to_the_other(self, offer: Offer) -> None:
        def reply(agrees: bool | None) -> None:
            self._submit(actions.Reply(1 - offer.place, bool(agrees)))

        self.app.push_screen(Confirm(*narration.question(self.match.snapshot, offer)), reply)

    def _move_on(self) -> None:
        self.view.moves_back, self.view.consequence, self.view.level_to_try = 0, "", None
        self.desk.advisor.drop_hint()
        self._rating_jobs.cancel()
        self._proceed()

    def _look_at_the_present(self) -> None:
        self.action_look(-self.view.moves_back)

    def _proceed(self) -> None:
        if self.is_in_sight:
            self._is_running_match = True
            self.turns.proceed()
        self._update()

    def _halt(self) -> None:
        self._is_running_match = False
        self.turns.halt()

    def _update(self) -> None:
        """Turn the aids to the position that is shown, tell the match of them, and draw."""
        view = self.view
        now = view.now = self.match.snapshot
        is_warned = now.is_humans_turn and self.services.is_on(_WARNINGS)
        view.threats = now.position.threats() if is_warned else None
        self.desk.look_at(view.shown_node.position)
        # The judge waits for a first move, so that the players are compiled before it.
        is_judged = not (now.human_sides or view.shows_thinking) and bool(self.turns.search_for)
        view.commentator.follow(now.cursor.node if is_judged and self.is_in_sight else None)
        if view.threats:
            self._submit(actions.TakeHelp(Help.WARNING))
        if self.desk.advisor.is_analysing or (view.shows_bots_view and now.faces_a_bot):
            self._submit(actions.TakeHelp(Help.ANALYSIS))
        view.show()

    def _tick(self) -> None:
        if self._is_running_match and not self.match.check_flag():
            self.view.now = self.match.snapshot
            self.view.show_clocks()
