"""The analysis board: replay a game, review it, and try other moves."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from engines import InputError, Move, Position
from engines.games import PASS, format_moves, start_of
from engines.games.opening import Opening
from engines.records import GameRecord
from engines.records.library import Entry, Shelf, merging
from engines.records.tree import Node
from engines.study import explanation
from engines.study.puzzles.own import own_puzzles, puzzle_from
from engines.study.review import GradedMove, Review
from engines.study.study import Study
from engines.system.time import SystemTime
from tui.jobs.job import JobFailed, JobFinished, JobMessage
from tui.jobs.study import LineFound, LineJob, ReviewJob
from tui.screens.shared.base import AppScreen, bindings_of
from tui.screens.shared.narration import job_status
from tui.screens.study.comment import CommentDialog
from tui.screens.study.desk import DeskHooks
from tui.screens.study.editor import EditorScreen
from tui.screens.study.lesson import LessonScreen
from tui.screens.study.playing_on import play_on
from tui.screens.study.view import StudyView
from tui.services import Services
from tui.text import wording
from tui.widgets.boards import BoardView
from tui.widgets.status_line import Status
from tui.widgets.variations_panel import VariationsPanel

_AUTOPLAY_SECONDS = 0.8
_MOVES_THAT_NAME_A_TREE = 12

_key = bindings_of("replay")


class AnalysisScreen(AppScreen):
    """The arrows walk the tree, or after Tab move a cursor. The other keys work either way."""

    BINDINGS = [
        _key("tab", "toggle_cursor", "cursor", "Try moves", "Cursor on or off"),
        _key("comma,left,h,u,backspace", "step(-1)", "back", "Back a move", shown=", ←"),
        _key("full_stop,right,l", "step(1)", "on", "Step", "Forward a move", ". →"),
        _key("less_than_sign,up,k", "vary(-1)", "above", "Previous variation", shown="< ↑"),
        _key("greater_than_sign,down,j", "vary(1)", "below", "Variation", "Next variation", "> ↓"),
        _key("pageup", "step(-10)", "back-ten", "Back ten moves"),
        _key("pagedown", "step(10)", "on-ten", "Forward ten moves"),
        _key("home", "step(-999)", "start", "To the start"),
        _key("end", "step(999)", "end", "To the end"),
        _key("space", "autoplay", "autoplay", "Autoplay"),
        _key("o", "explore", "explore", "Explorer", "The opening explorer"),
        _key("d", "drill", "drill", "Drill", "Drill these lines"),
        _key("v", "review", "review", "Review"),
        _key("left_square_bracket", "error(-1)", "previous", "Previous mistake"),
        _key("right_square_bracket", "error(1)", "next", "Mistakes", "Next mistake", "[ ]"),
        _key("r", "run_line", "run", "Line", "Play out the best line"),
        _key("b", "run_better", "better", "Better", "Play out a better move"),
        _key("ctrl+l", "lesson", "lesson", "Lesson", "The lesson on this"),
        _key("asterisk", "make_puzzle", "puzzle", "Keep as a puzzle"),
        _key("w", "write", "write", "Comment", "Write a comment"),
        _key("plus,equals_sign", "promote", "promote", "Promote", "Promote the variation"),
        _key("x,delete", "delete", "delete", "Delete", "Delete from here on"),
        _key("z", "pass", "pass", "Pass, in Renju"),
        _key("s", "set_up", "edit", "Edit", "Edit the position"),
        _key("p,enter", "play_on", "play", "Play", "Play on against a bot"),
        _key("escape", "app.back", "leave", "Back"),
    ]

    def __init__(
        self,
        services: Services,
        record: GameRecord,
        *,
        save_game: Callable[[GameRecord], object] | None = None,
        study_entry: Entry | None = None,
        is_reviewing: bool = False,
        has_cursor: bool = False,
    ) -> None:
        """With `save_game` it is a library's game. Otherwise its first change makes it a study."""
        super().__init__(services)
        hooks = DeskHooks(
            play_move=self._play_move,
            take_game=self._take_game,
            record=self._exported,
            opening=lambda: self.record.opening,
            copied=self._copied,
            labels=lambda advice: self.view.labels(advice),
            jump_to=self._jump_to,
        )
        study = Study(record, is_fixed=save_game is not None)
        self.view: StudyView = StudyView(self, study, hooks, is_reviewing=is_reviewing)
        self.desk = self.view.desk
        self._set_cursor(has_cursor)
        self._had_cursor = has_cursor
        self._save_game, self._study_entry = save_game, study_entry
        self._reviewer, self._line_finder = services.job_runner(self), services.job_runner(self)
        self._autoplay_line: list[Node] = []

    @property
    def study(self) -> Study:
        return self.view.study

    @property
    def record(self) -> GameRecord:
        return self.study.record

    @property
    def position(self) -> Position:
        return self.study.node.position

    def compose(self) -> ComposeResult:
        yield self.desk
        yield self.key_bar

    def help_intro(self) -> str:
        return (
            "With the cursor on, the arrows and Enter play moves. A number typed after / goes to "
            "that move. Every change is saved. In a review, ?! marks an inaccuracy, ? a mistake "
            "and ?? a blunder."
        )

    def footer_ids(self) -> list[str]:
        names = ["on", "cursor", "next" if self.view.is_reviewing else "review"]
        if self.view.fault:
            names += ["run", "better", "lesson", "play"]
        if self.has_class("-forked"):
            names.append("below")
        if not self.study.is_on_main_line:
            names += ["promote", "delete"]
        names += ["study.analyse", "explore", "run", "write", "play", "leave", "edit"]
        return [name if "." in name else f"replay.{name}" for name in dict.fromkeys(names)]

    def footer_key(self, binding: Binding) -> str:
        pairs = {"replay.on": (", .", "←→"), "replay.below": ("< >", "↑↓")}
        if binding.id in pairs:
            return pairs[binding.id][not self.view.has_cursor]
        return super().footer_key(binding)

    def footer_label(self, binding: Binding) -> str:
        return (
            "Browse"
            if binding.id == "replay.cursor" and self.view.has_cursor
            else binding.description
        )

    def on_mount(self) -> None:
        self._autoplay = self.set_interval(_AUTOPLAY_SECONDS, self._play_a_move, pause=True)

    def on_screen_resume(self) -> None:
        self._go_on_reviewing()
        self._follow_cursor()

    def on_resize(self) -> None:
        self.call_after_refresh(self.view.show)

    def on_screen_suspend(self) -> None:
        self._stop_playing_out()
        if not self.is_in_sight:
            self._reviewer.cancel()
            self.desk.advisor.look_at(None)

    @on(JobMessage)
    def _follow_job(self, message: JobMessage) -> None:
        if isinstance(message, LineFound):
            self._play_out(explanation.shown_line(message.scored_line), self.study.node)
        elif message.job is self._line_finder.current:
            before = self.desk.move_line.status_line.status
            self.desk.say(job_status(message, "Thinking…", before))
        elif message.job is self._reviewer.current:
            self.view.review_news = message
            if isinstance(message, JobFinished):
                self._finish_review()
            self._follow_cursor()

    def on_board_view_chosen(self, event: BoardView.Chosen) -> None:
        self._play_move(event.move)

    def on_board_view_cursor_moved(self) -> None:
        self.view.show_status()

    def on_variations_panel_chosen(self, event: VariationsPanel.Chosen) -> None:
        self._go_to(event.node)

    def _jump_to(self, number: int) -> None:
        line = self.study.line
        if number < len(line):
            self._go_to(line[number])
        else:
            self.desk.complain(f"Type a number from 0 to {len(line) - 1}.")

    def _play_move(self, move: Move) -> None:
        try:
            self.position.play(move)
        except InputError as error:
            self.desk.complain(wording.sentence(str(error)))
        else:
            if self.view.second_try.moment is None:
                self._add([move], self.study.node)
            else:
                self.view.second_try.take(move)
                self.view.show_status()

    def _take_game(self, record: GameRecord) -> None:
        if start_of(record.position) != self.study.root.position:
            self.services.navigator.open_study(record)
        else:
            self.study.add(
                record.position.moves, self.study.root, extends=not self.view.is_reviewing
            )
            merging.add_tree(record.root(), self.study.root)
            self._changed()

    def action_toggle_cursor(self) -> None:
        self._give_cursor(not self.view.has_cursor)
        self.view.show()

    def action_step(self, moves: int) -> None:
        self.study.step(moves)
        self._go_to(self.study.node)

    def action_vary(self, step: int) -> None:
        if self.study.switch_variation(step):
            self._go_to(self.study.node)
        else:
            self.desk.complain("There is no variation here.", "Page Up and Page Down go ten moves.")

    def action_autoplay(self) -> None:
        if self._autoplay_line:
            self._stop_playing_out()
        else:
            line = self.study.line
            self._start_playing_out(line[line.index(self.study.node) + 1 :] or line)

    def action_run_line(self) -> None:
        """Play out the best line, which at a mistake is the one that punishes it."""
        self._show_the_answer()
        node = self.study.node
        if self.view.fault and (line := explanation.punishment(self.view.fault)):
            self._play_out(line, node)
        elif node.position.outcome is not None:
            self.desk.complain("The game is over here: step back first.")
        elif (analysis := self.desk.advisor.analysis) and analysis.win_in is None:
            self._play_out(analysis.line, node)
        else:
            self._line_finder.start(LineJob(node.position))

    def action_run_better(self) -> None:
        self._show_the_answer()
        if self.view.fault and (before := self.study.node.parent):
            self._play_out(explanation.shown_line(self.view.fault.best), before)
        else:
            self.desk.complain("There is a better move only at a review's mistakes.")

    def action_review(self) -> None:
        if not self.record.position.moves:
            self.desk.complain("There is no move to review yet.")
            return
        self._stop_asking()
        self.view.is_reviewing = not (self.view.is_reviewing and self.view.review.is_finished)
        if isinstance(self.view.review_news, JobFailed):
            self._reviewer.cancel()
        self._go_on_reviewing()
        self.view.show()

    def action_error(self, direction: int) -> None:
        faults = [move.number for move in self.view.review.moves if move.has_fault]
        if direction < 0:
            faults.reverse()
        ahead = [number for number in faults if (number - self.study.main_ply) * direction > 0]
        if not self.view.is_reviewing:
            self.action_review()
        elif direction > 0 and (moment := self._next_key_moment()):
            self._ask_again(moment)
        elif faults:
            self._go_to(self.view.review.line[(ahead or faults)[0]])
        else:
            self.desk.complain("No mistake has been found.")

    def action_lesson(self) -> None:
        self._show_the_answer()
        if (lesson := self.view.lesson) is None:
            self.desk.complain("A lesson is named at a review's mistakes.")
        else:
            self.app.push_screen(LessonScreen(self.services, lesson))

    def action_make_puzzle(self) -> None:
        self._show_the_answer()
        if (fault := self.view.fault) is None or not fault.is_error:
            self.desk.complain("Only a review's mistake can become a puzzle.")
        elif self.services.puzzles.adopt(self.position.game, [puzzle_from(fault)]):
            self.desk.say(Status("It will come up among your puzzles.", tone="-won"))
        else:
            self.desk.complain("It is one of your puzzles already.")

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
            self.desk.complain("This is the main line already.")
        else:
            self._edit(Study.promote, changes_the_game=self.study.promotion_changes_the_game)

    def action_delete(self) -> None:
        node = self.study.node
        if node.move is None:
            self.desk.complain("There is no move here to delete.")
            return
        later = len(node.subtree()) - 1
        rest = f" and the {wording.plural(later, 'move')} after it" if later else ""
        question = f"Delete {node.move}{rest}?"
        self._edit(Study.delete, question, changes_the_game=self.study.is_on_main_line)

    def action_pass(self) -> None:
        self._play_move(PASS)

    def action_explore(self) -> None:
        from tui.screens.study.explorer import ExplorerScreen

        def keep_line(position: Position) -> None:
            self._take_game(GameRecord(position))

        self.app.push_screen(ExplorerScreen(self.services, self.position, keep_line=keep_line))

    def action_drill(self) -> None:
        from engines.study.explorer.drill import repertoire_of_tree
        from tui.screens.study.drill import offer_a_drill

        entry, root = self._study_entry, self.study.root
        first_moves = format_moves(self.record.position.moves[:_MOVES_THAT_NAME_A_TREE])
        name = (
            f"study {entry.id}"
            if entry and entry.id
            else f"{root.position.start_board} {first_moves}"
        )
        offer_a_drill(self, name, repertoire_of_tree(root), root.position)

    def action_set_up(self) -> None:
        self.app.push_screen(EditorScreen(self.services, self.position))

    def action_play_on(self) -> None:
        """At a mistake, the game resumes just before it, with the human in that seat."""
        fault = self.view.second_try.moment or self.view.fault
        if fault is not None:
            play_on(self, self.desk, self.record, fault.position, fault.side)
        elif self.study.is_on_main_line:
            play_on(self, self.desk, self.record, self.position)
        else:
            play_on(self, self.desk, replace(self.record, opening=Opening()), self.position)

    def _set_cursor(self, has_cursor: bool) -> None:
        """Without a cursor the desk has the focus, so that its keys still work."""
        self.view.has_cursor = self.desk.board.can_focus = has_cursor
        self.desk.can_focus = not has_cursor

    def _give_cursor(self, has_cursor: bool) -> None:
        self._set_cursor(has_cursor)
        self.set_focus(self.desk.board if has_cursor else self.desk)

    def _exported(self) -> GameRecord:
        is_reviewed = self.view.is_reviewing and self.view.review.is_finished
        return explanation.annotated(self.view.review) if is_reviewed else self.record

    def _copied(self) -> Position:
        return self.position if self.view.has_cursor else self.study.line[-1].position

    def _edit(
        self, change: Callable[[Study], None], question: str = "", *, changes_the_game: bool
    ) -> None:
        needs_copy = changes_the_game and self.study.is_fixed

        def edit() -> None:
            if needs_copy:
                self.view.study, self._save_game = self.study.copy(), None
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
        if self.study.add(moves, start, extends=not self.view.is_reviewing):
            self._changed()
        self._go_to(self.study.node)

    def _changed(self) -> None:
        if self.view.review.line[-1] is not self.study.end:
            self._reviewer.cancel()
            self.view.review, self.view.review_news, self.view.is_reviewing = (
                Review(self.record),
                None,
                False,
            )
        self._save()
        self._go_to(self.study.node)

    def _save(self) -> None:
        if self._save_game is not None:
            self._save_game(self.record)
            return
        if self._study_entry is None:
            self._study_entry = self.services.library.new_entry(Shelf.STUDIES)
            self.study.record = replace(self.record, date=self.record.date or SystemTime().date())
            self.notify("This is now saved in the library, among your studies.", timeout=3)
        self.services.autosave.save_study(self._study_entry, self.record)

    def _go_on_reviewing(self) -> None:
        if self.view.is_reviewing and self._reviewer.current is None:
            self._reviewer.start(ReviewJob(self.view.review))

    def _finish_review(self) -> None:
        if self.view.review.keep():
            if self._save_game or self._study_entry or self.record.outcome:
                self._save()
            if count := self.services.puzzles.adopt(
                self.position.game, own_puzzles(self.view.review)
            ):
                self.notify(
                    f"{wording.plural(count, 'mistake')} of yours will come up in Puzzles.",
                    timeout=3,
                )
        if self.view.has_stepped:
            return
        if moment := self._next_key_moment():
            self._ask_again(moment)
        elif turning_point := self.view.review.turning_point:
            self.study.node = self.view.review.line[turning_point.number]

    def _next_key_moment(self) -> GradedMove | None:
        review, asked = self.view.review, self.view.second_try.asked
        waiting = (move for move in review.key_moments if move.number not in asked)
        return next(waiting, None) if review.is_finished else None

    def _ask_again(self, moment: GradedMove) -> None:
        self._go_to(self.view.review.line[moment.number - 1])
        self._had_cursor = self.view.has_cursor
        self.view.second_try.ask(moment)
        self._give_cursor(True)
        self.view.show()

    def _stop_asking(self) -> None:
        if self.view.second_try.moment is not None:
            self.view.second_try.stop()
            self._give_cursor(self._had_cursor)

    def _show_the_answer(self) -> None:
        if (moment := self.view.second_try.moment) is not None:
            self._go_to(self.view.review.line[moment.number])

    def _go_to(self, node: Node) -> None:
        self._stop_playing_out()
        self._stop_asking()
        self.study.node, self.view.has_stepped = node, True
        self._follow_cursor()

    def _follow_cursor(self) -> None:
        self.desk.look_at(self.position)
        self.view.show()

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
