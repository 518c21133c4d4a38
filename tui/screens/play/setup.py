"""Who plays, and under which options."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Footer, Static

from engines.games import Game
from tui.screens.base import AppScreen
from tui.screens.choices import chosen_match, describe_match, match_fields
from tui.widgets.form import Fields, Form
from tui.widgets.title_bar import TitleBar


class FormScreen(AppScreen):
    """A form whose choices are remembered, with a summary and a button under it."""

    AUTO_FOCUS = "Form"
    BINDINGS = [
        Binding("enter", "start", "Start", id="setup.start"),
        Binding("escape", "app.back", "Back", id="setup.back"),
    ]

    def __init__(self, title: str, section: str, form_title: str, fields: Fields) -> None:
        super().__init__()
        self._heading, self._section = title, section
        self.form = Form(form_title, fields, self.app.preferences.recall(section))
        self._summary = Static(id="summary", markup=False)

    def summary(self) -> str:
        raise NotImplementedError

    def start(self) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield TitleBar(self._heading)
        with Vertical(id="sheet"):
            yield self.form
            with Horizontal(id="start"):
                yield self._summary
                button = Button("Start", variant="primary", compact=True, action="screen.start")
                button.can_focus = False
                yield button
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.on_form_changed()

    def on_form_changed(self) -> None:
        self._summary.update(self.summary())

    def action_start(self) -> None:
        if self.is_active:
            self.app.remember(self._section, self.form.values)
            self.start()


class SetupScreen(FormScreen):
    def __init__(self, game: Game) -> None:
        super().__init__(game.title, game.name, "Players and options", partial(match_fields, game))
        self._game = game

    def help_intro(self) -> str:
        return self._game.how_to_play

    def summary(self) -> str:
        return describe_match(chosen_match(self._game, self.form.values))

    def start(self) -> None:
        self.app.start_match(chosen_match(self._game, self.form.values))
