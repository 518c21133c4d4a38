"""The screen on which a friend is played, or watched: it turns keys into requests."""

from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from engines import InputError, Move
from engines.errors import RefusedError
from engines.games import PASS
from engines.games.steps import Action
from engines.play.actions import TakeHelp
from engines.play.snapshot import Proposal
from engines.records import GameRecord
from engines.records.record import Help
from engines.server.messages import Kind
from engines.server.visit import Visit
from tui.jobs.library import ConsequenceFound, ConsequenceJob
from tui.screens.friend import narration
from tui.screens.friend.sharing import SharingScreen
from tui.screens.friend.view import FriendView
from tui.screens.shared.base import AppScreen, bindings_of
from tui.screens.study.analysis import AnalysisScreen
from tui.screens.study.desk import DeskHooks
from tui.services import Services
from tui.text import wording
from tui.widgets.boards import BoardView

_TICK_SECONDS = 0.1
_AIDS = ("analyse", "every_move", "threat", "compare", "step_through", "study", "review", "hint")

_key = bindings_of("friend")


class FriendScreen(AppScreen):
    AUTO_FOCUS = "BoardView"
    BINDINGS = [
        _key("y", "answer", "accept", "Accept", "Accept an offer"),
        _key("n", "new_or_decline", "new", "Rematch", "Rematch, or decline"),
        _key("u", "ask('takeback')", "undo", "Undo", "Ask for a takeback"),
        _key("d", "ask('draw')", "draw", "Draw", "Offer a draw"),
        _key("x", "resign", "resign", "Resign"),
        _key("z", "pass", "pass", "Pass", "Pass, in Renju"),
        _key("s", "share", "share", "Share", "The link for watchers"),
        _key("left_square_bracket", "look(1)", "look-back", "Back", "Look back a move"),
        _key("right_square_bracket", "look(-1)", "look-on", "On", "Look forward again"),
        _key("i", "hint", "hint", "Hint"),
        _key("v", "review", "review", "Review", "Review the game"),
        _key("tab", "study", "study", "Study", "The analysis board"),
        _key("g", "app.switch_game", "switch", "Games", "Switch game"),
        _key("escape", "leave", "back", "Menu", "Back to the menu"),
    ]

    def __init__(self, services: Services, visit: Visit) -> None:
        super().__init__(services)
        self.visit = visit
        hooks = DeskHooks(
            play_move=self._play,
            take_game=self._take_game,
            record=lambda: self.view.now.record,
            opening=lambda: self.view.now.record.opening,
            objection_to_aids=self._objection_to_aids,
        )
        self.view: FriendView = FriendView(self, visit, hooks, self._play)
        self.desk = self.view.desk
        self._record_jobs = services.job_runner(self)
        self._shown_change: tuple[int, int] | None = None

    def compose(self) -> ComposeResult:
        yield self.desk
        yield self.key_bar

    def footer_ids(self) -> list[str]:
        return [f"friend.{name}" for name in self.view.useful_keys()]

    def main_ids(self) -> list[str]:
        playing = [] if self.view.own_side is None else ["board.up", "board.play"]
        return [*playing, *self.footer_ids()[:6]]

    def footer_label(self, binding: Binding) -> str:
        return (
            "Decline" if binding.id == "friend.new" and self._can_decline else binding.description
        )

    def works_here(self, binding: Binding) -> bool:
        if binding.action == "hint" or (binding.action in _AIDS and self._objection_to_aids()):
            return False
        if binding.id == "friend.pass":
            return self.view.now.position.allows_pass
        return super().works_here(binding)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """While an offer waits, `y` says yes to it, and does not copy."""
        has_offer = self.view.offer_to_answer is not None
        return {"copy": not has_offer, "answer": has_offer}.get(action, True)

    def on_mount(self) -> None:
        self.visit.listeners.append(self._update)
        if self.view.now.record.clock is not None:
            self.set_interval(_TICK_SECONDS, self._tick)
        self._update()

    def on_unmount(self) -> None:
        self.visit.listeners.remove(self._update)

    def on_screen_resume(self) -> None:
        self._update()

    def on_screen_suspend(self) -> None:
        if not self.is_in_sight:
            self.desk.advisor.look_at(None)

    def on_board_view_chosen(self, event: BoardView.Chosen) -> None:
        if self.view.moves_back:
            self.action_look(-self.view.moves_back)
        else:
            self._play(event.move)

    def on_board_view_cursor_moved(self) -> None:
        self.view.show_status()

    def on_key(self, event: events.Key) -> None:
        is_asked = self.view.is_own_turn and not self.desk.move_line.input.display
        for number, choice in enumerate(self.view.now.cursor.step.choices if is_asked else (), 1):
            if event.key == str(number):
                event.prevent_default()
                self._play(choice)

    def on_consequence_found(self, message: ConsequenceFound) -> None:
        self.view.consequence = message.text
        self.view.show()

    def action_ask(self, kind: str, text: str = "") -> None:
        try:
            self.visit.ask(Kind(kind), text)
        except InputError as error:
            self.desk.complain(wording.sentence(str(error)))

    def action_answer(self) -> None:
        self.action_ask(Kind.ACCEPT)

    def action_new_or_decline(self) -> None:
        self.action_ask(Kind.DECLINE if self._can_decline else Kind.REMATCH)

    def action_resign(self) -> None:
        if self.view.now.outcome is None and self.view.own_side is not None:
            self.confirm("Resign", "Resign this game?", partial(self.action_ask, Kind.RESIGN))
        else:
            self.desk.complain("There is no game of yours to resign.")

    def action_pass(self) -> None:
        if self.view.now.position.allows_pass and self.view.is_own_turn:
            question = "Pass this turn? Two passes in a row draw."
            self.confirm("Pass", question, partial(self._play, PASS))
        else:
            self.desk.complain("Only Renju allows a pass, on your own turn.")

    def action_share(self) -> None:
        self.app.push_screen(SharingScreen(self.services, self.visit))

    def action_look(self, moves_back: int) -> None:
        moves = len(self.view.now.position.moves)
        self.view.moves_back = max(0, min(moves, self.view.moves_back + moves_back))
        self._update()

    def action_hint(self) -> None:
        self.desk.complain(self._objection_to_aids() or "The game is over. v reviews it.")

    def action_review(self) -> None:
        self._open_study(is_reviewing=True)

    def action_study(self) -> None:
        self._open_study(is_reviewing=False)

    async def action_leave(self) -> None:
        if self.view.moves_back:
            self.action_look(-self.view.moves_back)
        else:
            await self.run_action("app.home")

    @property
    def _can_decline(self) -> bool:
        """For a rematch, the key that asks for one also agrees to one."""
        offer = self.view.offer_to_answer
        return offer is not None and offer.proposal is not Proposal.REMATCH

    def _objection_to_aids(self) -> str:
        """The match decides. Once a game is over, being shown things changes nothing in it."""
        try:
            self.view.mirror.logged.match.submit(TakeHelp(Help.ANALYSIS))
        except RefusedError as error:
            return wording.sentence(str(error))
        return ""

    def _play(self, action: Action) -> None:
        """The move is refereed here first, so that a refusal needs no trip to the host."""
        view, now = self.view, self.view.now
        if now.outcome is not None:
            view.show_status()
            return
        try:
            if view.own_side is not None and not view.is_own_turn:
                raise RefusedError(f"it is {narration.name_at(now, now.cursor.step.side)}'s turn")
            if isinstance(action, Move):
                if now.cursor.step.choices:
                    raise RefusedError("pick a colour first, by its number")
                self.desk.board.move_cursor(action)
            now.cursor.opening.check(now.position, action)
        except InputError as error:
            self.desk.complain(wording.sentence(str(error)))
        else:
            self.action_ask(Kind.PLAY, str(action))

    def _take_game(self, record: GameRecord) -> None:
        if self.view.now.outcome is None:
            self.desk.complain("Against a friend, play one move at a time.")
        else:
            self.services.navigator.open_study(record)

    def _open_study(self, *, is_reviewing: bool) -> None:
        record, saver = self.view.now.record, self.visit.saver
        if objection := self._objection_to_aids():
            self.desk.complain(objection)
            return
        if saver is None or not saver.is_saved:
            record, save = replace(record, tree=record.root().copy()), None
        else:
            # A rematch may begin meanwhile, so the notes go to this game's own entry.
            save = partial(self.services.autosave.save, saver.entry)
        screen = AnalysisScreen(
            self.services,
            record,
            save_game=save and (lambda _: save(record)),
            is_reviewing=is_reviewing and bool(record.position.moves),
            has_cursor=not is_reviewing,
        )
        self.app.push_screen(screen)

    def _update(self) -> None:
        view, logged = self.view, self.view.mirror.logged
        now = view.now = logged.match.snapshot
        change = logged.setup.number, logged.last_change
        if change != self._shown_change:
            self._shown_change, view.moves_back, view.consequence = change, 0, ""
            self._record_jobs.cancel()
            saver = self.visit.saver
            if now.outcome is not None and saver is not None and saver.entry.id is not None:
                view.explains_rules = False
                self.services.note_finished(now.position.game)
                self._record_jobs.start(ConsequenceJob(self.services.library, saver.entry.id))
        if now.outcome is None and self.desk.advisor.is_analysing:
            self.desk.advisor.toggle_analysis()
        self.desk.look_at(view.shown_node.position)
        view.show()
        if self.is_in_sight:
            self.visit.note_seen()

    def _tick(self) -> None:
        if self.is_in_sight and self.visit.state is not None:
            self.view.now = self.view.mirror.logged.match.snapshot
            self.view.show_clocks()
