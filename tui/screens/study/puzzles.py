"""Solving puzzles."""

from collections.abc import Callable
from dataclasses import replace

from textual import on
from textual.app import ComposeResult
from textual.content import Content

from engines import InputError, Move, Position
from engines.games import format_moves
from engines.records import GameRecord
from engines.records.record import UNKNOWN
from engines.search.values import moves_in
from engines.study import explanation
from engines.study.puzzles.attempt import HINT_STAGES, Attempt, Judgement, Verdict
from engines.study.puzzles.own import OWN
from engines.study.puzzles.puzzle import Puzzle
from tui.jobs.job import JobFailed, JobFinished, JobMessage
from tui.jobs.study import JudgingJob, MoveJudged
from tui.screens.shared.base import AppScreen, bindings_of
from tui.screens.shared.narration import job_status
from tui.screens.study.desk import BoardDesk, DeskHooks
from tui.services import Services
from tui.text import wording
from tui.widgets.boards import BoardView
from tui.widgets.boards.board import Label
from tui.widgets.labels import HINT_LABEL
from tui.widgets.panels import MUTED
from tui.widgets.prompt_panel import PromptPanel
from tui.widgets.status_line import Status

_MOVE_SECONDS = 0.5
_MAYBE_LABEL = Label((" ? ", "?"), "even")
_SPOILERS = ("analyse", "every_move", "threat", "compare", "step_through")

_key = bindings_of("puzzle")


class PuzzleScreen(AppScreen):
    AUTO_FOCUS = "BoardView"
    BINDINGS = [
        _key("i", "hint", "hint", "Hint", "A hint, in three stages"),
        _key("s", "solution", "solution", "Solution", "Show the solution"),
        _key("r,u", "retry", "retry", "Retry", "Try again"),
        _key("n", "next", "next", "Next", "The next puzzle"),
        _key("tab", "study", "study", "Study", "The analysis board"),
        _key("escape", "app.back", "leave", "Back"),
    ]

    attempt: Attempt
    _status: Status
    _refuted: str
    """This is the line that refutes the move just tried, while that is shown."""

    def __init__(self, services: Services, puzzle: Puzzle, fits: Callable[[Puzzle], bool]) -> None:
        super().__init__(services)
        self._fits, self._shown = fits, list[str]()
        self._judge = services.job_runner(self)
        self._task_panel, self._progress_panel = PromptPanel(), PromptPanel()
        self._progress_panel.add_class("-quiet")
        hooks = DeskHooks(
            play_move=self._play_move,
            take_game=lambda _: self.desk.complain("A puzzle takes one move at a time."),
            record=lambda: self.record,
            labels=self._labels,
        )
        panels = [self._task_panel, self._progress_panel]
        self.desk: BoardDesk = BoardDesk(self, puzzle.position, panels, hooks)
        self._begin(puzzle)

    @property
    def record(self) -> GameRecord:
        return GameRecord(self._on_board, (UNKNOWN, UNKNOWN))

    @property
    def takes_moves(self) -> bool:
        """This holds while the reply is awaited too, so that a move typed ahead is no command."""
        return not (self.attempt.is_solved or self._refuted)

    def compose(self) -> ComposeResult:
        yield self.desk
        yield self.key_bar

    def footer_ids(self) -> list[str]:
        names = ["hint", "solution", "next"] if self.takes_moves else ["next", "retry"]
        if self._is_counted:
            names.append("study")
        return [f"puzzle.{name}" for name in (*names, "leave")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in _SPOILERS or self._is_counted

    def _labels(self, advice: dict[Move, Label]) -> dict[Move, Label]:
        hinted = self.attempt.hinted_cells if self._is_my_move else []
        return dict.fromkeys(hinted, HINT_LABEL if len(hinted) == 1 else _MAYBE_LABEL) | advice

    def on_mount(self) -> None:
        self._timer = self.set_interval(_MOVE_SECONDS, self._show_next_position, pause=True)

    def on_screen_resume(self) -> None:
        self._show()

    def on_screen_suspend(self) -> None:
        self.desk.look_at(self._on_board)

    def on_board_view_chosen(self, event: BoardView.Chosen) -> None:
        if self.attempt.is_solved:
            self.action_next()
        elif self._refuted:
            self.action_retry()
        else:
            self._play_move(event.move)

    @on(JobMessage)
    def _follow_judge(self, message: JobMessage) -> None:
        if isinstance(message, MoveJudged):
            self._judge.cancel()
            self._take(message.judgement)
        elif message.job is self._judge.current and not isinstance(message, JobFinished):
            self._status = job_status(message, "Checking…", self._status)
            if isinstance(message, JobFailed):
                self._judge.dismiss_bots()
                self._on_board, self._is_giving_up = self.attempt.position, False
            self._show()

    def _play_move(self, move: Move) -> None:
        if not self._is_my_move:
            return
        try:
            self._on_board = self.attempt.position.play(move)
        except InputError as error:
            self.desk.complain(wording.sentence(str(error)))
        else:
            self.desk.board.move_cursor(move)
            self._judge.start(JudgingJob(self.attempt, move))
            self._show()

    def action_hint(self) -> None:
        attempt = self.attempt
        if self._is_my_move:
            attempt.next_hint()
            where = "It is one of the marked cells." if attempt.hints == HINT_STAGES - 1 else ""
            subject = attempt.plan.move if attempt.hints == HINT_STAGES else "the move"
            self._status = Status(f"Hint: {subject} {attempt.idea}.", where, "-won")
            self._count()

    def action_solution(self) -> None:
        if self._refuted:
            self.action_retry()
        if self._is_my_move:
            self.attempt.give_up()
            self._is_giving_up = True
            self._play_move(self.attempt.plan.move)
            self._count()

    def action_retry(self) -> None:
        if not self._refuted:
            self.attempt = Attempt(self.attempt.puzzle)
        self._rest_at(self.attempt.position)
        self._show()

    def action_next(self) -> None:
        game, services = self.attempt.puzzle.game, self.services
        puzzle = services.puzzles.progress(game).next_puzzle(
            game, self._fits, self._shown, services.random
        )
        if puzzle is None:
            self.notify("You have solved them all.")
            self.app.pop_screen()
        else:
            self._begin(puzzle)
            self._show()

    def action_study(self) -> None:
        if self._is_counted:
            self.services.navigator.open_study(self.record, is_analysing=True)
        else:
            self.desk.complain("The analysis board opens once you have solved it, or gone wrong.")

    @property
    def _is_my_move(self) -> bool:
        return self.takes_moves and self._on_board is self.attempt.position

    def _begin(self, puzzle: Puzzle) -> None:
        self.attempt, self._is_counted, self._rating_change = Attempt(puzzle), False, 0
        self._progress = self.services.puzzles.progress(puzzle.game)
        self._shown.append(puzzle.id)
        if self.desk.advisor.is_analysing:
            self.desk.advisor.toggle_analysis()
        self._rest_at(puzzle.position)
        self.desk.board.move_cursor(puzzle.moves[-1] if puzzle.moves else self.desk.board.cursor)

    def _rest_at(self, position: Position) -> None:
        self._judge.cancel()
        self._on_board, self._to_show = position, list[Position]()
        self._refuted, self._is_giving_up = "", False
        self._status = Status(f"{position.marks[position.turn]} to move.")

    def _take(self, judgement: Judgement) -> None:
        attempt, found = self.attempt, judgement.scored_line
        before, quickest = attempt.position, attempt.plan
        attempt.take(judgement)
        if judgement.verdict is Verdict.UNCLEAR:
            self._on_board = before
            self._status = Status(
                f"{found.move} is strong, but no forced win was found.", "Try another."
            )
        elif judgement.verdict is Verdict.WRONG:
            line, reply = explanation.shown_line(found), found.reply()
            cause = (
                f"lets the win go, to {found.chances:.0%}"
                if attempt.puzzle.win_in
                else f"leaves {found.chances:.0%}"
            )
            if reply.wins:
                cause = f"allows {explanation.a_win(self._on_board, reply)}"
            self._refuted = format_moves(line)
            self._status = Status(f"{found.move} {cause}.", "Enter tries again.", "-error")
            self._to_show = before.along(line)[2:]
        elif attempt.is_solved:
            self._on_board = attempt.position
            headline = "That is the solution." if self._is_giving_up else "Solved!"
            self._status = Status(headline, "Enter brings the next puzzle.", "-won")
        else:
            is_slower = found.move != quickest.move and (found.win_in or 0) > (quickest.win_in or 0)
            left = f"Win in {moves_in(attempt.plan.win_in or 0)}."
            self._status = Status(
                f"{found.move} wins too, more slowly." if is_slower else f"{found.move} is right.",
                left,
                "-won",
            )
            self._to_show = [attempt.position]
        self._timer.reset()
        self._count()

    def _show_next_position(self) -> None:
        if self._to_show:
            self._on_board = self._to_show.pop(0)
            self._show()
        elif self._is_giving_up and self._is_my_move:
            self._play_move(self.attempt.plan.move)

    def _count(self) -> None:
        """Count the puzzle as soon as the result is certain, so that leaving dodges nothing."""
        puzzle, score, store = self.attempt.puzzle, self.attempt.score, self.services.puzzles
        if score is not None and not self._is_counted:
            self._is_counted, before = True, self._progress.rating.value
            store.count(puzzle, score)
            self._progress = store.progress(puzzle.game)
            self._rating_change = round(self._progress.rating.value) - round(before)
        self._show()

    def _show(self) -> None:
        puzzle, position, progress = self.attempt.puzzle, self._on_board, self._progress
        solver = puzzle.position.turn
        self.desk.title_bar.show(
            f"Puzzle: {wording.game_title(position)}",
            OWN if OWN in puzzle.themes else f"rated {puzzle.rating}",
        )
        self.desk.board.show(position, with_cursor=self.takes_moves)
        self.desk.moves_panel.show(replace(position, moves=position.moves[len(puzzle.moves) :]))
        goal = (
            f"wins in {moves_in(puzzle.win_in)}"
            if puzzle.win_in
            else "has a better move"
            if OWN in puzzle.themes
            else "has one defence"
        )
        task = [
            Content.assemble(
                self.desk.board.badge(solver), (f" {position.marks[solver]} {goal}", "bold")
            )
        ]
        if self._is_counted:
            task.append(Content.styled(", ".join(puzzle.themes), MUTED))
        if self._refuted:
            task.append(Content.styled(self._refuted, "$error"))
        self._task_panel.show("To move", task)
        change = f" {self._rating_change:+}" if self._rating_change else ""
        tone = "$success" if self._rating_change > 0 else "$error"
        self._progress_panel.show(
            "You",
            [
                Content.assemble(
                    ("Rating ", MUTED), (f"{progress.rating.value:.0f}", "bold"), (change, tone)
                ),
                Content.assemble(
                    ("Streak ", MUTED),
                    (str(progress.streak), "bold"),
                    (f"  best {progress.best_streak}", MUTED),
                ),
            ],
        )
        self.desk.look_at(position)
        self.desk.move_line.takes_moves = self.takes_moves
        self.desk.move_line.show(self._status)
        self.desk.show_advice()
        self.show_keys()
