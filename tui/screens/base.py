"""What all full screens share."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.screen import Screen

from tui.screens.dialogs import Confirm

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
        def answered(agreed: bool | None) -> None:
            if agreed:
                then()

        self.app.push_screen(Confirm(title, question), answered)

    def extra_keys(self) -> list[tuple[str, str]]:
        """Keys that are not bindings, and what they do."""
        return []
