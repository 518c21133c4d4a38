"""The end of a lesson in which the learner tries any defence against the proof."""

from textual.app import ComposeResult
from textual.content import Content

from engines import InputError, Move, Position, Side
from engines.games import history
from engines.records import HUMAN, GameRecord
from engines.search.values import moves_in
from tui.jobs.job import JobFailed
from tui.jobs.study import ProofJob, ProofMoved
from tui.screens.shared.base import AppScreen, bindings_of
from tui.screens.study.desk import BoardDesk, DeskHooks
from tui.services import Services
from tui.text import wording
from tui.widgets.boards import BoardView
from tui.widgets.panels import MUTED
from tui.widgets.prompt_panel import PromptPanel
from tui.widgets.status_line import Status

_key = bindings_of("challenge")


class ChallengeScreen(AppScreen):
    """Its games are not kept, and move no rating."""

    AUTO_FOCUS = "BoardView"
    BINDINGS = [
        _key("u,backspace", "back(1)", "undo", "Undo", "Try another move"),
        _key("r", "back(999)", "again", "Again", "Start again"),
        _key("i", "hint", "hint", "Hint"),
        _key("escape", "app.back", "leave", "Back"),
    ]

    def __init__(self, services: Services, start: Position, text: str) -> None:
        super().__init__(services)
        self.position, self._text = start, text
        self._jobs = services.job_runner(self)
        self._moves_left: dict[tuple[Move, ...], int] = {}
        """After each of its moves, the winner needs at most this many more."""
        self._longest = 0
        self._panel = PromptPanel()
        hooks = DeskHooks(
            play_move=self._play,
            take_game=lambda _: self.desk.complain("This takes one move at a time."),
            record=lambda: GameRecord(self.position, ("master", HUMAN)),
            labels=lambda advice: advice,
        )
        self.desk: BoardDesk = BoardDesk(self, start, [self._panel], hooks)

    def compose(self) -> ComposeResult:
        yield self.desk
        yield self.key_bar

    def footer_ids(self) -> list[str]:
        return ["challenge.undo", "challenge.again", "challenge.leave"]

    def on_mount(self) -> None:
        self._go_to(self.position)

    def on_board_view_chosen(self, event: BoardView.Chosen) -> None:
        if self.position.outcome is None:
            self._play(event.move)
        else:
            self.action_back(len(self.position.moves))

    def on_proof_moved(self, message: ProofMoved) -> None:
        after = self.position.play(message.result.move)
        self._moves_left[after.moves] = moves_in(message.result.win_in or 1) - 1
        self._go_to(after)

    def on_job_failed(self, message: JobFailed) -> None:
        self.desk.complain(wording.failure(message.error))

    def action_back(self, moves: int) -> None:
        """Take back so many of the learner's moves."""
        played = len(self.position.moves) // 2
        if played:
            self._go_to(history(self.position)[2 * max(0, played - moves) + 1])

    def action_hint(self) -> None:
        """The lesson's exercises have this key, so the learner is likely to try it here."""
        self.desk.say(Status("No move can save you.", "Stay close, and block what you can."))

    @property
    def _is_my_move(self) -> bool:
        return self.position.turn is Side.SECOND and self.position.outcome is None

    def _play(self, move: Move) -> None:
        if self._is_my_move:
            try:
                self._go_to(self.position.play(move))
            except InputError as error:
                self.desk.complain(wording.sentence(str(error)))
            else:
                self.desk.board.move_cursor(move)

    def _go_to(self, position: Position) -> None:
        self.position, desk, (winner, loser) = position, self.desk, position.marks
        self._jobs.cancel()
        if position.outcome is not None:
            self._longest = max(self._longest, len(position.moves) // 2)
            lasted = wording.plural(len(position.moves) // 2, "move")
            status = Status(f"{winner} wins. You lasted {lasted}.", "Enter starts again.")
        elif self._is_my_move:
            left = wording.plural(self._moves_left[position.moves], "more move")
            status = Status(f"You play {loser}.", f"{winner} wins within {left}.")
        else:
            self._jobs.start(ProofJob(position))
            status = Status(f"{winner} is looking up the proof…")
        lines = [Content(" ".join(self._text.split()))]
        if self._longest:
            best = f"Your longest defence: {wording.plural(self._longest, 'move')}."
            lines.append(Content.styled(best, MUTED))
        self._panel.show("The challenge", lines)
        desk.title_bar.show("Learn: Try any defence", wording.game_title(position))
        desk.board.show(position, with_cursor=self._is_my_move)
        desk.moves_panel.show(position)
        desk.move_line.takes_moves = self._is_my_move
        desk.move_line.show(status)
        desk.look_at(position)
        desk.show_advice()
        self.show_keys()
