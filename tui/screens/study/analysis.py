"""The analysis board: replay a game, review it, and try other moves."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from textual import on
from textual.binding import Binding

from engines import InputError, Move
from engines.games import PASS, start_of
from engines.games.opening import Opening
from engines.records import GameRecord
from engines.records.tree import Node
from engines.study import explanation
from engines.study.puzzles.own import own_puzzles, puzzle_from
from engines.study.review import Review
from engines.study.study import Study
from engines.system.time import SystemTime
from tui.jobs.job import JobFailed, JobFinished, JobMessage
from tui.jobs.study import LineFound, LineJob, ReviewJob
from tui.screens.shared import transfer
from tui.screens.shared.base import bindings_of
from tui.screens.shared.narration import job_status
from tui.screens.study.comment import CommentDialog
from tui.screens.study.editor import EditorScreen
from tui.screens.study.playing_on import play_on
from tui.screens.study.view import StudyView
from tui.services import Services
from tui.text import wording
from tui.widgets.boards import BoardView
from tui.widgets.status_line import Status
from tui.widgets.variations_panel import VariationsPanel

_AUTOPLAY_SECONDS = 0.8

_key = bindings_of("replay")


class AnalysisScreen(StudyView):
    """The arrows walk the tree, or after Tab move a cursor. The other keys work either way."""

    BINDINGS = [
        _key("tab", "toggle_cursor", "cursor", "Try moves", "Cursor on or off"),
        _key("comma,left,h,u,backspace", "step(-1)", "back", "Back a move", shown=", ←"),
        _key("full_stop,right,l", "step(1)", "on", "Step", "On a move", ". →"),
        _key("less_than_sign,up,k", "vary(-1)", "above", "Previous variation", shown="< ↑"),
        _key("greater_than_sign,down,j", "vary(1)", "below", "Variation", "Next variation", "> ↓"),
        _key("pageup", "step(-10)", "back-ten", "Back ten"),
        _key("pagedown", "step(10)", "on-ten", "On ten"),
        _key("home", "step(-999)", "start", "To the start"),
        _key("end", "step(999)", "end", "To the end"),
        _key("slash", "type_move", "jump", "Type a move or number"),
        _key("space", "autoplay", "autoplay", "Autoplay"),
        _key("v", "review", "review", "Review"),
        _key("left_square_bracket", "error(-1)", "previous", "Previous mistake"),
        _key("right_square_bracket", "error(1)", "next", "Mistakes", "Next mistake", "[ ]"),
        _key("r", "run_line", "run", "Line", "Play out the best line"),
        _key("b", "run_better", "better", "Better", "Play out a better move"),
        _key("asterisk", "make_puzzle", "puzzle", "Keep as a puzzle"),
        _key("w", "write", "write", "Comment", "Write a comment"),
        _key("plus,equals_sign", "promote", "promote", "Promote", "Promote the variation"),
        _key("x,delete", "delete", "delete", "Delete", "Delete from here on"),
        _key("z", "pass", "pass", "Pass, in Renju"),
        _key("s", "set_up", "edit", "Edit", "Edit the position"),
        _key("p,enter", "play_on", "play", "Play", "Play on against a bot"),
        _key("ctrl+v", "paste", "paste", "Paste a game"),
        _key("escape", "app.back", "leave", "Back"),
    ]

    def __init__(
        self,
        services: Services,
        record: GameRecord,
        *,
        save_game: Callable[[GameRecord], object] | None = None,
        study_key: str | None = None,
        is_reviewing: bool = False,
        has_cursor: bool = False,
    ) -> None:
        """With `save_game` it is a library's game. Otherwise its first change makes it a study."""
        study = Study(record, is_fixed=save_game is not None)
        super().__init__(services, study, is_reviewing=is_reviewing, has_cursor=has_cursor)
        self._save_game, self._study_key = save_game, study_key
        self._reviewer, self._line_finder = services.job_runner(self), services.job_runner(self)
        self._autoplay_line: list[Node] = []

    def help_intro(self) -> str:
        return "With the cursor on, the arrows and Enter play moves. Every change is saved."

    def footer_ids(self) -> list[str]:
        study = self.study
        names = ["on", "cursor", "next" if self.is_reviewing else "review"]
        names += ["run", "better", "play"] * bool(self.fault)
        names += ["below"] * self.has_class("-forked") + ["promote", "delete"] * (
            not study.is_on_main_line
        )
        names += ["study.analyse", "run", "write", "play", "leave", "edit"]
        return [name if "." in name else f"replay.{name}" for name in dict.fromkeys(names)]

    def footer_key(self, binding: Binding) -> str:
        pairs = {"replay.on": (", .", "←→"), "replay.below": ("< >", "↑↓")}
        if binding.id in pairs:
            return pairs[binding.id][not self.has_cursor]
        return super().footer_key(binding)

    def footer_label(self, binding: Binding) -> str:
        return (
            "Browse" if binding.id == "replay.cursor" and self.has_cursor else binding.description
        )

    def on_mount(self) -> None:
        self._autoplay = self.set_interval(_AUTOPLAY_SECONDS, self._play_a_move, pause=True)

    def on_screen_resume(self) -> None:
        self._go_on_reviewing()
        self._follow_cursor()

    def on_resize(self) -> None:
        self.call_after_refresh(self.show)

    def on_screen_suspend(self) -> None:
        self._stop_playing_out()
        if not self.is_in_sight:
            self._reviewer.cancel()

    def on_unmount(self) -> None:
        self._reviewer.dismiss_bots()
        self._line_finder.dismiss_bots()

    @on(JobMessage)
    def _follow_job(self, message: JobMessage) -> None:
        if isinstance(message, LineFound):
            self._play_out(explanation.shown_line(message.prospect), self.study.node)
        elif message.job is self._line_finder.current:
            self.status_line.show(job_status(message, "Thinking…", self.status_line.status))
        elif message.job is self._reviewer.current:
            self.review_news = message
            if isinstance(message, JobFinished):
                self._finish_review()
            self._follow_cursor()

    def on_board_view_chosen(self, event: BoardView.Chosen) -> None:
        self.play_move(event.move)

    def on_board_view_cursor_moved(self) -> None:
        self.show_status()

    def on_variations_panel_chosen(self, event: VariationsPanel.Chosen) -> None:
        self._go_to(event.node)

    def play_text(self, text: str) -> None:
        line, number = self.study.line, text.strip()
        if not (number.isdecimal() and len(number) < 9):
            super().play_text(text)
        elif int(number) < len(line):
            self._go_to(line[int(number)])
        else:
            self.complain(f"Type a number from 0 to {len(line) - 1}.")

    def play_move(self, move: Move) -> None:
        try:
            self.position.play(move)
        except InputError as error:
            self.complain(wording.sentence(str(error)))
        else:
            self._add([move], self.study.node)

    def take_game(self, record: GameRecord) -> None:
        if start_of(record.position) != self.study.root.position:
            self.services.navigator.open_study(record)
        else:
            self.study.add(record.position.moves, self.study.root, extends=not self.is_reviewing)
            self.study.root.merge(record.cursor().path()[0])
            self._changed()

    def action_toggle_cursor(self) -> None:
        self.has_cursor = self.board.can_focus = not self.has_cursor
        self.set_focus(self.board if self.has_cursor else None)
        self.show()

    def action_step(self, moves: int) -> None:
        self.study.step(moves)
        self._go_to(self.study.node)

    def action_vary(self, step: int) -> None:
        if self.study.switch_variation(step):
            self._go_to(self.study.node)
        else:
            self.complain("There is no variation here.", "Page Up and Page Down go ten moves.")

    def action_autoplay(self) -> None:
        if self._autoplay_line:
            self._stop_playing_out()
        else:
            line = self.study.line
            self._start_playing_out(line[line.index(self.study.node) + 1 :] or line)

    def action_run_line(self) -> None:
        """At a mistake, the line that punishes it."""
        node = self.study.node
        if self.fault and (line := explanation.punishment(self.fault)):
            self._play_out(line, node)
        elif node.position.outcome is not None:
            self.complain("The game is over here: step back first.")
        elif (analysis := self.advisor.analysis) and analysis.win_in is None:
            self._play_out(analysis.line, node)
        else:
            self._line_finder.start(LineJob(node.position))

    def action_run_better(self) -> None:
        if self.fault and (before := self.study.node.parent):
            self._play_out(explanation.shown_line(self.fault.best), before)
        else:
            self.complain("There is a better move only at a review's mistakes.")

    def action_review(self) -> None:
        if not self.record.position.moves:
            self.complain("There is no move to review yet.")
            return
        self.is_reviewing = not (self.is_reviewing and self.review.is_finished)
        if isinstance(self.review_news, JobFailed):
            self._reviewer.cancel()
        self._go_on_reviewing()
        self.show()

    def action_error(self, direction: int) -> None:
        faults = [move.number for move in self.review.moves if move.is_error or move.missed][
            ::direction
        ]
        ahead = [number for number in faults if (number - self.study.main_ply) * direction > 0]
        if not self.is_reviewing:
            self.action_review()
        elif faults:
            self._go_to(self.review.line[(ahead or faults)[0]])
        else:
            self.complain("No mistake has been found.")

    def action_make_puzzle(self) -> None:
        if (fault := self.fault) is None or not fault.is_error:
            self.complain("Only a review's mistake can become a puzzle.")
        elif self.services.puzzles.adopt(self.position.game, [puzzle_from(fault)]):
            self.status_line.show(Status("It will come up among your puzzles.", tone="-won"))
        else:
            self.complain("It is one of your puzzles already.")

    def action_write(self) -> None:
        def write(text: str | None) -> None:
            if text is not None:
                self.study.write(text)
                self._changed()

        node = self.study.node
        self.app.push_screen(
            CommentDialog(str(node.move or "the start"), node.note.comment or ""), write
        )

    def action_promote(self) -> None:
        if self.study.is_on_main_line:
            self.complain("This is the main line already.")
        else:
            self._edit(Study.promote, changes_the_game=self.study.promotion_changes_the_game)

    def action_delete(self) -> None:
        node = self.study.node
        if node.move is None:
            self.complain("There is no move here to delete.")
            return
        later = len(node.subtree()) - 1
        rest = f" and the {wording.plural(later, 'move')} after it" * bool(later)
        question = f"Delete {node.move}{rest}?"
        self._edit(Study.delete, question, changes_the_game=self.study.is_on_main_line)

    def action_pass(self) -> None:
        self.play_move(PASS)

    def action_set_up(self) -> None:
        self.app.push_screen(EditorScreen(self.services, self.position))

    def action_play_on(self) -> None:
        """At a mistake, the game resumes just before it, with the human in that seat."""
        fault = self.fault
        if fault is not None:
            play_on(self, self.record, fault.position, fault.side)
        elif self.study.is_on_main_line:
            play_on(self, self.record, self.position)
        else:
            play_on(self, replace(self.record, opening=Opening()), self.position)

    def action_export(self) -> None:
        is_reviewed = self.is_reviewing and self.review.is_finished
        transfer.export_game(
            self, explanation.annotated(self.review) if is_reviewed else self.record
        )

    def _edit(
        self, change: Callable[[Study], None], question: str = "", *, changes_the_game: bool
    ) -> None:
        needs_copy = changes_the_game and self.study.is_fixed

        def edit() -> None:
            if needs_copy:
                self.study, self._save_game = self.study.copy(), None
            change(self.study)
            self._changed()

        if needs_copy:
            copy = "A game that was played keeps its moves, so this goes on in a copy."
            self.confirm("Study", f"{question or 'Make this the main line?'} {copy}", edit)
        elif question:
            self.confirm("Study", question, edit)
        else:
            edit()

    def _add(self, moves: Sequence[Move], start: Node) -> None:
        if self.study.add(moves, start, extends=not self.is_reviewing):
            self._changed()
        self._go_to(self.study.node)

    def _changed(self) -> None:
        if self.review.line[-1] is not self.study.end:
            self._reviewer.cancel()
            self.review, self.review_news, self.is_reviewing = Review(self.record), None, False
        self._save()
        self._go_to(self.study.node)

    def _save(self) -> None:
        if self._save_game is not None:
            self._save_game(self.record)
            return
        if self._study_key is None:
            self._study_key = self.services.store.new_key()
            self.study.record = replace(self.record, date=self.record.date or SystemTime().date())
            self.notify("This is now saved in the library, among your studies.", timeout=3)
        self.services.autosave.save_study(self._study_key, self.record)

    def _go_on_reviewing(self) -> None:
        if self.is_reviewing and self._reviewer.current is None:
            self._reviewer.start(ReviewJob(self.review))

    def _finish_review(self) -> None:
        if self.review.keep():
            if self._save_game or self._study_key or self.record.outcome:
                self._save()
            if count := self.services.puzzles.adopt(self.position.game, own_puzzles(self.review)):
                self.notify(
                    f"{wording.plural(count, 'mistake')} of yours will come up in Puzzles.",
                    timeout=3,
                )
        if (turning_point := self.review.turning_point) and not self.has_stepped:
            self.study.node = self.review.line[turning_point.number]

    def _go_to(self, node: Node) -> None:
        self._stop_playing_out()
        self.study.node, self.has_stepped = node, True
        self._follow_cursor()

    def _follow_cursor(self) -> None:
        self.advisor.look_at(self.study.node.position if self.is_in_sight else None)
        self.show()

    def _play_out(self, moves: Sequence[Move], start: Node) -> None:
        self._add(moves, start)
        self._start_playing_out(self.study.node.path()[-len(moves) :])

    def _start_playing_out(self, line: list[Node]) -> None:
        self._go_to(line[0])
        self._autoplay_line = line[1:]
        self._autoplay.reset()

    def _stop_playing_out(self) -> None:
        self._autoplay_line = []
        self._autoplay.pause()
        self._line_finder.cancel()

    def _play_a_move(self) -> None:
        if self._autoplay_line:
            self._start_playing_out(self._autoplay_line)
