"""What all full screens share."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from textual.screen import Screen

from tui.screens.dialogs import Answer, Ask, Confirm, Dialog, Pick

if TYPE_CHECKING:
    from tui.app import InarowApp


class AppScreen(Screen[None]):
    ALLOW_SELECT = False

    app: "InarowApp"

    @property
    def is_in_sight(self) -> bool:
        """Whether it is on top, or under nothing but dialogs."""
        return [screen for screen in self.app.screen_stack if not screen.is_modal][-1:] == [self]

    def help_intro(self) -> str:
        """What the help screen says above this screen's keys."""
        return ""

    def confirm(self, title: str, question: str, then: Callable[[], object]) -> None:
        self._put(Confirm(title, question), lambda agreed: agreed and then())

    def pick(
        self, title: str, lines: Sequence[str], then: Callable[[int], object], highlighted: int = 0
    ) -> None:
        self._put(Pick(title, lines, highlighted), then)

    def ask(
        self, title: str, question: str, suggestion: str, then: Callable[[str], object]
    ) -> None:
        self._put(Ask(title, question, suggestion), then)

    def _put(self, dialog: Dialog[Answer], then: Callable[[Answer], object]) -> None:
        def answered(answer: Answer | None) -> None:
            if answer is not None:
                then(answer)

        self.app.push_screen(dialog, answered)

    def extra_keys(self) -> list[tuple[str, str]]:
        """Keys that are not bindings, and what they do."""
        return []
