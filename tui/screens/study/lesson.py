"""One lesson: its idea on a marked board, and then its exercises."""

from textual.app import ComposeResult
from textual.content import Content

from engines import Move, new_game, parse_moves
from engines.records import GameRecord
from engines.records.record import UNKNOWN
from engines.search.values import moves_in
from engines.study.lessons import Lesson, course
from engines.study.puzzles.progress import Progress
from tui.screens.shared.base import AppScreen, bindings_of, those_that_apply
from tui.screens.study.challenge import ChallengeScreen
from tui.screens.study.desk import BoardDesk, DeskHooks
from tui.screens.study.solving import Solving
from tui.services import Services
from tui.text import wording
from tui.widgets.boards import BoardView
from tui.widgets.boards.board import Label
from tui.widgets.panels import MUTED
from tui.widgets.prompt_panel import PromptPanel
from tui.widgets.status_line import Status

SECTION = "learn"
"""This part of the preferences says which lesson was open last."""

_TOOLS = ("analyse", "every_move", "threat", "compare", "step_through", "number", "paste", "export")

_key = bindings_of("lesson")


def solved_in(lesson: Lesson, progress: Progress) -> list[bool]:
    """Return whether each of a lesson's exercises has been solved."""
    numbers = range(1, len(lesson.exercises) + 1)
    return [f"{lesson.name}/{number}" in progress.exercises for number in numbers]


class LessonScreen(AppScreen):
    AUTO_FOCUS = "BoardView"
    BINDINGS = [
        _key("i", "hint", "hint", "Hint", "A hint, in three stages"),
        _key("s", "solution", "solution", "Solution", "Show the solution"),
        _key("r,u", "retry", "retry", "Retry", "Try again"),
        _key("right_square_bracket,n", "go(1)", "next", "Next", "The next step"),
        _key("left_square_bracket", "go(-1)", "previous", "Previous", "The step before"),
        _key("t", "challenge", "challenge", "Try any defence", "Play against the proof"),
        _key("escape", "app.back", "leave", "Back"),
    ]

    def __init__(self, services: Services, lesson: Lesson) -> None:
        super().__init__(services)
        self.lesson = lesson
        self.step = 0
        """Step 0 shows the idea, and the others are the exercises."""
        self.solving = Solving(self, lesson.puzzle(lesson.exercises[0]), self._follow)
        self._idea_panel, self._task_panel = PromptPanel(), PromptPanel()
        self._idea_panel.add_class("-idea")
        hooks = DeskHooks(
            play_move=self._play_move,
            take_game=lambda _: self.desk.complain("An exercise takes one move at a time."),
            record=lambda: GameRecord(self.desk.board.position, (UNKNOWN, UNKNOWN)),
            labels=lambda _: self._labels(),
        )
        panels = [self._idea_panel, self._task_panel]
        self.desk: BoardDesk = BoardDesk(self, lesson.position(lesson.example), panels, hooks)
        self._solved = solved_in(lesson, services.puzzles.progress(lesson.game))

    def compose(self) -> ComposeResult:
        yield self.desk
        yield self.key_bar

    def footer_ids(self) -> list[str]:
        is_open = self.step > 0 and self.solving.takes_moves
        return those_that_apply(
            {
                "lesson.hint": is_open,
                "lesson.solution": is_open,
                "lesson.challenge": bool(self.lesson.challenge),
                "lesson.next": True,
                "lesson.previous": self.step > 0,
                "lesson.leave": True,
            }
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "challenge":
            return bool(self.lesson.challenge)
        return action not in _TOOLS and (
            self.step > 0 or action not in ("hint", "solution", "retry")
        )

    def on_screen_resume(self) -> None:
        self.services.expect_bots(["master"], self.lesson.game)
        self.services.remember(SECTION, {"game": self.lesson.game, "lesson": self.lesson.name})
        self._show()

    def on_board_view_chosen(self, event: BoardView.Chosen) -> None:
        if self.step == 0 or self.solving.attempt.is_solved:
            self.action_go(1)
        elif self.solving.fault:
            self.solving.retry()
        else:
            self._play_move(event.move)

    def on_board_view_cursor_moved(self) -> None:
        if self.step > 0 and self.solving.is_my_move and not self.solving.attempt.hints:
            self.desk.move_line.show(self._turn_status())

    def action_hint(self) -> None:
        self.solving.hint()

    def action_solution(self) -> None:
        self.solving.show_solution()

    def action_retry(self) -> None:
        self.solving.retry()

    def action_go(self, steps: int) -> None:
        """After the last exercise comes the challenge or the next lesson, or else the way back."""
        step, lessons = max(0, self.step + steps), course(self.lesson.game)
        if step <= len(self.lesson.exercises):
            self.step = step
            self.solving.begin(self.lesson.puzzle(self.lesson.exercises[max(0, step - 1)]))
            self._show()
        elif self.lesson.challenge:
            self.app.switch_screen(self._challenge())
        elif self.lesson is not lessons[-1]:
            following = lessons[lessons.index(self.lesson) + 1]
            self.app.switch_screen(LessonScreen(self.services, following))
        else:
            self.app.pop_screen()

    def action_challenge(self) -> None:
        self.app.push_screen(self._challenge())

    def _challenge(self) -> ChallengeScreen:
        start = new_game(self.lesson.game, rule=self.lesson.rule)
        return ChallengeScreen(self.services, start, self.lesson.challenge)

    def _play_move(self, move: Move) -> None:
        if self.step > 0:
            self.desk.board.move_cursor(move)
            self.solving.play(move)

    def _follow(self) -> None:
        """An exercise counts once the learner has played it through, even with hints."""
        is_solved = self.solving.attempt.is_solved and not self.solving.is_giving_up
        if is_solved and not self._solved[self.step - 1]:
            self._solved[self.step - 1], name = True, f"{self.lesson.name}/{self.step}"
            self.services.puzzles.change(self.lesson.game, lambda done: done.exercises.append(name))
        self._show()

    def _labels(self) -> dict[Move, Label]:
        if self.step > 0:
            return self.solving.labels()
        moves = enumerate(parse_moves(self.lesson.example.numbered), 1)
        return {
            move: Label((str(number),), "good" if number % 2 else "even") for number, move in moves
        }

    def _show(self) -> None:
        lesson, solving, desk = self.lesson, self.solving, self.desk
        dots = " ".join("●" if is_solved else "○" for is_solved in self._solved)
        desk.title_bar.show(f"Learn: {lesson.title}", dots)
        desk.move_line.takes_moves = self.step > 0 and solving.takes_moves
        self._idea_panel.show("The idea", [Content(" ".join(lesson.text.split()))])
        if self.step == 0:
            desk.board.show(lesson.position(lesson.example))
            desk.board.show_marked(parse_moves(lesson.example.marked))
            self._task_panel.show("On the board", [Content(lesson.example.caption)])
            desk.move_line.show(Status("Press Enter to try it yourself."))
        else:
            desk.board.show(solving.on_board, with_cursor=solving.takes_moves)
            desk.board.show_marked(solving.fault.cells if solving.fault else ())
            self._task_panel.show(
                f"Exercise {self.step} of {len(lesson.exercises)}", self._task_lines()
            )
            is_fresh = solving.is_my_move and not solving.status.tone and not solving.status.detail
            desk.move_line.show(self._turn_status() if is_fresh else solving.status)
        desk.board.shows_digits = self.step > 0
        desk.show_labels()
        self.show_keys()

    def _turn_status(self) -> Status:
        position = self.solving.on_board
        advice = self.desk.board.advice() or "Use the arrows and Enter."
        return Status(f"You play {position.marks[position.turn]}.", advice)

    def _task_lines(self) -> list[Content]:
        solving, puzzle = self.solving, self.solving.attempt.puzzle
        goal = "Do not lose: find a safe move."
        if puzzle.win_in is not None:
            goal = f"Win in {wording.plural(moves_in(puzzle.win_in), 'move')}."
        badge = self.desk.board.badge(puzzle.position.turn)
        lines = [Content.assemble(badge, (f" {goal}", "bold"))]
        if solving.fault:
            lines.append(Content.styled(f"This {solving.fault.text}.", "$error"))
        elif solving.attempt.is_solved and self.step == len(self.lesson.exercises):
            lines.append(Content.styled("That was the last exercise.", "$success"))
        elif self.step == len(self.lesson.exercises):
            lines.append(Content.styled("This one may need an earlier idea too.", MUTED))
        return lines
