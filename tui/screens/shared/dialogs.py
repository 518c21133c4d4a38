"""Small questions in a box over the current screen."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Input, OptionList, Static

from engines.errors import InputError, printable

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer | None]):
    """Escape dismisses it with None."""

    BINDINGS = [Binding("escape", "answer", "Close"), Binding("q,ctrl+c", "app.quit", "Quit")]
    KEYS = "esc close"

    def __init__(self, title: str) -> None:
        super().__init__()
        self._heading = title

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            box.border_title, box.border_subtitle = Content(self._heading), Content(self.KEYS)
            yield from self.compose_body()

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def action_answer(self, answer: Answer | None = None) -> None:
        # A second key can arrive before the dialog has gone.
        if self.is_active:
            self.dismiss(answer)


class Confirm(Dialog[bool]):
    """Only `y`, or a deliberate move to the other button, agrees: Enter alone keeps the game."""

    AUTO_FOCUS = "#no"
    KEYS = "y yes · n no"
    BINDINGS = [
        Binding("y", "answer(True)", "Yes"),
        Binding("n", "answer(False)", "No"),
        Binding("left,right,h,l", "app.focus_next", "Other button"),
    ]

    def __init__(self, title: str, question: str) -> None:
        super().__init__(title)
        self._question = question

    def compose_body(self) -> ComposeResult:
        yield Static(self._question, markup=False)
        with Horizontal(id="buttons"):
            yield Button("Yes", id="yes", compact=True)
            yield Button("No", id="no", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_answer(event.button.id == "yes")


class Menu(OptionList):
    BINDINGS = [
        Binding("j", "cursor_down", "Down", show=False),
        Binding("k", "cursor_up", "Up", show=False),
        Binding("enter,space", "select", "Choose"),
    ]


class Pick(Dialog[int]):
    """It answers with the index of the chosen line."""

    KEYS = "enter choose · esc close"
    BINDINGS = [Binding(str(number), f"pick({number - 1})", show=False) for number in range(1, 10)]

    def __init__(self, title: str, lines: Sequence[str], highlighted: int = 0) -> None:
        super().__init__(title)
        self._menu = Menu(
            *(Content(f"{number:>2}  {line}") for number, line in enumerate(lines, 1))
        )
        self._menu.highlighted = highlighted

    def compose_body(self) -> ComposeResult:
        yield self._menu

    def action_pick(self, index: int) -> None:
        if index < self._menu.option_count:
            self.action_answer(index)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_answer(event.option_index)


class Ask(Dialog[Callable[[], object]]):
    """It asks for a line of text, and stays until one is accepted."""

    KEYS = "enter accept · esc close"

    def __init__(
        self,
        title: str,
        question: str,
        suggestion: str,
        accept: Callable[[str], Callable[[], object]],
    ) -> None:
        super().__init__(title)
        self._question, self._suggestion, self._accept = question, suggestion, accept
        self._problem = Static(id="problem", markup=False)

    def compose_body(self) -> ComposeResult:
        yield Static(self._question, markup=False)
        yield Input(self._suggestion, compact=True)
        yield self._problem

    def on_input_submitted(self, event: Input.Submitted) -> None:
        text = printable(event.value).strip()
        try:
            self.action_answer(self._accept(text) if text and self.is_active else None)
        except InputError as error:
            self._problem.update(printable(str(error)))


class Notice(Dialog[str]):
    """It shows text to read, which scrolls if it must."""

    KEYS = "↑↓ scroll · esc close"
    BINDINGS = [Binding("enter,question_mark", "answer", "Close")]

    def __init__(self, title: str, text: Content) -> None:
        super().__init__(title)
        self._text = text

    def compose_body(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(self._text)
