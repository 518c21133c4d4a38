"""The list of all lessons, with the cursor on the next one to take."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from engines.games import GAMES
from engines.study.lessons import Lesson, course
from tui.screens.shared.base import AppScreen
from tui.screens.shared.dialogs import Menu
from tui.screens.study.lesson import SECTION, LessonScreen, solved_in
from tui.services import Services
from tui.widgets.panels import MUTED, fit
from tui.widgets.preview import Preview
from tui.widgets.title_bar import TitleBar

_TITLE_WIDTH = 25


class CourseScreen(AppScreen):
    AUTO_FOCUS = "Menu"
    BINDINGS = [
        Binding("enter", "open", "Start", id="course.open"),
        Binding("escape", "app.back", "Back", id="course.back"),
    ]

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._title_bar, self._menu, self._preview = TitleBar("Learn"), Menu(), Preview()
        self._lessons: dict[Option, Lesson] = {}

    def compose(self) -> ComposeResult:
        yield self._title_bar
        with Horizontal(id="main"):
            yield self._menu
            yield self._preview
        yield self.key_bar

    def help_intro(self) -> str:
        return "Each lesson shows one idea, and lets you play it. Take them in any order."

    def on_screen_resume(self) -> None:
        options: list[Option] = []
        unfinished: list[Option] = []
        self._lessons = {}
        for game in filter(course, GAMES):
            progress = self.services.puzzles.progress(game)
            options.append(Option(Content.styled(GAMES[game].title, MUTED), disabled=True))
            for lesson in course(game):
                solved = solved_in(lesson, progress)
                state = ("✓", "$success") if all(solved) else (f"{sum(solved)}/{len(solved)}", "")
                options.append(
                    Option(Content.assemble("  ", fit(lesson.title, _TITLE_WIDTH), state))
                )
                self._lessons[options[-1]] = lesson
                if not all(solved):
                    unfinished.append(options[-1])
        self._menu.set_options(options)
        done = len(self._lessons) - len(unfinished)
        self._title_bar.show("Learn", f"{done} of {len(self._lessons)} lessons done")
        last = self.services.preferences.recall(SECTION)
        names = [{"game": one.game, "lesson": one.name} for one in self._lessons.values()]
        onward = list(self._lessons)[names.index(last) if last in names else 0 :]
        waiting = [one for one in onward if one in unfinished] or unfinished or onward
        self._menu.highlighted = options.index(waiting[0])

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if lesson := self._lessons.get(event.option):
            self._preview.show(lesson.position(lesson.example))

    def on_option_list_option_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if self.is_active and (
            lesson := self._lessons.get(self._menu.highlighted_option or Option(""))
        ):
            self.app.push_screen(LessonScreen(self.services, lesson))
