"""A screen that is one form."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Static

from tui.screens.shared.base import AppScreen
from tui.services import Services
from tui.widgets.form import Fields, Form
from tui.widgets.title_bar import TitleBar


class FormScreen(AppScreen):
    """A form whose choices are remembered, with a summary and a button under it."""

    AUTO_FOCUS = "Form"
    BINDINGS = [
        Binding("enter", "start", "Start", id="setup.start"),
        Binding("escape", "app.back", "Back", id="setup.back"),
    ]

    def __init__(
        self, services: Services, title: str, section: str, form_title: str, fields: Fields
    ) -> None:
        super().__init__(services)
        self._heading, self.section = title, section
        self.form = Form(form_title, fields, services.preferences.recall(section))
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
        yield self.key_bar

    def on_mount(self) -> None:
        self._summary.update(self.summary())
        self.post_message(Form.Changed())

    def on_form_changed(self) -> None:
        self._summary.update(self.summary())

    def action_start(self) -> None:
        if self.is_active:
            self.services.remember(self.section, self.form.values)
            self.start()
