"""A game to step through, and its review."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from textual import on
from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import Input

from engines import Move
from engines.analysis.review import GradedMove, Review
from engines.bots.trust import is_built_in
from engines.errors import printable
from engines.games.steps import Choice
from engines.play.cursor import Cursor
from engines.play.seats import one_spelling, to_play_on
from engines.records import HUMAN, GameRecord
from tui.jobs.job import JobFailed, JobFinished, JobMessage
from tui.jobs.study import ReviewJob
from tui.screens.shared.narration import job_status
from tui.screens.study.board import BoardScreen
from tui.services import Services
from tui.text import wording
from tui.widgets.boards.board import Label
from tui.widgets.labels import HINT_LABEL
from tui.widgets.status_line import Status
from tui.widgets.study_panels import ReviewPanel

_AUTOPLAY_SECONDS = 0.8
_BETTER_LABEL = Label(("better", *HINT_LABEL.texts[1:]), "good")


class ReplayScreen(BoardScreen):
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("left,h", "step(-1)", "Back a move", id="replay.back", show=False),
        Binding(
            "right,l", "step(1)", "Step", id="replay.on", key_display="←→", tooltip="On a move"
        ),
        Binding("up,k", "step(-10)", "Back ten", id="replay.back-ten", show=False),
        Binding("down,j", "step(10)", "On ten", id="replay.on-ten", show=False),
        Binding("home", "step(-999)", "To the start", id="replay.start", show=False),
        Binding("end", "step(999)", "To the end", id="replay.end", show=False),
        Binding("slash", "type_number", "Jump to a move", id="replay.jump", show=False),
        Binding("space,p", "autoplay", "Autoplay", id="replay.autoplay", show=False),
        Binding("v", "review", "Review", id="replay.review"),
        Binding(
            "left_square_bracket", "error(-1)", "Previous mistake", id="replay.previous", show=False
        ),
        Binding(
            "right_square_bracket",
            "error(1)",
            "Mistakes",
            id="replay.next",
            key_display="[ ]",
            tooltip="Next mistake",
        ),
        Binding("enter", "play_on", "Play", id="replay.play", tooltip="Try again from here"),
        Binding("escape", "app.back", "Back", id="replay.leave", show=False),
    ]

    def __init__(
        self, services: Services, record: GameRecord, *, is_reviewing: bool = False
    ) -> None:
        super().__init__(services, record.position, "Move number", is_interactive=False)
        self._record = record
        self.review = Review(record)
        self.ply = len(record.position.moves)
        self._is_reviewing = is_reviewing
        self._jobs = services.job_runner(self)
        self._latest: JobMessage | None = None
        self._review_panel = ReviewPanel(self.review)
        self._is_autoplaying = False
        self._has_stepped = False

    @property
    def record(self) -> GameRecord:
        return self._record

    def middle_panels(self) -> Iterator[Widget]:
        yield self._review_panel

    def footer_ids(self) -> list[str]:
        mistakes = "replay.next" if self._is_reviewing else "replay.review"
        return [
            "replay.on",
            mistakes,
            "replay.play",
            "study.analyse",
            "replay.leave",
            "replay.autoplay",
        ]

    def on_mount(self) -> None:
        self._autoplay = self.set_interval(_AUTOPLAY_SECONDS, self._play_a_move, pause=True)

    def on_screen_resume(self) -> None:
        self._go_on_reviewing()
        self._follow_cursor()

    def on_screen_suspend(self) -> None:
        if not self.is_in_sight:
            self._jobs.cancel()
            self._set_autoplay(False)

    def on_unmount(self) -> None:
        self._jobs.dismiss_bots()

    @on(JobMessage)
    def _follow_review(self, message: JobMessage) -> None:
        if message.job is self._jobs.current:
            self._latest = message
            turning_point = self.review.turning_point
            if isinstance(message, JobFinished) and turning_point and not self._has_stepped:
                self.ply = turning_point.number
            self._follow_cursor()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        text, last = event.value.strip(), len(self.review.positions) - 1
        if text.isdecimal() and len(text) < 9 and int(text) <= last:
            self._go_to(int(text))
        elif text:
            self.complain(f"Type a number from 0 to {last}.")

    def action_step(self, moves: int) -> None:
        self._set_autoplay(False)
        self._go_to(self.ply + moves)

    def action_type_number(self) -> None:
        self.input.open()

    def action_autoplay(self) -> None:
        self._set_autoplay(not self._is_autoplaying)
        is_at_end = self.ply == len(self.review.positions) - 1
        self._go_to(0 if self._is_autoplaying and is_at_end else self.ply)

    def action_review(self) -> None:
        self._is_reviewing = True
        if isinstance(self._latest, JobFailed):
            self._jobs.cancel()
        self._go_on_reviewing()
        self.show()

    def action_error(self, direction: int) -> None:
        errors = [move.number for move in self.review.moves if move.is_error][::direction]
        ahead = [number for number in errors if (number - self.ply) * direction > 0]
        if errors:
            self.action_step((ahead or errors)[0] - self.ply)
        elif self._is_reviewing:
            self.complain("No mistake has been found.")
        else:
            self.action_review()

    def action_play_on(self) -> None:
        """At a mistake, the game resumes just before it, with the human in that seat."""
        error = self._error
        position = self.review.positions[self.ply - (error is not None)]
        if position.outcome is not None:
            self.complain("The game is over here: step back first.")
            return
        record = to_play_on(self._record, position, error.side if error else None)
        start = partial(self.services.navigator.start_match, record)
        bot = next((name for name in record.players if name != HUMAN), None)
        is_recorded = bot in list(map(one_spelling, self._record.players))
        if bot is None or (is_recorded and is_built_in(bot, position.game)):
            start()
        elif is_recorded:
            self.confirm("Play on", f"This will run {bot}. Go on?", start)
        else:
            self.notify(f"You play {bot}; s changes that.", markup=False)
            start()

    def _follow_cursor(self) -> None:
        self.advisor.look_at(self.review.positions[self.ply] if self.is_in_sight else None)
        self.show()

    def show(self) -> None:
        record, position = self._record, self.review.positions[self.ply]
        kind = "Review" if self._is_reviewing else "Replay"
        place = f"move {self.ply} of {len(record.position.moves)}"
        self.title_bar.show(f"{kind}: {wording.terms(record)}", place)
        self.board.show(position)
        moment = self._moment
        self.board.show_offers(moment.step.offers)
        self.players_panel.show(
            self._players_at(moment), None if position.outcome else moment.step.side
        )
        self.set_class(self._is_reviewing, "-reviewing")
        self._review_panel.show(self.ply)
        signs = {
            move.number: wording.GRADE_SIGNS[move.grade]
            for move in self.review.moves
            if move.is_error
        }
        self.moves_panel.show(record.position, self.ply, signs)
        self.status_line.show(self._status())
        self.show_advice()
        self.show_keys()

    def labels(self) -> dict[Move, Label]:
        error = self._error
        return super().labels() or ({error.best.move: _BETTER_LABEL} if error else {})

    @property
    def _moment(self) -> Cursor:
        """After the move shown, and the opening's decisions that followed it."""
        node = self.review.line[self.ply]
        return Cursor(node, self._record.opening.up_to(node.position))

    def _players_at(self, moment: Cursor) -> tuple[str, str]:
        """The record has them by the colours that they ended with."""
        first, second = self._record.shown_players
        is_final = moment.opening.is_swapped == self._record.opening.is_swapped
        return (first, second) if is_final else (second, first)

    def _decision(self) -> str:
        """The choice that followed the move shown, if there was one."""
        moment = self._moment
        for before in takewhile(lambda one: one.node is moment.node, moment.earlier()):
            if isinstance(choice := before.next_action, Choice):
                name = wording.player_name(self._players_at(before), before.step.side)
                return wording.decision(name, choice, before.step, before.position)
        return ""

    @property
    def _error(self) -> GradedMove | None:
        """The move that was just played, if it was one."""
        move = self.review.graded(self.ply)
        return move if move and move.is_error else None

    def _status(self) -> Status:
        record, move = self._record, self.review.graded(self.ply)
        status = Status("", "Space plays it through · v reviews it · Enter plays on from here")
        if move is not None:
            headline, detail = wording.verdict_on(move, self.review.positions[self.ply - 1])
            is_turning_point = move == self.review.turning_point
            status = Status(
                f"{'Turning point: ' * is_turning_point}{headline}",
                detail,
                "-error" * move.is_error,
            )
        elif self.ply == len(record.position.moves) and record.outcome is not None:
            result = wording.result_text(record.position, record.shown_players, record.outcome)
            status = Status(f"{result}.", printable(record.comment), "-over")
        elif decision := self._decision():
            status = Status(decision)
        if self._latest is not None and (
            not self._has_stepped or isinstance(self._latest, JobFailed)
        ):
            return job_status(self._latest, "Reviewing…", status)
        return status

    def _go_on_reviewing(self) -> None:
        if self._is_reviewing and self._jobs.current is None:
            self._jobs.start(ReviewJob(self.review))

    def _go_to(self, ply: int) -> None:
        self.ply, self._has_stepped = max(0, min(len(self.review.positions) - 1, ply)), True
        self._follow_cursor()

    def _set_autoplay(self, is_on: bool) -> None:
        self._is_autoplaying = is_on
        (self._autoplay.reset if is_on else self._autoplay.pause)()

    def _play_a_move(self) -> None:
        self._go_to(self.ply + 1)
        if self.ply == len(self.review.positions) - 1:
            self._set_autoplay(False)
