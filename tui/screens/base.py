"""What all full screens share."""

from typing import TYPE_CHECKING

from textual.screen import Screen

if TYPE_CHECKING:
    from tui.app import InarowApp


class AppScreen(Screen[None]):
    ALLOW_SELECT = False

    app: "InarowApp"

    def help_intro(self) -> str:
        """What the help screen says above this screen's keys."""
        return ""

    def extra_keys(self) -> list[tuple[str, str]]:
        """Keys that are not bindings, and what they do."""
        return []
