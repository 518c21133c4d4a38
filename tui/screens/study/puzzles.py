"""Solving puzzles."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from textual.app import ComposeResult
from textual.content import Content

from engines import Move
from engines.games import GAMES
from engines.records import GameRecord
from engines.records.record import UNKNOWN
from engines.search.values import moves_in
from engines.study.lessons import Lesson, lesson_for
from engines.study.puzzles.own import OWN
from engines.study.puzzles.puzzle import Puzzle
from tui.screens.shared.base import AppScreen, bindings_of, those_that_apply
from tui.screens.study.desk import BoardDesk, DeskHooks
from tui.screens.study.lesson import LessonScreen
from tui.screens.study.solving import Solving
from tui.services import Services
from tui.text import wording
from tui.widgets.boards import BoardView
from tui.widgets.panels import MUTED
from tui.widgets.prompt_panel import PromptPanel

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
        _key("ctrl+l", "lesson", "lesson", "Lesson", "The lesson on this"),
        _key("escape", "app.back", "leave", "Back"),
    ]

    def __init__(self, services: Services, puzzle: Puzzle, fits: Callable[[Puzzle], bool]) -> None:
        super().__init__(services)
        self._fits, self._shown = fits, list[str]()
        self.solving = Solving(self, puzzle, self._count)
        self._task_panel, self._progress_panel = PromptPanel(), PromptPanel()
        self._progress_panel.add_class("-quiet")
        hooks = DeskHooks(
            play_move=self._play_move,
            take_game=lambda _: self.desk.complain("A puzzle takes one move at a time."),
            record=lambda: self.record,
            labels=lambda advice: self.solving.labels() | advice,
        )
        panels = [self._task_panel, self._progress_panel]
        self.desk: BoardDesk = BoardDesk(self, puzzle.position, panels, hooks)
        self._begin(puzzle)

    @property
    def record(self) -> GameRecord:
        return GameRecord(self.solving.on_board, (UNKNOWN, UNKNOWN))

    def compose(self) -> ComposeResult:
        yield self.desk
        yield self.key_bar

    def footer_ids(self) -> list[str]:
        is_open = self.solving.takes_moves
        return those_that_apply(
            {
                "puzzle.hint": is_open,
                "puzzle.solution": is_open,
                "puzzle.next": True,
                "puzzle.retry": not is_open,
                "puzzle.lesson": self._lesson,
                "puzzle.study": self._is_counted,
                "puzzle.leave": True,
            }
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in _SPOILERS or self._is_counted

    def on_screen_resume(self) -> None:
        self._show()

    def on_screen_suspend(self) -> None:
        self.desk.look_at(self.solving.on_board)

    def on_board_view_chosen(self, event: BoardView.Chosen) -> None:
        if self.solving.attempt.is_solved:
            self.action_next()
        elif self.solving.fault:
            self.solving.retry()
        else:
            self._play_move(event.move)

    def action_hint(self) -> None:
        self.solving.hint()

    def action_solution(self) -> None:
        self.solving.show_solution()

    def action_retry(self) -> None:
        self.solving.retry()

    def action_next(self) -> None:
        left, store = self.solving.attempt.puzzle, self.services.puzzles
        is_counted = self._is_counted
        store.change(left.game, lambda progress: progress.move_on(left, is_counted=is_counted))
        puzzle = store.progress(left.game).next_puzzle(
            left.game, self._fits, self._shown, self.services.random, date.today()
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

    def action_lesson(self) -> None:
        if self._lesson is None:
            self.desk.complain("A lesson is named when a puzzle goes wrong.")
        else:
            self.app.push_screen(LessonScreen(self.services, self._lesson))

    def _play_move(self, move: Move) -> None:
        self.desk.board.move_cursor(move)
        self.solving.play(move)

    def _begin(self, puzzle: Puzzle) -> None:
        self.solving.begin(puzzle)
        attempt, self._progress = self.solving.attempt, self.services.puzzles.progress(puzzle.game)
        attempt.hints, attempt.credit = self._progress.begun.get(puzzle.id, (0, 1.0))
        self._noted: tuple[int, float] | None = attempt.hints, attempt.credit
        """These hints and this credit have been stored. It is None once the puzzle is solved."""
        if attempt.hints:
            self.solving.show_hint()
        self._is_counted, self._rating_change = attempt.credit == 0, 0
        self._lesson: Lesson | None = None
        self._shown.append(puzzle.id)
        if self.desk.advisor.is_analysing:
            self.desk.advisor.toggle_analysis()
        self.desk.board.move_cursor(puzzle.moves[-1] if puzzle.moves else self.desk.board.cursor)

    def _count(self) -> None:
        """Store each hint and each result at once, so that leaving dodges nothing."""
        attempt, store = self.solving.attempt, self.services.puzzles
        puzzle, fault = attempt.puzzle, self.solving.fault
        if attempt.score is not None and not self._is_counted:
            self._is_counted, before = True, self._progress.rating.value
            store.count(puzzle, attempt.score)
            self._progress = store.progress(puzzle.game)
            self._rating_change = round(self._progress.rating.value) - round(before)
        # A hint to a later move would give away too much at the first.
        state = attempt.hints if attempt.position is puzzle.position else 0, attempt.credit
        if attempt.is_solved and self._noted is not None:
            store.change(puzzle.game, lambda progress: progress.move_on(puzzle, is_counted=True))
            self._noted = None
        elif self._noted not in (None, state):
            store.change(puzzle.game, lambda progress: progress.leave_off(puzzle, *state))
            self._noted = state
        if attempt.credit == 0:
            topics = [*(fault.topics[:1] if fault else ()), *reversed(puzzle.themes)]
            self._lesson = self._lesson or lesson_for(puzzle.position, topics)
        self._show()

    def _show(self) -> None:
        solving, desk = self.solving, self.desk
        puzzle, position = solving.attempt.puzzle, solving.on_board
        desk.title_bar.show(
            f"Puzzle: {wording.game_title(position)}",
            OWN if OWN in puzzle.themes else f"rated {puzzle.rating}",
        )
        desk.board.show(position, with_cursor=solving.takes_moves)
        desk.board.show_marked(solving.fault.cells if solving.fault else ())
        desk.moves_panel.show(replace(position, moves=position.moves[len(puzzle.moves) :]))
        self._task_panel.show("To move", self._task_lines())
        self._progress_panel.show("You", self._standing())
        desk.look_at(position)
        desk.move_line.takes_moves = solving.takes_moves
        desk.move_line.show(solving.status)
        desk.show_advice()
        self.show_keys()

    def _task_lines(self) -> list[Content]:
        puzzle = self.solving.attempt.puzzle
        solver = puzzle.position.turn
        goal = "has a better move than in your game" if OWN in puzzle.themes else "has one defence"
        if puzzle.win_in:
            goal = f"wins in {moves_in(puzzle.win_in)}"
        heading = f" {puzzle.position.marks[solver]} {goal}"
        lines = [Content.assemble(self.desk.board.badge(solver), (heading, "bold"))]
        game, themes = GAMES[puzzle.game], [theme for theme in puzzle.themes if theme != OWN]
        if self._is_counted and themes:
            lines.append(Content.styled(", ".join(themes), MUTED))
        elif puzzle.rule is not None and puzzle.rule != game.default_rule:
            lines.append(Content.styled(game.rules[puzzle.rule], MUTED))
        if self.solving.fault:
            lines.append(Content.styled(f"This {self.solving.fault.text}.", "$error"))
        if self._lesson:
            lines.append(Content.assemble(("^l ", "bold $accent"), f"Lesson: {self._lesson.title}"))
        return lines

    def _standing(self) -> list[Content]:
        progress = self._progress
        change = f" {self._rating_change:+}" if self._rating_change else ""
        tone = "$success" if self._rating_change > 0 else "$error"
        rating, best = f"{progress.rating.value:.0f}", f"  best {progress.best_streak}"
        lines = [
            Content.assemble(("Rating ", MUTED), (rating, "bold"), (change, tone)),
            Content.assemble(("Streak ", MUTED), (str(progress.streak), "bold"), (best, MUTED)),
        ]
        for theme, share in progress.weakest_themes()[:1]:
            lines.append(Content.assemble(("Weakest ", MUTED), f"{theme}, {share:.0%}"))
        return lines
